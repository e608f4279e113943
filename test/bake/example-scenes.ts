import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { loadScene, playScene } from "../../src/scene/index.ts";
import { readNestedPose } from "../../src/simulation/poses.ts";

export const EXAMPLES = new URL("../../examples/", import.meta.url);

const scenes = new Map();

export async function playExample(name) {
  const file = fileURLToPath(new URL(name, EXAMPLES));
  if (!scenes.has(name))
    scenes.set(name, await loadScene(await readFile(file, "utf8"), { file, read: readFile }));
  return playScene(scenes.get(name));
}

/** A body with a squash look is drawn out of its place, and only the player knows by how much. */
function drawnPose(player, name) {
  const frame = player.frame(1);
  return readNestedPose(
    frame,
    frame.objects.findIndex((object) => object.name === name),
  );
}

/** The world's own account of its bodies. */
export function posesOf(player) {
  const { covered } = player.scene.script;
  const shown = player.world.bodies.filter(({ name, sensor }) => !sensor && !covered.has(name));
  return new Map(
    shown.map(({ name, shape, look, position, rotation }) => [
      name,
      look.squash ? { shape, ...drawnPose(player, name) } : { shape, position, rotation },
    ]),
  );
}

/** At every `stride`th step. */
export function* framesOf(player, stride) {
  for (let step = 0; step <= player.duration * player.rate; step++) {
    if (step > 0) player.step();
    if (step % stride === 0) yield { step, time: step / player.rate, poses: posesOf(player) };
  }
}
