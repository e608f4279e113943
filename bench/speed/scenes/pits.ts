import type { Simulation } from "../../engines/engine.ts";
import { box, range, type Body, type Scene, type Shape } from "../../scene.ts";
import { add } from "../../vectors.ts";
import type { Job, Quality } from "../job.ts";
import { convex, floor, lattice, primitive } from "./parts.ts";
import { generator, type Random } from "./random.ts";
import { verdict } from "./verdicts.ts";

interface PitOptions {
  count: number;
  /** Bodies along each wall, in one layer. */
  side: number;
  shape(random: Random, kind: number): Shape;
  seed: number;
  /** A mean height that the heap can only go under by sinking into itself. */
  lowest: number;
}

interface Pit extends Pick<Job, "scene" | "quality"> {
  /** Half the distance between opposite walls. */
  half: number;
}

/** Loose bodies that fall into a heap between four walls. */
export function pit({ count, side, shape, seed, lowest }: PitOptions): Pit {
  const random = generator(seed);
  const half = side * 0.55 + 0.1;
  const walls = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ].map(([x, z], i): Body => ({
    name: `wall${i}`,
    type: "static",
    shape: box(x ? 2 : 2 * half + 4, 30, z ? 2 : 2 * half + 4),
    position: [x * (half + 1), 15, z * (half + 1)],
  }));
  const loose = range(count).map((i): Body => ({
    name: `b${i}`,
    shape: shape(random, Math.floor(random.between(0, 12))),
    position: add(lattice(i, side, 1.1), [
      random.between(-0.05, 0.05),
      0.6,
      random.between(-0.05, 0.05),
    ]),
    rotation: random.rotation(),
  }));
  const scene: Scene = { sleep: false, bodies: [floor(2 * half + 4), ...walls, ...loose] };
  function quality(sim: Simulation): Quality {
    const positions = loose.map((body) => sim.state(body.name).position);
    const escaped = positions.filter(
      ([x, y, z]) => !(Math.abs(x) < half && Math.abs(z) < half && y > 0),
    ).length;
    const height = positions.reduce((sum, p) => sum + p[1], 0) / count;
    return verdict(sim, scene, "bodies escaped", escaped, escaped === 0 && height > lowest);
  }
  return { scene, half, quality };
}

export const PILE: PitOptions = {
  count: 3000,
  side: 14,
  shape: primitive,
  seed: 20011,
  lowest: 1.1,
};
const HULLS: PitOptions = { count: 1000, side: 10, shape: convex, seed: 30011, lowest: 1.1 };

/** More bodies make it wider, and no deeper. */
export function pile(count = PILE.count): Job {
  const side = Math.max(1, Math.round(PILE.side * Math.sqrt(count / PILE.count)));
  return { ...pit({ ...PILE, count, side }), settle: 90, steps: 150 };
}

export const hulls = (): Job => ({ ...pit(HULLS), settle: 60, steps: 240 });
