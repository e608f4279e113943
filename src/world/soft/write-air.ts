import { vec3 } from "../../math/index.ts";
import { Random } from "../../math/random.ts";
import {
  GUST_WAVES,
  GustLayout,
  LANES,
  SailBlockLayout,
  SoftModelLayout,
} from "../generated/layout.ts";
import type { Air, SoftModel } from "./model.ts";
import { type ModelWriter, paddedCount, POINT_BYTES } from "./model-writer.ts";
import { ENDS, type Sails, sailsOf } from "./sails.ts";

/** Each wave's strength over the last's. Its length goes by the cube, as Kolmogorov's eddies do. */
const GUST_DECAY = 0.8;

const Layout = SoftModelLayout.air;

/** Their root mean square is `gusts`. */
function writeGusts({ floats }: ModelWriter, { gusts, gustSize, seed }: Air): void {
  const random = new Random(seed);
  const strengths = [1];
  while (strengths.length < GUST_WAVES) strengths.push(strengths.at(-1)! * GUST_DECAY);
  const scale = gusts / Math.sqrt(strengths.reduce((sum, each) => sum + (each * each) / 2, 0));
  strengths.forEach((strength, i) => {
    const at = Layout.gusts + i * GustLayout.words;
    const heading = random.direction();
    const swing = vec3.normalize(vec3.cross(heading, random.direction()));
    const length = gustSize * strength * strength * strength;
    floats.set(vec3.scale(heading, 1 / length), at + GustLayout.wave);
    floats.set(vec3.scale(swing, strength * scale), at + GustLayout.swing);
  });
}

function sailBlocks({ ends, areas, sizes }: Sails): Int32Array {
  const ints = new Int32Array((paddedCount(areas.length) / LANES) * SailBlockLayout.words);
  const floats = new Float32Array(ints.buffer);
  areas.forEach((area, i) => {
    const at = Math.floor(i / LANES) * SailBlockLayout.words + (i % LANES);
    for (let k = 0; k < ENDS; k++) ints[at + k * LANES] = ends[ENDS * i + k] * POINT_BYTES;
    floats[at + SailBlockLayout.exposure] = sizes[i] > 0 ? area / sizes[i] : 0;
  });
  return ints;
}

export function writeAir(writer: ModelWriter, model: SoftModel): void {
  const { air, masses } = model;
  if (!air) return;
  const sails = sailsOf(model);
  const { floats, ints } = writer;
  floats[Layout.density] = air.density;
  floats[Layout.drag] = air.drag;
  floats[Layout.lift] = air.lift;
  floats[Layout.spacing] = sails.spacing;
  floats[Layout.lightness] =
    sails.areas.reduce((sum, area) => sum + area) / masses.reduce((sum, mass) => sum + mass);
  ints[Layout.hasGusts] = Number(air.gusts > 0);
  writeGusts(writer, air);
  writer.attach(Layout.sails, sailBlocks(sails));
}
