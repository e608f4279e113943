// The last resort: particles on faces that have crossed in a round are taken back to how they lay
// at its start, and carried along as one zone (Provot 1997). A zone that crosses more faces grows.
import { clear, greater } from "../../math/scalar";
import { ZoneSum } from "./records";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { isSupported } from "./supports";
import { isTangled } from "./tangles";
import { search } from "./search";
import { MAX_REPAIR_PASSES, PINNED_MASS, SUPPORTED_MASS_RATIO } from "./tuning";

/** Undoes the faults that the last search found. True if anything moved. */
export function repairFaults(): bool {
  let pass = 1;
  for (; pass <= MAX_REPAIR_PASSES && growZones(pass); pass++) {
    carryZones(pass);
    search(pass, false);
  }
  return pass > 1;
}

/** A zone's root is its first particle, whatever order the faults came in. */
function rootOf(particle: i32): i32 {
  const tracks = scratch.soft.touch.tracks;
  if (tracks.at(particle).zone == NONE) tracks.at(particle).zone = particle;
  let at = particle;
  while (tracks.at(at).zone != at) {
    tracks.at(at).zone = tracks.at(tracks.at(at).zone).zone;
    at = tracks.at(at).zone;
  }
  return at;
}

function growZones(pass: i32): bool {
  const touch = scratch.soft.touch;
  let hasGrown = false;
  for (let i = 0; i < touch.faults.length; i++) {
    const fault = touch.faults.at(i);
    if (isTangled(fault.particles, fault.split, fault.count)) continue;
    for (let k = 1; k < fault.count; k++) {
      const a = rootOf(fault.particles.at(0));
      const b = rootOf(fault.particles.at(k));
      if (a == b) continue;
      touch.tracks.at(max(a, b)).zone = min(a, b);
      touch.tracks.at(min(a, b)).movedAt = pass;
      hasGrown = true;
    }
  }
  return hasGrown;
}

/** Each zone that has grown gets its particles' mean shift and velocity, which keeps its momentum. */
function carryZones(pass: i32): void {
  const touch = scratch.soft.touch;
  touch.zoneSums.reset(touch.tracks.length);
  for (let stage = 0; stage < 2; stage++) {
    for (let i = 0; i < touch.paired.length; i++) {
      const particles = state.softBodies.at(touch.paired.at(i)).particles;
      for (let at = particles.first; at < particles.first + particles.count; at++) {
        if (touch.tracks.at(at).zone == NONE) continue;
        const root = rootOf(at);
        if (touch.tracks.at(root).movedAt != pass) continue;
        if (stage == 0) addToZone(at, root);
        else moveWithZone(at, root, pass);
      }
    }
  }
}

function addToZone(particle: i32, root: i32): void {
  const track = scratch.soft.touch.tracks.at(particle);
  const sum = scratch.soft.touch.zoneSums.at(root);
  const point = state.softPoints.at(particle);
  if (particle == root) clear<ZoneSum>(sum);
  const give = (point.weight * track.freedom) / (isSupported(track) ? SUPPORTED_MASS_RATIO : 1);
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
  track.movedAt = pass;
  if (point.weight * track.freedom == 0) return;
  const velocity = sum.velocity.scale(1 / sum.mass);
  point.vector = track.anchor.addScaled(sum.shift, 1 / sum.mass);
  state.softVelocities.at(particle).vector = velocity;
  touch.motions.at(particle).vector = velocity.scale(
    f32(touch.roundEnd - touch.clock) * scratch.soft.substep,
  );
}
