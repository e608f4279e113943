// What each boid makes of those within its radius. The boids of a bucket share one list of those
// nearby, and each goes through it four at a time.
import { FloatWide, LANES } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { square } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { BoidDice } from "./chance";
import { Flock } from "./flock";
import { strideY, strideZ } from "./grid";
import { COINCIDENT } from "./tuning";

/** Beyond any radius from any boid, and still with a finite square. */
const NOWHERE: f32 = 1e15;

/** The stretches of the sorted boids that lie in the 27 cells around a bucket. */
class NearbyRuns {
  count: i32;
  total: i32;
  /** Nine rows, of which one may be cut in two by the end of the table. */
  starts: Inline<i32, 10>;
  ends: Inline<i32, 10>;

  add(start: i32, end: i32): void {
    this.starts.put(this.count, start);
    this.ends.put(this.count, end);
    this.count += i32(end > start);
    this.total += end - start;
  }
}

function findRuns(flock: Flock, bucket: i32, runs: NearbyRuns): void {
  const starts = flock.starts;
  const size = flock.bucketCount;
  const alongY = strideY(flock);
  const alongZ = strideZ(flock);
  runs.count = 0;
  runs.total = 0;
  for (let y = -1; y <= 1; y++) {
    for (let z = -1; z <= 1; z++) {
      const first = (bucket + y * alongY + z * alongZ - 1) & (size - 1);
      runs.add(starts.at(first), starts.at(min(first + 3, size)));
      if (first + 3 > size) runs.add(0, starts.at(first + 3 - size));
    }
  }
}

function listAll(flock: Flock, runs: NearbyRuns): void {
  const sorted = flock.sorted;
  let length = 0;
  for (let run = 0; run < runs.count; run++) {
    const end = runs.ends.at(run);
    // What is copied from past the end is overwritten by the next run.
    for (let i = runs.starts.at(run); i < end; i += LANES) {
      flock.nearby.putFour(length, sorted.positions(i), sorted.velocities(i), sorted.ids(i));
      length += min(LANES, end - i);
    }
  }
}

/** Takes `crowd` boids at even intervals from a random start, so that each has the same chance. */
function listSample(flock: Flock, runs: NearbyRuns, bucket: i32): void {
  const sorted = flock.sorted;
  const dice = BoidDice.of(flock.seed + 1, bucket).after(i32x4.splat(flock.tick));
  const offset = f64(dice.share().lane(0));
  const interval = f64(runs.total) / f64(flock.crowd);
  let run = 0;
  let shift = runs.starts.at(0);
  for (let i = 0; i < flock.crowd; i++) {
    const rank = i32((f64(i) + offset) * interval);
    for (; rank + shift >= runs.ends.at(run); run++) {
      shift += runs.starts.at(run + 1) - runs.ends.at(run);
    }
    const place = rank + shift;
    flock.nearby.put(i, sorted.position(place), sorted.velocity(place), sorted.id.at(place));
  }
}

/** The sums over the lanes of a vector and a number, as x, y, z and w. */
function sumLanes(vector: Vec3Wide, number: FloatWide): FloatWide {
  const rows = new QuatWide(vector, number).transpose();
  return rows.vector.x.add(rows.vector.y).add(rows.vector.z.add(rows.w));
}

function vectorOf(sums: FloatWide): Vec3 {
  const lanes = sums.lanes;
  return new Vec3(
    f32x4.extract_lane(lanes, 0),
    f32x4.extract_lane(lanes, 1),
    f32x4.extract_lane(lanes, 2),
  );
}

/** Each of the `length` listed boids stands for `weight` of them. */
function sense(flock: Flock, place: i32, length: i32, weight: f32): void {
  const nearby = flock.nearby;
  const id = i32(flock.sorted.id.at(place));
  const self = f32x4.splat(f32(id));
  const here = Vec3Wide.splat(flock.sorted.position(place));
  const radiusSquared = FloatWide.splat(square(flock.radius));
  const spacingSquared = FloatWide.splat(square(flock.spacing));
  const coincident = spacingSquared.times(square(COINCIDENT));
  const one = FloatWide.splat(1);

  const count = FloatWide.zero();
  const offsets = Vec3Wide.zero();
  const velocities = Vec3Wide.zero();
  const pull = Vec3Wide.zero();
  const twins = FloatWide.zero();
  for (let i = 0; i < length; i += LANES) {
    const offset = nearby.positions(i).sub(here);
    const squared = offset.lengthSquared();
    const isSelf = new FloatWide(f32x4.eq(nearby.ids(i).lanes, self));
    const isNear = squared.atMost(radiusSquared).unless(isSelf);
    count.copy(count.add(one.where(isNear)));
    offsets.copy(offsets.add(offset.where(isNear)));
    velocities.copy(velocities.add(nearby.velocities(i).where(isNear)));
    // Over the spacing s, this times the offset has the length s / d - d / s.
    const strength = spacingSquared.div(squared.max(coincident)).sub(one).max(FloatWide.zero());
    pull.copy(pull.addScaled(offset, strength));
    twins.copy(twins.or(squared.atMost(coincident).where(isNear)));
  }

  const sums = sumLanes(offsets, count);
  const neighbors = f32x4.extract_lane(sums.lanes, 3);
  const each: f32 = neighbors > 0 ? 1 / neighbors : 0;
  const own = flock.sorted.velocity(place).scale(neighbors);
  const push = vectorOf(sumLanes(pull, count)).scale(-weight / flock.spacing);
  if (twins.bits() != 0) {
    const dice = BoidDice.of(flock.seed + 2, id).after(i32x4.splat(flock.tick));
    push.copy(push.add(dice.vector().normalize().lane(0)));
  }
  const senses = flock.senses.at(id >> 2);
  const lane = id & (LANES - 1);
  senses.push.setLane(lane, push);
  senses.toCenter.setLane(lane, vectorOf(sums).scale(each));
  senses.toVelocity.setLane(lane, vectorOf(sumLanes(velocities, count)).sub(own).scale(each));
}

export function senseNeighbors(flock: Flock): void {
  const runs = new NearbyRuns();
  const nowhere = Vec3Wide.splat(Vec3.splat(NOWHERE));
  let place = 0;
  while (place < flock.count) {
    const bucket = flock.buckets.at(i32(flock.sorted.id.at(place)));
    findRuns(flock, bucket, runs);
    const length = min(runs.total, flock.crowd);
    if (length == runs.total) listAll(flock, runs);
    else listSample(flock, runs, bucket);
    flock.nearby.putFour(length, nowhere, Vec3Wide.zero(), FloatWide.splat(-1));
    const weight = f32(runs.total) / f32(length);
    for (const end = flock.starts.at(bucket + 1); place < end; place++) {
      sense(flock, place, length, weight);
    }
  }
}
