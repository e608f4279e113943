import { NONE } from "../memory/list";
import { state } from "../state/state";
import { SoftBody, SoftPin } from "./records";

/** Gives each particle that a point or a kinematic body holds the speed that takes it there. */
export function aimPins(body: SoftBody): void {
  const pins = body.pins.of<SoftPin>(state.softPins);
  for (let i = 0; i < body.pins.count; i++) {
    const pin = pins.at(i);
    const point = body.points.at(pin.particle);
    const target = pin.anchor.sub(body.origin);
    if (pin.body != NONE) {
      const carrier = state.bodies.at(pin.body);
      if (carrier.isDynamic) continue;
      const pose = carrier.pose;
      target.copy(pose.position.sub(body.origin).add(pose.rotation.rotate(pin.anchor)));
    }
    point.weight = 0;
    body.velocities.at(pin.particle).vector = target.sub(point.vector).scale(1 / state.stepTime);
  }
}
