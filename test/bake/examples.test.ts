import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { bake } from "../../src/scene/index.ts";
import { EXAMPLES, playExample, posesOf } from "./example-scenes.ts";
import { distance } from "./geometry.ts";
import { expectValid, openGlb } from "./gltf-file.ts";
import { bytesOf } from "./scripted.ts";

const names = readdirSync(EXAMPLES).filter((name) => name.endsWith(".json"));

/** Notes the poses at every `stride`th step, as the bake takes them. */
function watch(player, stride) {
  const frames = [{ time: 0, poses: posesOf(player) }];
  const step = player.step.bind(player);
  let steps = 0;
  player.step = () => {
    step();
    if (++steps % stride === 0) frames.push({ time: steps / player.rate, poses: posesOf(player) });
  };
  return frames;
}

test.each(names)("%s bakes to a valid .glb that follows the simulation", async (name) => {
  const player = await playExample(name);
  const frames = watch(player, 30);
  const glb = await openGlb(await bytesOf(bake(player, { format: "glb" })));
  expect(frames.length).toBeGreaterThan(Math.floor((player.duration * player.rate) / 30));
  for (const { time, poses } of frames) {
    const errors = [...poses].map(([body, { position }]) =>
      distance(glb.pose(body, time).position, position),
    );
    expect(Math.max(...errors)).toBeLessThan(0.001);
  }
});

test.each(names)("the start of %s bakes to a valid .gltf at 24 frames a second", async (name) => {
  const options = { format: "gltf", fps: 24, duration: 1 };
  await expectValid(await bytesOf(bake(await playExample(name), options)));
});
