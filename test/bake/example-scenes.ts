import { readFileSync } from "node:fs";
import { parseScene, playScene } from "../../src/scene/index.ts";

export const EXAMPLES = new URL("../../examples/", import.meta.url);

export function playExample(file) {
  return playScene(parseScene(readFileSync(new URL(file, EXAMPLES), "utf8"), { file }));
}

/** The world's own account of its bodies, at every `stride`th step. */
export function* framesOf(player, stride) {
  for (let step = 0; step <= player.duration * player.rate; step++) {
    if (step > 0) player.step();
    if (step % stride !== 0) continue;
    const poses = new Map(
      player.world.bodies.map(({ name, shape, position, rotation }) => [
        name,
        { shape, position, rotation },
      ]),
    );
    yield { step, time: step / player.rate, poses };
  }
}
