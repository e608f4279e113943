import { Die } from "../effects/generated/layout.ts";
import { LIMITS, parse, position, type Numbers } from "../schema/index.ts";
import { roll } from "./dice.ts";
import type { ParticlePath } from "./settings.ts";

/** The seconds over which a path's velocity is measured. */
const INSTANT = 1e-5;

const random = [0, 0, 0, 0];

function checked(offset: Numbers): Numbers {
  const size = Math.abs(offset?.[0]) + Math.abs(offset?.[1]) + Math.abs(offset?.[2]);
  return size <= LIMITS.position.max ? offset : parse(position, offset, ["path"]);
}

/** Adds a path's offset and velocity to the vectors that start at `at`. */
export function addPath(
  path: ParticlePath,
  key: number,
  age: number,
  life: number,
  positions: Float32Array | number[],
  velocities: Float32Array | number[],
  at: number,
): void {
  for (let i = 0; i < random.length; i++) random[i] = roll(key, Die.Path0 + i);
  // Read before the next call, since a path may reuse its array.
  const { 0: x, 1: y, 2: z } = checked(path(age, random, life));
  // Toward the middle of the life, since a formula may have no value outside it.
  const instant = 2 * age < life ? INSTANT : -INSTANT;
  const near = checked(path(age + instant, random, life));
  positions[at] += x;
  positions[at + 1] += y;
  positions[at + 2] += z;
  velocities[at] += (near[0] - x) / instant;
  velocities[at + 1] += (near[1] - y) / instant;
  velocities[at + 2] += (near[2] - z) / instant;
}
