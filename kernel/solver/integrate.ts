// Each substep is kick, drift, kick (velocity Verlet), so that free flight is the exact parabola.
// The kick includes what the constraints gave each body in the substep before. That warm-starts
// them all without another pass over the constraints.
import { QuatWide } from "../math/quat-wide";
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf } from "../math/scalar";
import { scratch } from "../state/scratch";
import { MAX_SPEED } from "../tuning";
import { Rotor } from "./rotor";
import { BodyLanes, Part, SolverBody, TwistWide } from "./solver-body";

export function kickBodies(begin: i32, end: i32): void {
  for (let slot = 1 + begin * LANES; slot <= end * LANES; slot++) {
    const body = scratch.solverBodies.at(slot);
    body.kicks.kick = body.kicks.kick.add(body.velocity.sub(body.kicks.before));
    body.velocity = body.velocity.add(body.kicks.kick.times(0.5));
    body.kicks.before = body.velocity;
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
      one.min(FloatWide.splat(scratch.timing.mostSpin).div(spin.length())),
    );
    const moving = new TwistWide(
      solved.linear.scale(linearKept),
      solved.angular.scale(angularKept),
    );
    lanes.scatter(Part.Shift, lanes.gather(Part.Shift).addScaled(moving, time));

    const rotor = new Rotor(lanes.gatherTurn(), spin.scale(angularKept), moving.angular);
    rotor.advance(block, lanes, time);
    if (block.follows.positive().bits() != 0) {
      lanes.scatterTumble(
        new QuatWide(rotor.whitened.sub(moving.angular), spin.scale(time).lengthSquared()),
      );
    }
    lanes.scatterTurn(rotor.turn);

    const drifted = new TwistWide(
      moving.linear.scale(block.linearKept),
      rotor.whitened.scale(block.angularKept),
    );
    for (let lane = 0; lane < LANES; lane++) {
      // Until the second kick, `before` holds what the constraints have just added.
      const body = scratch.solverBodies.at(1 + index * LANES + lane);
      body.kicks.before = body.velocity.sub(body.kicks.before);
    }
    lanes.scatter(Part.Velocity, drifted);
    for (let lane = 0; lane < LANES; lane++) {
      const body = scratch.solverBodies.at(1 + index * LANES + lane);
      body.velocity = body.velocity.add(body.kicks.kick.times(0.5));
      body.kicks.kick = body.kicks.kick.add(body.kicks.before);
      body.kicks.before = body.velocity;
    }
  }
}
