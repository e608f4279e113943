// A heap is a body that lies mostly on soft bodies, itself included. It needs more care to come to rest.
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftBody } from "../records";
import { HEAP_CROWDING } from "./tuning";

export function isHeap(body: SoftBody): bool {
  return f32(body.pressedCount) > HEAP_CROWDING * f32(body.model.particleCount);
}

/** After the last substep. */
export function countPressed(): void {
  const soft = scratch.soft;
  const touch = soft.touch;
  for (let i = 0; i < soft.awake.length; i++)
    state.softBodies.at(soft.awake.at(i)).pressedCount = 0;
  for (let i = 0; i < touch.pressed.length; i++) {
    const pair = touch.pairs.at(touch.contacts.at(touch.pressed.at(i)).pair);
    state.softBodies.at(pair.a).pressedCount++;
    if (pair.b != pair.a && state.softBodies.at(pair.b).isAwake)
      state.softBodies.at(pair.b).pressedCount++;
  }
}
