import { atan2, quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { LIMITS } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import { fly } from "./fly.ts";
import type { CharacterSettings } from "./format.ts";
import { push, weighOn } from "./press.ts";
import { Probe } from "./probe.ts";
import { beltVelocityOf, footholdOn, surprise } from "./ride.ts";
import { drift, level } from "./slide.ts";
import type { CharacterState } from "./state.ts";
import { walk, type Progress } from "./walk.ts";

/** How fast it turns to face the way that it walks, in rad/s. */
const TURNING_SPEED = 10;
/** In m/s. With its walk, it stays under the speed of any body. */
const FASTEST_FALL = LIMITS.velocity.max / 4;

export function headingOf(body: Body): number {
  const [x, , z] = quat.rotate(body.rotation, vec3.Z);
  return atan2(x, z);
}

function turnToward(heading: number, velocity: ReadonlyVec3, seconds: number): number {
  if (!velocity.some(Boolean)) return heading;
  const [x, , z] = quat.rotate(quat.fromAxisAngle(vec3.Y, -heading), velocity);
  const most = TURNING_SPEED * seconds;
  return heading + Math.max(-most, Math.min(most, atan2(x, z)));
}

/** Its own move, among the other bodies as they are before the step. */
function moveItself(
  world: World,
  probe: Probe,
  start: Vec3,
  state: CharacterState,
  floor?: number,
): Progress & { momentum: Vec3 } {
  const seconds = 1 / world.rate;
  const gravity = world.gravity[1];
  let speed = state.momentum[1];
  let walked: Progress | undefined;
  if (floor !== undefined && state.jump > 0) speed += state.jump;
  else if (floor !== undefined) {
    walked = walk(probe, start, vec3.scale(state.walk, seconds), floor);
    if (walked.ground) return { ...walked, momentum: [0, 0, 0] };
  }
  const velocity = vec3.add(level(state.momentum), walked ? vec3.ZERO : state.walk);
  const rise = (speed + (gravity * seconds) / 2) * seconds;
  const flight = fly(probe, walked?.position ?? start, vec3.scale(velocity, seconds), rise);
  speed = flight.hitsCeiling ? 0 : Math.max(-FASTEST_FALL, speed + gravity * seconds);
  return { ...flight, momentum: [state.momentum[0], speed, state.momentum[2]] };
}

/** Sends a character's body to where it will be after the coming step, and gives its state then. */
export function advance(
  world: World,
  settings: CharacterSettings,
  body: Body,
  state: CharacterState,
): CharacterState {
  const seconds = 1 / world.rate;
  const probe = new Probe(world, settings, body);
  const carry = (position: Vec3, ground: Body, move: Vec3): Vec3 =>
    move.some(Boolean)
      ? drift(new Probe(world, settings, body, ground), position, move).position
      : position;

  let start = body.position;
  let floor: number | undefined;
  if (state.foothold && world.has(state.foothold.body)) {
    const ground = world.body(state.foothold.body);
    start = carry(start, ground, surprise(ground, state.foothold));
    floor = start[1] - probe.halfHeight + state.foothold.rise;
  }
  const { position, ground, touches, momentum } = moveItself(
    world,
    probe,
    probe.escape(start),
    state,
    floor,
  );
  for (const touch of touches)
    if (!probe.isWalkable(touch)) push(touch, state.walk, settings, seconds);

  const heading = turnToward(headingOf(body), state.walk, seconds);
  if (!ground) {
    body.moveTo(position, quat.fromAxisAngle(vec3.Y, heading));
    return { walk: state.walk, jump: 0, momentum };
  }

  weighOn(ground, world.gravity, settings);
  const feet = vec3.addScaled(position, vec3.Y, -probe.halfHeight);
  const foothold = footholdOn(ground.body, feet, ground.point[1], seconds);
  const ride = vec3.addScaled(
    vec3.subtract(foothold.expected, feet),
    beltVelocityOf(ground.body),
    seconds,
  );
  const spin = ground.body.angularVelocity[1] * seconds;
  // In the step that it lands in, its own momentum has already taken it along.
  const lift: Vec3 = level(momentum).some(Boolean) ? [0, ride[1], 0] : ride;
  body.moveTo(carry(position, ground.body, lift), quat.fromAxisAngle(vec3.Y, heading + spin));
  return { walk: state.walk, jump: 0, momentum: vec3.scale(ride, world.rate), foothold };
}
