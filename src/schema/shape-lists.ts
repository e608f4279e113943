// The shapes that are long lists of numbers. Plain loops check them: a schema for each number is too slow.

import * as z from "zod/mini";
import { spreadOf } from "../geometry/points.ts";
import { hasAnyArea } from "../geometry/triangle-mesh.ts";
import { field, Refusal } from "./field.ts";
import { optional, required } from "./help.ts";
import { LIMITS, type Range } from "./limits.ts";
import { isList, isWithin, numberIn, type Numbers, tupleIn } from "./numbers.ts";
import { drawing } from "./shape-drawing.ts";
import { COORDINATE, SHAPE_LIMITS } from "./shape-limits.ts";
import { mustBe, numberFault } from "./wording.ts";

interface ListForm {
  /** What each group of numbers is, in the plural. */
  items: string;
  group: 1 | 2 | 3;
  least: number;
  most: number;
  range: Range;
}

function isSame(copy: Numbers, list: ArrayLike<unknown>): boolean {
  for (let i = 0; i < copy.length; i++) if (!Object.is(copy[i], list[i])) return false;
  return copy.length === list.length;
}

/**
 * A flat list, copied into a typed array. While a list is unchanged it gives the same copy, so the
 * bodies that share it share the memory and the digest too.
 */
export function listOf<List extends Float64Array | Uint32Array>(
  Copy: new (length: number) => List,
  { items, group, least, most, range }: ListForm,
): z.ZodMiniType<Readonly<List>, Numbers> {
  const each = { type: range.whole ? "integer" : "number" } as const;
  const copies = new WeakMap<object, List>();
  return field({ type: "array", items: each, minItems: least * group }, (value) => {
    if (!isList(value) || value instanceof DataView) {
      return new Refusal(mustBe("a flat list of numbers", value));
    }
    const known = copies.get(value);
    if (known && isSame(known, value)) return known;
    if (isList(value[0])) return new Refusal("must be one flat list, not a list of lists.");
    const count = value.length / group;
    if (count > most) return new Refusal(`has ${Math.ceil(count)} ${items}; the limit is ${most}.`);
    if (!Number.isInteger(count)) {
      return new Refusal(`has ${value.length} numbers, but ${items} take ${group} each.`);
    }
    if (count < least) return new Refusal(`has too few ${items}: ${count}, and needs ${least}.`);
    const copy = new Copy(value.length);
    for (let i = 0; i < copy.length; i++) {
      const item = value[i];
      if (!isWithin(item, range)) return new Refusal(numberFault(item, range), [i]);
      copy[i] = item;
    }
    copies.set(value, copy);
    return copy;
  });
}

/** A check of a whole shape, made once each of its keys has passed. */
export function rule<Value>(
  findFault: (value: Value) => Refusal | undefined,
): z.core.$ZodCheck<Value> {
  return z.check<Value>(({ value, issues }) => {
    const fault = issues.length === 0 ? findFault(value) : undefined;
    if (fault) {
      issues.push({ code: "custom", input: value, message: fault.reason, path: [...fault.path] });
    }
  });
}

export function findFlatness({ points }: { points: Numbers }): Refusal | undefined {
  const { length, width, thickness } = spreadOf(points);
  const least = Math.max(0.49 * LIMITS.size.min, 1e-6 * length);
  if (thickness >= least) return undefined;
  const fault =
    length < least
      ? "are all in one place"
      : width < least
        ? "are collinear: they all lie on one line"
        : "are flat: they all lie in one plane";
  const need = `A hull must be ${LIMITS.size.min} m thick, and a millionth of its length.`;
  return new Refusal(`the points ${fault}, so they enclose nothing. ${need}`, ["points"]);
}

export function findBadIndex(indices: Numbers, count: number): Refusal | undefined {
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] < count) continue;
    const known = `there are ${count} vertices, numbered from 0 to ${count - 1}`;
    return new Refusal(`index ${indices[i]} is out of range: ${known}.`, ["indices", i]);
  }
  return undefined;
}

function findBadTriangles(mesh: { positions: Numbers; indices: Numbers }): Refusal | undefined {
  const { positions, indices } = mesh;
  const badIndex = findBadIndex(indices, positions.length / 3);
  if (badIndex || hasAnyArea(positions, indices)) return badIndex;
  return new Refusal("every triangle is degenerate: its corners lie on one line.", ["indices"]);
}

interface Grid {
  heights: Numbers;
  columns: number;
  surround?: Numbers | undefined;
}

function findBadSurround({ surround, columns }: Grid, rows: number): Refusal | undefined {
  const ring = 2 * (columns + rows + 2);
  if (!surround || surround.length === ring) return undefined;
  const reason = `has ${surround.length} heights, but the ring round this grid takes ${ring}.`;
  return new Refusal(reason, ["surround"]);
}

function findRaggedRows(grid: Grid): Refusal | undefined {
  const rows = grid.heights.length / grid.columns;
  if (rows >= 2 && Number.isInteger(rows)) return findBadSurround(grid, rows);
  const need = `2 or more whole rows of ${grid.columns} columns`;
  return new Refusal(`${grid.heights.length} heights do not make ${need}.`, ["heights"]);
}

export const pointList = (items: string, least: number, most: number) =>
  listOf(Float64Array, { items, group: 3, least, most, range: COORDINATE });

export const triangleList = (most: number) =>
  listOf(Uint32Array, {
    items: "triangles",
    group: 3,
    least: 1,
    most,
    range: { min: 0, max: 2 ** 32 - 1, whole: true },
  });

export const hull = z
  .strictObject({
    type: required(z.literal("hull"), "The smallest convex solid that holds some points."),
    points: required(
      pointList("points", 4, SHAPE_LIMITS.hullPoints),
      "A flat list: x, y, z, x, y, z and so on, in metres.",
    ),
    drawing,
  })
  .check(rule(findFlatness));

export const mesh = z
  .strictObject({
    type: required(z.literal("mesh"), "One-sided triangles, for a static or kinematic body."),
    positions: required(
      pointList("vertices", 3, SHAPE_LIMITS.vertices),
      "A flat list: x, y, z, x, y, z and so on, in metres.",
    ),
    indices: required(
      triangleList(SHAPE_LIMITS.triangles),
      "Three vertices for each triangle, counted from 0, anticlockwise seen from outside.",
    ),
    drawing,
  })
  .check(rule(findBadTriangles));

const heightList = listOf(Float64Array, {
  items: "heights",
  group: 1,
  least: 4,
  most: SHAPE_LIMITS.heights,
  range: COORDINATE,
});

export const heightfield = z
  .strictObject({
    type: required(z.literal("heightfield"), "Terrain, for a static or kinematic body."),
    heights: required(
      heightList,
      "In metres, row by row from -Z to +Z. Each row runs from -X to +X.",
    ),
    columns: required(
      numberIn({ min: 2, max: SHAPE_LIMITS.heights / 2, whole: true }),
      "The number of heights in a row.",
    ),
    size: required(
      tupleIn<[x: number, z: number]>(["x", "z"], LIMITS.size),
      "Full extents along X and Z, in metres, centred on the body's position.",
    ),
    surround: optional(
      heightList,
      "For a tile: the ring of heights one cell outside it, row by row, so that its seams do not kick.",
    ),
    drawing,
  })
  .check(rule(findRaggedRows));
