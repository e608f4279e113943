// Space is cut into cells one radius wide, which fold into buckets by a linear hash. So a bucket's
// neighbours are at fixed offsets, and three cells in a row along X are one run of sorted boids.
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf } from "../math/scalar";
import { Flock } from "./flock";

// The inverse powers of the plastic number spread the rows evenly, and keep any nine that touch apart.
export function strideY(flock: Flock): i32 {
  return i32(f64(flock.bucketCount) * 0.7548776662) | 1;
}

export function strideZ(flock: Flock): i32 {
  return i32(f64(flock.bucketCount) * 0.569840291) | 1;
}

function cellsAlong(coordinate: FloatWide, stride: i32): v128 {
  return i32x4.mul(i32x4.trunc_sat_f32x4_s(f32x4.floor(coordinate.lanes)), i32x4.splat(stride));
}

/** A counting sort. Within a bucket the boids are in order of id. */
export function sortIntoBuckets(flock: Flock): void {
  const starts = flock.starts;
  const buckets = flock.buckets;
  const count = flock.count;
  const bucketCount = flock.bucketCount;
  for (let block = 0; block < flock.blockCount; block++) {
    const cell = flock.boids.at(block).position.times(1 / flock.radius);
    const row = i32x4.add(cellsAlong(cell.y, strideY(flock)), cellsAlong(cell.z, strideZ(flock)));
    const bucket = v128.and(i32x4.add(row, cellsAlong(cell.x, 1)), i32x4.splat(bucketCount - 1));
    v128.store(addressOf(buckets) + usize(block) * sizeof<v128>(), bucket);
  }
  memory.fill(addressOf(starts), 0, usize(bucketCount + 1) * sizeof<i32>());
  for (let id = 0; id < count; id++) starts.put(buckets.at(id), starts.at(buckets.at(id)) + 1);
  let end = 0;
  for (let bucket = 0; bucket <= bucketCount; bucket++) {
    end += starts.at(bucket);
    starts.put(bucket, end);
  }
  const sorted = flock.sorted;
  for (let id = count - 1; id >= 0; id--) {
    const place = starts.at(buckets.at(id)) - 1;
    starts.put(buckets.at(id), place);
    const boids = flock.boids.at(id >> 2);
    const lane = id & (LANES - 1);
    sorted.put(place, boids.position.lane(lane), boids.velocity.lane(lane), f32(id));
  }
}
