import { addressOf, greater, lesser } from "../math/scalar";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { FREE_SLEEP_SHARE, SLEEP_TIME } from "../tuning";
import { havePinsMoved } from "./pins";
import { Point } from "./point";
import { SoftBody } from "./records";
import { bearsOnAwakeBody } from "./rigid/waking";
import { PIN_SLACK, SOFT_SLEEP_SIZES_PER_SECOND, SOFT_SLEEP_SPEED, TREMBLE_RATIO } from "./tuning";

/** From the speed of its fastest particle over the step, and the root mean square of all. */
export function updateSoftRest(body: SoftBody, fastest: f32, usual: f32): void {
  let limit = lesser(SOFT_SLEEP_SPEED, SOFT_SLEEP_SIZES_PER_SECOND * body.bounds.size().length());
  // What has weight and is this slow must be held up. What has none may be drifting.
  const fall = state.gravity.length() * abs(body.gravityScale) * SLEEP_TIME;
  if (body.pins.count == 0 && fall < 2 * limit) limit *= FREE_SLEEP_SHARE;
  const isTrembling = body.pressedCount > 0 && usual <= TREMBLE_RATIO * limit;
  const mayRest = state.allowsSleep != 0 && (fastest <= limit || isTrembling);
  if (mayRest && body.restTime == 0) noteRestPlaces(body);
  const isResting = mayRest && (fastest <= limit || driftOf(body) <= limit * SLEEP_TIME);
  body.restTime = isResting ? lesser(body.restTime + state.stepTime, SLEEP_TIME) : 0;
}

function noteRestPlaces(body: SoftBody): void {
  const places = body.particles.of<Point>(state.softRestPlaces);
  for (let i = 0; i < body.model.particleCount; i++)
    places.at(i).vector = body.previous.at(i).vector;
}

/** The farthest that any particle is from where it began to rest. */
function driftOf(body: SoftBody): f32 {
  const places = body.particles.of<Point>(state.softRestPlaces);
  let farthest: f32 = 0;
  for (let i = 0; i < body.model.particleCount; i++)
    farthest = greater(farthest, body.points.at(i).vector.sub(places.at(i).vector).lengthSquared());
  return sqrt(farthest);
}

function putToSleep(body: SoftBody): void {
  body.isAwake = 0;
  const bytes = usize(body.particles.count) * sizeOf<Point>();
  memory.fill(addressOf(body.velocities), 0, bytes);
  memory.copy(addressOf(body.previous), addressOf(body.points), bytes);
}

/** Follows the rigid islands' going to sleep. */
export function sleepSoftBodies(): void {
  for (let i = 0; i < scratch.soft.awake.length; i++) {
    const body = state.softBodies.at(scratch.soft.awake.at(i));
    if (body.restTime >= SLEEP_TIME && !bearsOnAwakeBody(body)) putToSleep(body);
  }
}

export function wakeIfPulled(body: SoftBody): void {
  if (havePinsMoved(body, PIN_SLACK)) body.wake();
}

export function wakeAllSoftBodies(): void {
  for (let id = 0; id < state.softBodies.length; id++)
    if (state.softBodies.at(id).isPresent) state.softBodies.at(id).wake();
}
