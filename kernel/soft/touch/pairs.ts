// Which soft bodies may meet in a step, and how those that do sleep and wake together.
import { Bounds } from "../../math/bounds";
import { LANES } from "../../math/float-wide";
import { addressOf, HUGE, lesser } from "../../math/scalar";
import { List, NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point } from "../point";
import { SoftBody } from "../records";
import { BodyPair } from "./records";
import { tracksOf } from "./refit";
import { SURPRISE_SPEED } from "./tuning";

/** Pairs each awake body with itself and those near it. */
export function pairBodies(): void {
  const touch = scratch.soft.touch;
  const count = state.softBodies.length;
  touch.pairs.length = 0;
  touch.paired.length = 0;
  touch.contacts.length = 0;
  touch.clock = 0;
  touch.fittedAt = NONE;
  touch.members.reset(count);
  for (let id = 0; id < count; id++) {
    const body = state.softBodies.at(id);
    touch.members.at(id).spacing = HUGE;
    touch.members.at(id).reach = Bounds.empty();
    if (count > 1 && hasFaces(body)) findReach(body, touch.members.at(id).reach);
  }
  for (let a = 0; a < count; a++) {
    const first = state.softBodies.at(a);
    if (!first.isAwake || !hasFaces(first)) continue;
    if (first.model.collidesWithItself) pair(a, a);
    for (let b = 0; b < count; b++) {
      const second = state.softBodies.at(b);
      if (second.isAwake && b <= a) continue;
      if (!touch.members.at(a).reach.overlaps(touch.members.at(b).reach)) continue;
      if (!((first.layer & second.ignoredLayers) | (second.layer & first.ignoredLayers)))
        pair(a, b);
    }
  }
  if (touch.pairs.length > 0) enrollPaired();
}

export function pairedBody(place: i32): SoftBody {
  return state.softBodies.at(scratch.soft.touch.paired.at(place));
}

export function copyPoints(body: SoftBody, to: List<Point>): void {
  const bytes = usize(body.particles.count) * sizeOf<Point>();
  memory.copy(addressOf(body.particles.of<Point>(to)), addressOf(body.points), bytes);
}

function hasFaces(body: SoftBody): bool {
  return body.isPresent != 0 && body.model.faces.blockCount > 0;
}

function findReach(body: SoftBody, reach: Bounds): void {
  const speeds = Bounds.empty();
  includeVelocities(speeds, body);
  const swept = body.bounds.grow(body.model.hide.radius);
  if (body.isAwake)
    swept.copy(
      swept.grow(
        (speeds.low.abs().max(speeds.high.abs()).length() + SURPRISE_SPEED) * state.stepTime,
      ),
    );
  reach.copy(swept.shift(body.origin));
}

export function includeVelocities(box: Bounds, body: SoftBody): void {
  if (!body.isAwake) return;
  const velocities = body.velocities;
  const low = new Point(box.low, 0);
  const high = new Point(box.high, 0);
  for (let i = body.model.particleCount - 1; i >= 0; i--) {
    low.wide.copy(low.wide.min(velocities.at(i).wide));
    high.wide.copy(high.wide.max(velocities.at(i).wide));
  }
  box.copy(new Bounds(low.vector, high.vector));
}

function pair(a: i32, b: i32): void {
  const touch = scratch.soft.touch;
  touch.pairs.push(new BodyPair(a, b, 0));
  const spacing = lesser(
    state.softBodies.at(a).model.faces.spacing,
    state.softBodies.at(b).model.faces.spacing,
  );
  touch.members.at(a).spacing = lesser(touch.members.at(a).spacing, spacing);
  touch.members.at(b).spacing = lesser(touch.members.at(b).spacing, spacing);
}

function enrollPaired(): void {
  const touch = scratch.soft.touch;
  touch.tracks.reset(state.softPoints.length);
  touch.paths.reset(state.softPoints.length);
  touch.zones.reset(state.softPoints.length);
  touch.movedAt.reset(state.softPoints.length);
  touch.facings.reset(state.softPoints.length);
  touch.motions.reset(state.softPoints.length);
  touch.pushedAt.reset(state.softPoints.length / LANES);
  touch.pushedAt.fillBytes(0);
  scratch.soft.starts.reset(state.softPoints.length);
  let patches = 0;
  let blocks = 0;
  for (let id = 0; id < touch.members.length; id++) {
    const member = touch.members.at(id);
    if (member.spacing == HUGE) continue;
    const body = state.softBodies.at(id);
    touch.paired.push(id);
    member.firstPatch = patches;
    member.firstBlock = blocks;
    patches += body.model.faces.patchCount;
    blocks += body.model.faces.blockCount;
    const tracks = tracksOf(body);
    const points = body.points;
    for (let i = 0; i < body.particles.count; i++) {
      const track = tracks.at(i);
      track.anchor = points.at(i).vector;
      track.freedom = f32(body.isAwake);
      track.supportedAt = i32.MIN_VALUE;
      track.isTangled = 0;
    }
    // No substep does this for a body that is asleep.
    copyPoints(body, scratch.soft.starts);
  }
  touch.bounds.reset(patches);
  touch.changes.reset(patches);
  touch.laneFacings.reset(LANES * patches);
  touch.shapes.reset(blocks);
  touch.ownFacings.reset(LANES * blocks);
}

/** True if any was asleep. */
export function wakeMetBodies(): bool {
  const pairs = scratch.soft.touch.pairs;
  let hasWoken = false;
  for (let i = 0; i < pairs.length; i++) {
    const body = state.softBodies.at(pairs.at(i).b);
    if (!pairs.at(i).hasMet || body.isAwake) continue;
    body.wake();
    hasWoken = true;
  }
  return hasWoken;
}

/** Before a soft body is removed, moved or given other layers: wakes what may lie on it. */
export function wakeAroundSoftBody(index: i32): void {
  const body = state.softBodies.at(index);
  const reach = Bounds.empty();
  const near = Bounds.empty();
  findReach(body, reach);
  for (let id = 0; id < state.softBodies.length; id++) {
    const other = state.softBodies.at(id);
    if (!other.isPresent || other.isAwake) continue;
    findReach(other, near);
    if (near.grow(other.model.hide.radius).overlaps(reach)) other.wake();
  }
}

/** Gives the bodies that have met the shortest rest among them, so that they sleep together. */
export function shareSoftRest(): void {
  const pairs = scratch.soft.touch.pairs;
  for (let isLevel = false; !isLevel;) {
    isLevel = true;
    for (let i = 0; i < pairs.length; i++) {
      const a = state.softBodies.at(pairs.at(i).a);
      const b = state.softBodies.at(pairs.at(i).b);
      if (!pairs.at(i).hasMet || !(a.isAwake & b.isAwake) || a.restTime == b.restTime) continue;
      a.restTime = lesser(a.restTime, b.restTime);
      b.restTime = a.restTime;
      isLevel = false;
    }
  }
}
