// A boid remembers its leg, so a path may cross itself. It makes for a point some way further on.
import { clamp, HUGE, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Flock, PathLeg } from "./flock";
import { STEERING_RATE } from "./tuning";

function distanceAlong(leg: PathLeg, position: Vec3): f32 {
  return clamp(position.sub(leg.start).dot(leg.direction), 0, leg.length);
}

/** -1 at the end of an open path. */
function legAfter(flock: Flock, index: i32): i32 {
  return index + 1 < flock.legCount ? index + 1 : flock.isClosed ? 0 : -1;
}

/** Of the legs that start within `reach` of the boid's place on `first`, the nearest. */
function nearestLeg(flock: Flock, position: Vec3, first: i32, reach: f32): i32 {
  // Of legs that are as near, a boid joins the first, and moves on to the last within reach.
  const tie: f32 = reach == HUGE ? 0.999 : 1.001;
  let nearest = first;
  let least = HUGE;
  let ahead = -distanceAlong(flock.legs.at(first), position);
  for (let i = 0, index = first; i < flock.legCount && index >= 0 && ahead <= reach; i++) {
    const leg = flock.legs.at(index);
    const along = distanceAlong(leg, position);
    const squared = position.sub(leg.start.addScaled(leg.direction, along)).lengthSquared();
    if (squared <= least * tie) {
      nearest = index;
      least = squared;
    }
    ahead += leg.length;
    index = legAfter(flock, index);
  }
  return nearest;
}

/** Gives the boid's leg, and fills in the way to the point that it makes for. */
export function followPath(flock: Flock, position: Vec3, lastLeg: i32, way: Vec3): i32 {
  // At this lead, the pull towards the point is the centripetal force of a bend.
  const lead = lesser((2 * flock.cruiseSpeed) / STEERING_RATE, 0.25 * flock.pathLength);
  const current = nearestLeg(flock, position, max(lastLeg, 0), lastLeg < 0 ? HUGE : 0.75 * lead);
  const own = flock.legs.at(current);
  // Within the path's radius a boid keeps to its own lane.
  const aside = position.sub(own.start).reject(own.direction).clampLength(flock.pathRadius);
  let index = current;
  let along = distanceAlong(own, position) + lead;
  while (along > flock.legs.at(index).length && legAfter(flock, index) >= 0) {
    along -= flock.legs.at(index).length;
    index = legAfter(flock, index);
  }
  const leg = flock.legs.at(index);
  const point = leg.start.addScaled(leg.direction, lesser(along, leg.length));
  way.copy(point.addScaled(aside, f32(along <= leg.length)).sub(position));
  return current;
}
