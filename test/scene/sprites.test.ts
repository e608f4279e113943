import { expect, test } from "vitest";
import { loadScene, playScene } from "../../src/scene/index.ts";

async function read(path) {
  if (path !== "shots/art/Puff.PNG") throw new Error("there is no such file");
  return Uint8Array.of(137, 80, 78, 71);
}

const load = (sprite) =>
  loadScene(JSON.stringify({ particles: [{ draw: { type: "billboard", sprite } }] }), {
    file: "shots/smoke.json",
    read,
  });

test("a scene's sprite is read from beside it", async () => {
  const [{ description }] = playScene(await load("art/Puff.PNG")).frame(1).swarms;
  expect(description.drawing.sprite).toBe("data:image/png;base64,iVBORw==");
});

test.each(["lost.png", "https://example.invalid/puff"])("%s is refused at its place", (sprite) =>
  expect(load(sprite)).rejects.toThrow(
    /smoke\.json:1:\d+ +particles\[0\]\.draw\.sprite: .*cannot read it/,
  ),
);
