import { Random } from "../../src/math/index.ts";

const triples = (list) =>
  Array.from({ length: list.length / 3 }, (_, i) => [...list.subarray(3 * i, 3 * i + 3)]);

/** Asks a source for births spread evenly from `start` to `end`, as one step would. */
export function birthsOn(source, count, start = 0, end = start) {
  const random = new Random(7);
  const batch = {
    count,
    times: Float64Array.from(
      { length: count },
      (_, i) => start + ((end - start) * (i + 0.5)) / count,
    ),
    randoms: Float32Array.from(
      { length: 4 * count },
      () => Math.floor(random.next() * 2 ** 24) / 2 ** 24,
    ),
    positions: new Float32Array(3 * count),
    normals: new Float32Array(3 * count),
    velocities: new Float32Array(3 * count),
  };
  source.beginStep?.(start, end);
  source.sample(batch);
  const [normals, velocities] = [triples(batch.normals), triples(batch.velocities)];
  return triples(batch.positions).map((position, i) => {
    return { position, normal: normals[i], velocity: velocities[i], time: batch.times[i] };
  });
}

/** Pearson's statistic, for things sorted into bins that should get these shares. */
export function chiSquare(things, binOf, shares) {
  const total = shares.reduce((sum, share) => sum + share, 0);
  const counts = shares.map(() => 0);
  for (const thing of things) counts[binOf(thing)]++;
  return counts.reduce((sum, count, i) => {
    const expected = (things.length * shares[i]) / total;
    return sum + (count - expected) ** 2 / expected;
  }, 0);
}

/** By degrees of freedom: what chance passes once in a thousand times. */
export const CHI_LIMIT = { 1: 10.83, 2: 13.82, 3: 16.27, 5: 20.52, 7: 24.32, 15: 37.7 };

export const worstOf = (things, measure) =>
  things.reduce((most, thing) => Math.max(most, Math.abs(measure(thing))), 0);
