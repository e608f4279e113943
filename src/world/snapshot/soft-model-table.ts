// What a stored model of a soft body may hold. A key that a later release adds must be optional.
import { edgesOf } from "../../geometry/edges.ts";
import type { Path, Range } from "../../schema/index.ts";
import type { Air, Dashpots, Enclosure, Flesh, Skin, SoftModel, Strands } from "../soft/model.ts";
import type { Shown } from "../soft/shown.ts";
import { hingeParticles } from "../soft/split-sheet.ts";
import { flag, floats, group, indices, list, optional, provided } from "./table-rules.ts";
import { type Rule, scalar } from "./table-rules.ts";

const FINITE: Range = { min: -3.41e38, max: 3.41e38 };
const AMOUNT: Range = { min: 0, max: FINITE.max };
const PLACE: Range = { min: -1e8, max: 1e8 };
const LENGTH: Range = { min: 0, max: PLACE.max };
/** Its inverse is finite too. */
const POSITIVE: Range = { min: 1e-30, max: 1e30 };
const INDEX: Range = { min: 0, max: 2 ** 31 - 1 };
const SEED: Range = { min: -(2 ** 31), max: 2 ** 32 - 1, whole: true };
const WIDTH: Range = { min: 1, max: 64, whole: true };

const particles = (things: string, width: number) => indices(things, width, "particles");

/** Where each strand starts, and then where the last one ends. */
const strandStarts = (things: string): Rule<Uint32Array> =>
  provided(
    list(Uint32Array, things, 1, INDEX),
    (starts, counts) =>
      starts[0] === 0 &&
      starts.at(-1) === counts.get("particles") &&
      starts.every((start, i) => i === 0 || start > starts[i - 1] + 1),
    "must rise from 0 to the number of particles, by at least 2 at a time.",
  );

const shown: Rule<Shown> = (stored, counts, path) => {
  const width = scalar(WIDTH)((stored as Partial<Shown> | null)?.width, counts, [...path, "width"]);
  return provided(
    group<Shown>({
      width: scalar(WIDTH),
      sources: particles("vertices", width),
      weights: optional(floats("vertices", width, PLACE)),
      indices: indices("shown triangles", 3, "vertices"),
      uvs: optional(floats("vertices", 2, FINITE)),
      colors: optional(floats("vertices", 3, FINITE)),
      twins: optional(indices("vertices", 1, "vertices")),
      origins: optional(indices("vertices", 1, "vertices")),
      strands: optional(strandStarts("tubes")),
      offsets: optional(floats("vertices", 3, PLACE)),
    }),
    ({ strands, offsets }) => !offsets || !!strands,
    'has "offsets" from no "strands".',
  )(stored, counts, path);
};

const model = (): Rule<SoftModel> =>
  group<SoftModel>({
    masses: provided(floats("particles", 1, POSITIVE), ({ length }) => length > 0, "is empty."),
    positions: floats("particles", 3, PLACE),
    radii: floats("particles", 1, LENGTH),
    selfCollision: optional(flag),
    links: group({
      particles: particles("links", 2),
      lengths: floats("links", 1, LENGTH),
      compliances: floats("links", 1, AMOUNT),
    }),
    hinges: group({
      particles: particles("hinges", 4),
      rigidities: floats("hinges", 1, AMOUNT),
    }),
    triangles: particles("triangles", 3),
    dashpots: optional(
      group<Dashpots>({
        particles: particles("dashpots", 2),
        resistances: floats("dashpots", 1, AMOUNT),
      }),
    ),
    flesh: optional(
      group<Flesh>({
        particles: particles("tetrahedra", 4),
        shearModulus: scalar(POSITIVE),
        squeezeModulus: scalar(POSITIVE),
      }),
    ),
    enclosure: optional(
      group<Enclosure>({
        volume: scalar(POSITIVE),
        greatestVolume: scalar(POSITIVE),
        pressure: scalar(AMOUNT),
        leastPressure: scalar(FINITE),
        greatestPressure: scalar(AMOUNT),
        bulkModulus: scalar(POSITIVE),
      }),
    ),
    skin: optional(
      group<Skin>({
        tension: scalar(AMOUNT),
        shearModulus: scalar(AMOUNT),
        swellModulus: scalar(AMOUNT),
        strengths: floats("triangles", 1, AMOUNT),
      }),
    ),
    strands: optional(
      provided(
        group<Strands>({
          segments: scalar({ ...INDEX, min: 1, whole: true }),
          stretch: scalar(AMOUNT),
          bend: scalar(AMOUNT),
        }),
        ({ segments }, counts) => counts.get("particles")! % (segments + 1) === 0,
        "must share out the particles evenly.",
      ),
    ),
    substepRate: optional(scalar(AMOUNT)),
    segments: particles("segments", 2),
    friction: scalar(AMOUNT),
    damping: scalar(AMOUNT),
    hasTethers: flag,
    air: optional(
      group<Air>({
        density: scalar(AMOUNT),
        drag: scalar(AMOUNT),
        lift: scalar(AMOUNT),
        gusts: scalar(AMOUNT),
        gustSize: scalar(POSITIVE),
        seed: scalar(SEED),
      }),
    ),
    tearStrains: optional(floats("links", 1, POSITIVE)),
    shown,
  });

const areEqual = (a: Uint32Array, b: Uint32Array): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

/** Tearing takes a sheet's links, hinges and shown mesh to follow its triangles. */
function canTear({ triangles, links, hinges, shown }: SoftModel): boolean {
  const edges = edgesOf(triangles);
  const drawn = shown.indices.map((vertex) => shown.sources[vertex]);
  return (
    edges.crowded < 0 &&
    areEqual(links.particles, edges.ends) &&
    (hinges.particles.length === 0 || areEqual(hinges.particles, hingeParticles(edges))) &&
    shown.width === 1 &&
    areEqual(drawn, triangles)
  );
}

export function readModel(stored: unknown, path: Path): SoftModel {
  const rule = provided(
    model(),
    (read) => !read.tearStrains || canTear(read),
    'has "tearStrains", but is no sheet.',
  );
  return rule(stored, new Map(), path);
}
