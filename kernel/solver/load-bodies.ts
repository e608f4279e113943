import { LANES } from "../math/float-wide";
import { Mat3 } from "../math/mat3";
import { Quat } from "../math/quat";
import { clear, greater } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Body } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MAX_SPEED, MAX_SPIN, MAX_TURN } from "../tuning";
import { BodyBlock, padded, SINKS, SolverBody, Twist } from "./solver-body";

/** 2⁻⁴⁰: whitens a kinematic body as if nothing could turn it, and loses no bits. */
const IMMOVABLE: f32 = 9.094947017729282e-13;

/** U and its inverse. */
export class Whitening {
  unwhiten: Mat3;
  whiten: Mat3;
}

export function allocateSolverBodies(): void {
  const count = scratch.members.length;
  const blocks = (count + LANES - 1) / LANES;
  scratch.bodyBlocks.reset(blocks);
  scratch.solverBodies.reset(1 + blocks * LANES + SINKS);
  scratch.solverRests.reset(scratch.solverBodies.length);
  scratch.solverKicks.reset(scratch.solverBodies.length);
  scratch.solverTumbles.reset(scratch.solverBodies.length);
  scratch.kicksOffset = scratch.solverKicks.data - scratch.solverBodies.data;
  scratch.restOffset = scratch.solverRests.data - scratch.solverBodies.data;
  for (let slot = count + 1; slot <= blocks * LANES; slot++) makeStatic(slot);
  makeStatic(0);
  if (blocks > 0) clear(scratch.bodyBlocks.at(blocks - 1));
  scratch.leastInertias.reset(count + 1);
  memory.fill(scratch.leastInertias.data, 0, usize(count + 1) * sizeof<f32>());
}

function makeStatic(slot: i32): void {
  clear(scratch.solverBodies.at(slot));
  clear(scratch.solverKicks.at(slot));
  clear(scratch.solverRests.at(slot));
  clear(scratch.solverTumbles.at(slot));
  scratch.solverRests.at(slot).turn = Quat.identity();
}

export function loadBodies(begin: i32, end: i32): void {
  for (let i = begin * LANES; i < min(end * LANES, scratch.members.length); i++) {
    const body = state.bodies.at(scratch.members.at(i));
    loadBody(
      body,
      scratch.leastInertias.at(i + 1),
      scratch.solverBodies.at(i + 1),
      scratch.bodyBlocks.at(i / LANES),
      i % LANES,
    );
  }
}

function loadBody(
  body: Body,
  leastInertia: f32,
  solver: SolverBody,
  block: BodyBlock,
  lane: i32,
): void {
  const substep = scratch.timing.substep;
  const axes = body.pose.rotation.mul(body.principalAxes);
  const inertia = Vec3.splat(1 / (IMMOVABLE * IMMOVABLE));
  const inverseMass = Vec3.zero();
  const acceleration = Vec3.zero();
  const directions = Quat.identity().matrix();
  if (body.isDynamic) {
    inertia.copy(body.inertia.max(Vec3.splat(leastInertia)));
    inverseMass.copy(body.freeAxes.scale(1 / body.mass));
    acceleration.copy(
      state.gravity.scale(body.gravityScale).mul(body.freeAxes).add(body.force.mul(inverseMass)),
    );
    assign(directions, axes.matrix());
  }
  const roots = new Vec3(sqrt(inertia.x), sqrt(inertia.y), sqrt(inertia.z));
  const isLocked = body.isDynamic && body.freeTurns.lengthSquared() < 3;
  const unwhiten = directions.scaleColumns(Vec3.splat(1).div(roots));
  const whiten = directions.scaleColumns(roots).transpose();
  const follows = body.jointCount > 0 || body.restitution > 0;
  if (isLocked) {
    const locked = new Whitening();
    whitenLocked(directions.scaleColumns(roots).transpose(), body.freeTurns, locked);
    assign(unwhiten, locked.unwhiten);
    assign(whiten, locked.whiten);
  } else if (follows) {
    assign(unwhiten, unwhiten.mul(directions.transpose()));
    assign(whiten, directions.mul(whiten));
  }

  // A kick past the speed caps would only overflow.
  const mostSpin = Vec3.splat((2 * MAX_TURN * roots.length()) / substep);
  const spinKick = unwhiten.applyTransposed(body.torque).scale(substep).limit(mostSpin);
  solver.velocity = Twist.of(body.velocity, whiten.apply(body.angularVelocity));
  solver.kicks.before = solver.velocity;
  solver.shift = Twist.of(Vec3.zero(), Vec3.zero());
  solver.kicks.kick = Twist.of(
    acceleration.scale(substep).limit(Vec3.splat(2 * MAX_SPEED)),
    spinKick,
  );
  solver.rest.response.put(0, padded(unwhiten.x, inverseMass.x));
  solver.rest.response.put(1, padded(unwhiten.y, inverseMass.y));
  solver.rest.response.put(2, padded(unwhiten.z, inverseMass.z));
  solver.rest.turn = Quat.identity();

  block.unwhiten.setLane(lane, unwhiten);
  block.whiten.setLane(lane, whiten);
  block.axes.setLane(lane, axes);
  const shares = inertia.div(Vec3.splat(inertia.median()));
  if (isLocked) shares.copy(Vec3.splat(1));
  block.inertia.setLane(lane, shares);
  block.gyroscopic.setLane(lane, Vec3.splat(1).div(shares).sub(Vec3.splat(1)));
  block.torque.setLane(lane, whiten.applyTransposed(spinKick).scale(0.5 / inertia.median()));
  block.torqueKick.setLane(lane, spinKick.scale(0.5));
  block.follows.setLane(lane, f32(follows));
  block.roots.setLane(lane, roots);
  block.inverseMass.setLane(lane, inverseMass);
  block.linearKept.setLane(lane, body.isDynamic ? decay(0.5 * substep * body.linearDamping) : 1);
  block.angularKept.setLane(lane, body.isDynamic ? decay(0.5 * substep * body.angularDamping) : 1);
}

/** Of a dynamic body as it is turned now, about the axes that it is free to turn on. */
export function whitenFreeTurns(body: Body, free: Whitening): void {
  const roots = new Vec3(sqrt(body.inertia.x), sqrt(body.inertia.y), sqrt(body.inertia.z));
  whitenLocked(
    body.pose.rotation.mul(body.principalAxes).matrix().scaleColumns(roots).transpose(),
    body.freeTurns,
    free,
  );
}

/** Changes a body's spin at once. */
export function applyAngularImpulse(id: i32, x: f32, y: f32, z: f32): void {
  const body = state.bodies.at(id);
  const free = new Whitening();
  whitenFreeTurns(body, free);
  const change = free.unwhiten.apply(
    free.unwhiten.applyTransposed(new Vec3(x, y, z)).limit(Vec3.splat(1e15)),
  );
  body.angularVelocity = body.angularVelocity
    .add(change.limit(Vec3.splat(1e15)))
    .clampLength(MAX_SPIN);
}

/**
 * Only the inertia about the free axes counts. Gram-Schmidt on those columns of the free body's
 * whitening gives its Cholesky factor.
 */
function whitenLocked(full: Mat3, free: Vec3, result: Whitening): void {
  for (let i = 0; i < 3; i++) {
    const spin = Vec3.axis(i).mul(free);
    for (let k = 0; k < i; k++) {
      const earlier = result.unwhiten.column(k);
      spin.copy(spin.addScaled(earlier, -full.apply(earlier).dot(full.apply(spin))));
    }
    result.unwhiten.column(i).copy(spin.scale(1 / greater(full.apply(spin).length(), 1e-18)));
  }
  const rows = new Mat3(
    full.applyTransposed(full.apply(result.unwhiten.x)).mul(free),
    full.applyTransposed(full.apply(result.unwhiten.y)).mul(free),
    full.applyTransposed(full.apply(result.unwhiten.z)).mul(free),
  );
  result.whiten = rows.transpose();
}

/** Close to e⁻ˣ, and between 0 and 1 for any x. */
export function decay(x: f32): f32 {
  return 1 / (1 + x * (1 + 0.5 * x));
}
