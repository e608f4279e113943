// Ground, surfaces and plants take a line to ask for, and up to seconds to make. Ground is made as
// a scene is parsed, so they are added up before that. An entry with a fault counts for nothing
// here, and gets its own error afterwards.
import * as z from "zod/mini";
import { growthOf } from "../noise/fractals/l-system.ts";
import { diamondSquareKeys, midpointLineKeys } from "../noise/fractals/midpoint.ts";
import { grammarKeys, lSystemOptions } from "../noise/fractals/options.ts";
import { Grid } from "../noise/surfaces/grid.ts";
import { surfaceKeys } from "../noise/surfaces/options.ts";
import { terrainKeys } from "../noise/terrain/terrain.ts";
import { InputError, parse, type Path } from "../schema/index.ts";
import { showCount } from "../schema/wording.ts";
import { SCENE_LIMITS } from "./limits.ts";

const LIMITS = {
  entries: { most: 10_000, what: "terrains, fractals and surfaces" },
  vertices: { most: 10_000_000, what: "vertices of terrain, fractal ground and surfaces" },
  parts: { most: 2_000_000, what: "segments and leaves of L-systems" },
  symbols: { most: 100_000_000, what: "symbols to grow its L-systems" },
};

type Work = Partial<Record<keyof typeof LIMITS, number>>;
type Entry = Record<string, unknown>;

const plant = z.object({ ...grammarKeys, draws: lSystemOptions.shape.draws });

const WORK = new Map<unknown, (entry: Entry) => Work>(
  Object.entries<(entry: Entry) => Work>({
    terrain: ({ resolution }) => squareOf(parse(terrainKeys.resolution, resolution)),
    diamondSquare: ({ levels }) => squareOf(1 << parse(diamondSquareKeys.levels, levels)),
    midpointLine: ({ levels }) => ({ vertices: 2 + (2 << parse(midpointLineKeys.levels, levels)) }),
    surface: ({ resolution }) => ({
      vertices: new Grid(parse(surfaceKeys.resolution, resolution)).count,
    }),
    lSystem: (entry) => growthOf(parse(plant, entry)),
  }),
);

function squareOf(cells: number): Work {
  return { vertices: (cells + 1) * (cells + 1) };
}

function workOf(entry: Entry): Work {
  try {
    return { entries: 1, ...WORK.get(entry.type)!(entry) };
  } catch (error) {
    if (error instanceof InputError) return { entries: 1 };
    throw error;
  }
}

const isEntry = (value: unknown): value is Entry =>
  typeof value === "object" && value !== null && !ArrayBuffer.isView(value);

/** Refuses an unchecked scene whose entries, each within its own limits, are too much together. */
export function checkWorkload(scene: unknown): void {
  const totals = { entries: 0, vertices: 0, parts: 0, symbols: 0 };
  const path: Path[number][] = [];
  /** Those that hold no work. Code may share one object among many entries, and each is made anew. */
  const idle = new Set<Entry>();

  function add(work: Work): void {
    for (const key of Object.keys(work) as (keyof Work)[]) {
      const { most, what } = LIMITS[key];
      if ((totals[key] += work[key]!) <= most) continue;
      const [have, limit] = [totals[key], most].map(showCount);
      const reason = `with this, the scene can need ${have} ${what}, and the limit is ${limit}.`;
      throw new InputError([...path], reason);
    }
  }

  function visit(entry: Entry): void {
    if (WORK.has(entry.type)) return add(workOf(entry));
    if (idle.has(entry) || path.length > SCENE_LIMITS.nesting) return;
    const before = totals.entries;
    idle.add(entry);
    for (const key of Array.isArray(entry) ? entry.keys() : Object.keys(entry)) {
      const inner = entry[key];
      // A rule's state is its own, and a list of numbers holds nothing.
      if (!isEntry(inner) || key === "state" || typeof inner[0] === "number") continue;
      path.push(key);
      visit(inner);
      path.pop();
    }
    if (totals.entries > before) idle.delete(entry);
  }

  if (isEntry(scene)) visit(scene);
}
