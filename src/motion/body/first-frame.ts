import { quantile } from "../../anatomy/mapping/skeleton.ts";
import { vec3 } from "../../math/index.ts";
import { vectorAt } from "./series.ts";

/** A pose that is set before the motion is held, or blended out of, for no longer than this. */
const LEAD_SECONDS = 0.07;

/** The first frame of real motion, after a leap from an added pose. `paths` are of body points. */
export function findFirstFrame(
  paths: readonly Float64Array[],
  fps: number,
  height: number,
): number {
  const lead = Math.max(2, Math.round(LEAD_SECONDS * fps));
  const count = Math.min(paths[0].length / 3 - 1, 4 * lead);
  if (count < lead + 2) return 0;
  const steps = Array.from({ length: count }, (_, frame) => {
    const moves = paths.map((path) =>
      vec3.distance(vectorAt(path, frame), vectorAt(path, frame + 1)),
    );
    return moves.reduce((sum, move) => sum + move) / paths.length;
  });
  const usual = quantile(steps.slice(lead), 0.75);
  const leap = steps.slice(0, lead).findIndex((step) => step > 4 * usual + 0.02 * height);
  if (leap < 0) return 0;
  let first = leap + 1;
  while (first < lead && steps[first] > 1.5 * usual + 0.002 * height) first++;
  return first;
}
