import { encodePly } from "../formats/ply.ts";
import { InputError } from "../schema/index.ts";
import { moments } from "./bake-frames.ts";
import { type Bakeable, type BakeClipOptions, type BakePlan, planBake } from "./bake-plan.ts";

export function planPoints(simulation: Bakeable, options: BakeClipOptions): BakePlan {
  const plan = planBake(simulation, options, Infinity);
  if (plan.forecasts.length > 0) return plan;
  const reason = "a point cache holds particles and flocks, and this scene has none.";
  throw new InputError([], `${reason} Bake it to .glb, .fbx or .csv.`);
}

/**
 * Runs a simulation and gives its particles and flocks as a point cache: a whole binary PLY file for
 * each frame. Bad options throw at once; the simulation moves on only as files are asked for.
 *
 * @example
 * let frame = 0;
 * for await (const file of bakePoints(playScene(scene))) await writeFile(`${frame++}.ply`, file);
 */
export function bakePoints(
  simulation: Bakeable,
  options: BakeClipOptions = {},
): AsyncIterable<Uint8Array> {
  const plan = planPoints(simulation, options);
  return (async function* () {
    let hasOthers = false;
    for await (const moment of moments(simulation, plan, { betweenFrames: false })) {
      const { objects, meshes = [], swarms = [], time } = moment;
      hasOthers ||= objects.some(({ moves }) => moves);
      hasOthers ||= meshes.some(({ description }) => description.moves);
      yield encodePly(swarms, time);
    }
    if (!hasOthers) return;
    plan.onWarning(
      "a point cache holds only particles and flocks, and leaves out what else moves.",
    );
  })();
}
