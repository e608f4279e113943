import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { bake } from "../../src/scene/index.ts";
import { EXAMPLES, framesOf, playExample } from "./example-scenes.ts";
import { distance } from "./geometry.ts";
import { expectValid, openGlb } from "./gltf-file.ts";
import { bytesOf } from "./scripted.ts";

const names = readdirSync(EXAMPLES).filter((name) => name.endsWith(".json"));

test.each(names)("%s bakes to a valid .glb that follows the simulation", async (name) => {
  const glb = await openGlb(await bytesOf(bake(await playExample(name), { format: "glb" })));
  for (const { time, poses } of framesOf(await playExample(name), 30)) {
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
