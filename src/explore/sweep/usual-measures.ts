import type { Measures } from "../../scene/format/measure.ts";
import { playScene } from "../../scene/player.ts";
import { belongsTo } from "../../scene/plot/cast.ts";
import type { Path } from "../../schema/index.ts";
import { Stage } from "../measures/stage.ts";
import type { Subject } from "../subject.ts";
import { startsWith } from "../values/changes.ts";

/** How many things get columns of their own. */
const MAX_FOLLOWED = 3;

/** For a sweep that declares none: how the scene ends, and where a few things do, varied ones first. */
export function usualMeasures({ scene }: Subject, varied: readonly Path[]): Measures {
  const present = new Stage(playScene(scene))
    .group(undefined)()
    .map(({ name }) => name);
  const fixed = new Set(scene.world.bodies.map(({ name }) => name));
  const later = [...scene.script.bodyNames].filter((name) => !fixed.has(name));
  const all = [...new Set([...present, ...later])];
  const rigs = [...scene.script.rigs.keys()];
  const apart = all.filter((name) => !rigs.some((rig) => belongsTo(name, rig)));
  const isFew = apart.length <= MAX_FOLLOWED;
  const lone = [...rigs, ...apart.filter((name) => isFew || !/_\d+$|\./.test(name))];
  const isVaried = (name: string): boolean =>
    varied.some((path) => startsWith(path, scene.entryOf(name) ?? [""]));
  const followed = [...new Set([...lone.filter(isVaried), ...lone])].slice(0, MAX_FOLLOWED);
  const places = followed.flatMap((of) =>
    (["x", "y", "z"] as const).map((type) => [`${of}.${type}`, { type, of }]),
  );
  return {
    ...Object.fromEntries(places),
    moved: { type: "moved" },
    fallen: { type: "fallen" },
    farthest: { type: "travel", each: "max" },
    highest: { type: "y", each: "max", take: "max" },
    topSpeed: { type: "speed", each: "max", take: "max" },
    restTime: { type: "restTime" },
  };
}
