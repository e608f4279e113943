// The solver leaves a taut or snapping thread in a zigzag, whose single links say little. So its
// strain is taken straight across several, which also makes a sheet as strong fine as it is coarse.
import { clamp } from "../../math/index.ts";
import { PointLayout } from "../generated/layout.ts";
import { distanceBetween } from "./measures.ts";
import type { SoftModel } from "./model.ts";
import { pairEnds } from "./yarns.ts";

/** How far a gauge reaches each way: a share of the cells across the sheet, within these bounds. */
const REACH = { share: 0.125, least: 2, most: 8 };
/** It ends where a link adds less than this share of its length, as round a narrow tube. */
const LEAST_GAIN = 0.7;

/** Gives a link's strain, over its limit. */
export function gaugeOf(model: SoftModel, points: Float32Array): (link: number) => number {
  const { positions, tearStrains } = model;
  const { particles, lengths } = model.links;
  const { partners } = pairEnds(model);
  const cells = Math.sqrt(model.triangles.length / 6);
  const reach = Math.round(clamp(REACH.share * cells, REACH.least, REACH.most));

  /** The last two particles that the gauge reaches from one end of a link. */
  const tipsFrom = (start: number): number[] => {
    const base = particles[start ^ 1];
    let [before, end, distance] = [start, start, lengths[start >> 1]];
    for (let i = 0; i < reach; i++) {
      before = end;
      if (partners[end] < 0) break;
      const next = partners[end] ^ 1;
      const further = distanceBetween(positions, base, particles[next]);
      if (further - distance < LEAST_GAIN * lengths[next >> 1]) break;
      [end, distance] = [next, further];
    }
    return [particles[before], particles[end]];
  };

  return (link) => {
    const [[a, b], [c, d]] = [tipsFrom(2 * link), tipsFrom(2 * link + 1)];
    const squaredSpan = (list: Float32Array, width: number): number => {
      let squared = 0;
      for (let k = 0; k < 3; k++) {
        const span =
          list[width * a + k] + list[width * b + k] - list[width * c + k] - list[width * d + k];
        squared += span * span;
      }
      return squared;
    };
    const stretch = Math.sqrt(squaredSpan(points, PointLayout.words) / squaredSpan(positions, 3));
    return (stretch - 1) / tearStrains![link];
  };
}
