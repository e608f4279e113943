// The last resort: particles on faces that have crossed in a round are taken back towards how they
// lay at its start, and carried along as one zone (Provot 1997). A zone that crosses more faces grows.
import { clear, greater } from "../../math/scalar";
import { ZoneSum } from "./records";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { pairedBody } from "./pairs";
import { isSupported } from "./supports";
import { isTangled } from "./tangles";
import { search } from "./search";
import {
  GENTLE_PASSES,
  GENTLE_SHARE,
  MAX_REPAIR_PASSES,
  PINNED_MASS,
  SUPPORTED_MASS_RATIO,
} from "./tuning";

/** Undoes the faults that the last search found. True if anything moved. */
export function repairFaults(): bool {
  let pass = 1;
  for (; pass <= MAX_REPAIR_PASSES && growZones(pass); pass++) {
    if (pass == MAX_REPAIR_PASSES) engulfBodies(pass);
    carryZones(pass);
    if (pass <= GENTLE_PASSES) dissolveZones();
    search(pass, false);
  }
  return pass > 1;
}

export function forgetRepair(): void {
  scratch.soft.touch.movedAt.fillBytes(0);
  dissolveZones();
}

function dissolveZones(): void {
  scratch.soft.touch.zones.fillBytes(NONE);
}

/** A zone's root is its first particle, whatever order the faults came in. */
function rootOf(particle: i32): i32 {
  const zones = scratch.soft.touch.zones;
  if (zones.at(particle) == NONE) zones.put(particle, particle);
  let at = particle;
  while (zones.at(at) != at) {
    zones.put(at, zones.at(zones.at(at)));
    at = zones.at(at);
  }
  return at;
}

/** True unless they were in one zone already. */
function join(first: i32, second: i32, pass: i32): bool {
  const a = rootOf(first);
  const b = rootOf(second);
  if (a == b) return false;
  scratch.soft.touch.zones.put(max(a, b), min(a, b));
  scratch.soft.touch.movedAt.put(min(a, b), pass);
  return true;
}

function growZones(pass: i32): bool {
  const touch = scratch.soft.touch;
  let hasGrown = false;
  for (let i = 0; i < touch.faults.length; i++) {
    const fault = touch.faults.at(i);
    if (isTangled(fault.particles, fault.split, fault.count)) continue;
    for (let k = 1; k < fault.count; k++)
      if (join(fault.particles.at(0), fault.particles.at(k), pass)) hasGrown = true;
  }
  return hasGrown;
}

/** Each body with a zone that is still growing joins it whole, which leaves nothing in it to cross. */
function engulfBodies(pass: i32): void {
  const touch = scratch.soft.touch;
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const first = body.particles.first;
    const end = first + body.model.particleCount;
    let isGrowing = false;
    for (let at = first; at < end && !isGrowing; at++)
      isGrowing = touch.zones.at(at) != NONE && touch.movedAt.at(rootOf(at)) == pass;
    for (let at = first; at < end && isGrowing; at++) join(first, at, pass);
  }
}

/** Each zone that has grown moves towards its particles' mean shift and velocity, which keeps its momentum. */
function carryZones(pass: i32): void {
  const touch = scratch.soft.touch;
  touch.zoneSums.reset(touch.tracks.length);
  const zones = touch.zones.items;
  for (let stage = 0; stage < 2; stage++) {
    for (let at = 0, count = touch.zones.length; at < count; at++) {
      if (zones.at(at) == NONE) continue;
      const root = rootOf(at);
      if (touch.movedAt.at(root) != pass) continue;
      if (stage == 0) addToZone(at, root);
      else moveWithZone(at, root, pass);
    }
  }
}

function addToZone(particle: i32, root: i32): void {
  const track = scratch.soft.touch.tracks.at(particle);
  const sum = scratch.soft.touch.zoneSums.at(root);
  const point = state.softPoints.at(particle);
  if (particle == root) clear<ZoneSum>(sum);
  const give =
    (point.weight * track.freedom) / (isSupported(track) ? SUPPORTED_MASS_RATIO : f32(1));
  const mass: f32 = 1 / greater(give, 1 / PINNED_MASS);
  sum.shift = sum.shift.addScaled(point.vector.sub(track.anchor), mass);
  sum.velocity = sum.velocity.addScaled(state.softVelocities.at(particle).vector, mass);
  sum.mass += mass;
}

function moveWithZone(particle: i32, root: i32, pass: i32): void {
  const touch = scratch.soft.touch;
  const track = touch.tracks.at(particle);
  const sum = touch.zoneSums.at(root);
  const point = state.softPoints.at(particle);
  touch.movedAt.put(particle, pass);
  if (point.weight * track.freedom == 0) return;
  const kept: f32 = pass <= GENTLE_PASSES ? GENTLE_SHARE : 0;
  const carried = track.anchor.addScaled(sum.shift, 1 / sum.mass);
  const shared = sum.velocity.scale(1 / sum.mass);
  const velocity = state.softVelocities.at(particle);
  point.vector = carried.addScaled(point.vector.sub(carried), kept);
  velocity.vector = shared.addScaled(velocity.vector.sub(shared), kept);
}
