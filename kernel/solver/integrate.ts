// Each substep is kick, drift, kick (velocity Verlet), so that free flight is the exact parabola.
// The kick includes what the constraints gave each body in the substep before. That warm-starts
// them all without another pass over the constraints.
import { FloatWide, LANES } from "../math/float-wide";
import { Mat3 } from "../math/mat3";
import { Quat } from "../math/quat";
import { QuatWide } from "../math/quat-wide";
import { addressOf, clear } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { Body } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MAX_SPEED, MAX_TURN } from "../tuning";
import {
  BodyBlock,
  BodyLanes,
  padded,
  Part,
  SINKS,
  SolverBody,
  Twist,
  TwistWide,
} from "./solver-body";

/** 2⁻⁴⁰: whitens a kinematic body as if nothing could turn it, and loses no bits. */
const IMMOVABLE: f32 = 9.094947017729282e-13;

export function allocateSolverBodies(): void {
  const blocks = (state.awakeBodies.length + LANES - 1) / LANES;
  scratch.bodyBlocks.reset(blocks);
  scratch.solverBodies.reset(1 + blocks * LANES + SINKS);
  for (let slot = state.awakeBodies.length + 1; slot <= blocks * LANES; slot++) makeStatic(slot);
  makeStatic(0);
  if (blocks > 0) clear(scratch.bodyBlocks.at(blocks - 1));
}

function makeStatic(slot: i32): void {
  clear(scratch.solverBodies.at(slot));
  scratch.solverBodies.at(slot).turn = Quat.identity();
}

export function loadBodies(begin: i32, end: i32): void {
  for (let i = begin * LANES; i < min(end * LANES, state.awakeBodies.length); i++) {
    const body = state.bodies.at(state.awakeBodies.at(i));
    loadBody(body, scratch.solverBodies.at(i + 1), scratch.bodyBlocks.at(i / LANES), i % LANES);
  }
}

function loadBody(body: Body, solver: SolverBody, block: BodyBlock, lane: i32): void {
  const substep = scratch.timing.substep;
  const axes = body.pose.rotation.mul(body.principalAxes);
  const inertia = Vec3.splat(1 / (IMMOVABLE * IMMOVABLE));
  const inverseMass = Vec3.zero();
  const acceleration = Vec3.zero();
  const directions = Quat.identity().matrix();
  if (body.isDynamic) {
    inertia.copy(body.inertia);
    inverseMass.copy(Vec3.splat(1 / body.mass));
    acceleration.copy(state.gravity.add(body.force.mul(inverseMass)));
    assign(directions, axes.matrix());
  }
  const roots = new Vec3(sqrt(inertia.x), sqrt(inertia.y), sqrt(inertia.z));
  const unwhiten = directions.scaleColumns(new Vec3(1 / roots.x, 1 / roots.y, 1 / roots.z));
  const whiten = directions.scaleColumns(roots).transpose();

  solver.velocity = Twist.of(body.velocity, whiten.apply(body.angularVelocity));
  solver.before = solver.velocity;
  solver.shift = Twist.of(Vec3.zero(), Vec3.zero());
  // A kick past the speed caps would only overflow.
  solver.kick = Twist.of(
    acceleration.scale(substep).limit(Vec3.splat(2 * MAX_SPEED)),
    unwhiten
      .applyTransposed(body.torque)
      .scale(substep)
      .limit(roots.scale((2 * MAX_TURN) / substep)),
  );
  solver.response.put(0, padded(unwhiten.x, inverseMass.x));
  solver.response.put(1, padded(unwhiten.y, inverseMass.y));
  solver.response.put(2, padded(unwhiten.z, inverseMass.z));
  solver.turn = Quat.identity();

  setMatrixLane(block.unwhiten, lane, unwhiten);
  setMatrixLane(block.whiten, lane, whiten);
  block.axes.vector.setLane(lane, axes.vector);
  block.axes.w.setLane(lane, axes.w);
  block.inertia.setLane(lane, inertia);
  const differences = new Vec3(inertia.y - inertia.z, inertia.z - inertia.x, inertia.x - inertia.y);
  block.gyroscopic.setLane(lane, differences.div(inertia));
  block.linearKept.setLane(lane, body.isDynamic ? decay(0.5 * substep * body.linearDamping) : 1);
  block.angularKept.setLane(lane, body.isDynamic ? decay(0.5 * substep * body.angularDamping) : 1);
}

function setMatrixLane(wide: Mat3Wide, lane: i32, matrix: Mat3): void {
  wide.x.setLane(lane, matrix.x);
  wide.y.setLane(lane, matrix.y);
  wide.z.setLane(lane, matrix.z);
}

/** Close to e⁻ˣ, and between 0 and 1 for any x. */
function decay(x: f32): f32 {
  return 1 / (1 + x * (1 + 0.5 * x));
}

export function kickBodies(begin: i32, end: i32): void {
  for (let slot = 1 + begin * LANES; slot <= end * LANES; slot++) {
    const body = scratch.solverBodies.at(slot);
    body.kick = body.kick.add(body.velocity.sub(body.before));
    body.velocity = body.velocity.add(body.kick.times(0.5));
    body.before = body.velocity;
  }
}

/** Moves the bodies for one substep, then gives them the second half of the kick. */
export function driftBodies(begin: i32, end: i32): void {
  const time = FloatWide.splat(scratch.timing.substep);
  for (let index = begin; index < end; index++) {
    const block = scratch.bodyBlocks.at(index);
    const lanes = new BodyLanes();
    const first = addressOf(scratch.solverBodies.at(1 + index * LANES));
    lanes.addresses.put(0, first);
    lanes.addresses.put(1, first + sizeOf<SolverBody>());
    lanes.addresses.put(2, first + 2 * sizeOf<SolverBody>());
    lanes.addresses.put(3, first + 3 * sizeOf<SolverBody>());

    const solved = lanes.gather(Part.Velocity);
    const one = FloatWide.splat(1);
    const spin = block.unwhiten.apply(solved.angular);
    const linearKept = block.linearKept.mul(
      one.min(FloatWide.splat(MAX_SPEED).div(solved.linear.length())),
    );
    const angularKept = block.angularKept.mul(
      one.min(scratch.timing.rate.times(MAX_TURN).div(spin.length())),
    );
    const moving = new TwistWide(
      solved.linear.scale(linearKept),
      solved.angular.scale(angularKept),
    );
    lanes.scatter(Part.Shift, lanes.gather(Part.Shift).addScaled(moving, time));

    const rotor = new Rotor(lanes.gatherTurn(), spin.scale(angularKept), moving.angular);
    rotor.advance(block, time);
    lanes.scatterTurn(rotor.turn);

    const drifted = new TwistWide(
      moving.linear.scale(block.linearKept),
      rotor.whitened.scale(block.angularKept),
    );
    for (let lane = 0; lane < LANES; lane++) {
      // Until the second kick, `before` holds what the constraints have just added.
      const body = scratch.solverBodies.at(1 + index * LANES + lane);
      body.before = body.velocity.sub(body.before);
    }
    lanes.scatter(Part.Velocity, drifted);
    for (let lane = 0; lane < LANES; lane++) {
      const body = scratch.solverBodies.at(1 + index * LANES + lane);
      body.velocity = body.velocity.add(body.kick.times(0.5));
      body.kick = body.kick.add(body.before);
      body.before = body.velocity;
    }
  }
}

/** Four bodies that turn freely for a substep. */
class Rotor {
  constructor(
    public turn: QuatWide,
    public spin: Vec3Wide,
    public whitened: Vec3Wide,
  ) {}

  /** Euler's equations by the implicit midpoint rule, which keeps momentum and energy. */
  advance(block: BodyBlock, time: FloatWide): void {
    const tumbles = block.gyroscopic.lengthSquared().positive();
    if (tumbles.bits() == 0) {
      this.turn = QuatWide.turn(this.spin.scale(time)).mul(this.turn);
      return;
    }
    const axes = this.turn.mul(block.axes);
    const start = axes.unrotate(this.spin);
    const half = QuatWide.halfTangentFactor(this.spin.scale(time)).mul(time);
    const factors = block.gyroscopic.scale(half);
    const middle = start.clone();
    for (let round = 0; round < 3; round++) {
      const products = new Vec3Wide(
        middle.y.mul(middle.z),
        middle.z.mul(middle.x),
        middle.x.mul(middle.y),
      );
      middle.copy(start.add(factors.mul(products)));
    }
    // The iteration is not run to the end, so the energy is put back to what it was.
    const rough = middle.add(middle).sub(start);
    const ratio = start.mul(start).dot(block.inertia).div(rough.mul(rough).dot(block.inertia));
    const end = rough.scale(FloatWide.splat(2).min(ratio).sqrt());

    const mean = this.spin.replace(tumbles, axes.rotate(middle));
    const step = QuatWide.turn(mean.scale(time));
    // Only the change goes through the rotations, so that their rounding cannot pile up.
    const change = step.rotate(axes.rotate(end.sub(start))).add(step.displace(this.spin));
    this.whitened = this.whitened.add(block.whiten.apply(change).where(tumbles));
    this.turn = step.mul(this.turn);
  }
}
