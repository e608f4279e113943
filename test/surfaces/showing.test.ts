import { DoubleSide, Raycaster, Vector3 } from "three";
import { expect, test, vi } from "vitest";
import { playScene } from "../../src/scene/index.ts";
import { SceneView } from "../../src/three/index.ts";
import { play } from "../worker/helpers.ts";
import { furthest, ripple } from "./helpers.ts";

const scene = {
  rules: [
    ripple({ height: "t", position: [5, 0, 0], look: { color: "red" } }),
    ripple({ name: "hill", height: "u", bands: ["green"] }),
  ],
};

test("a view draws, picks, bounds, hides, tints and frees meshes", () => {
  const view = new SceneView(scene);
  const [pond, hill] = ["pond", "hill"].map((name) => view.getObjectByName(name));
  view.update(0.05);
  view.player.step();
  view.show(view.player.frame(1));
  const height = view.player.stepCount / 60;
  view.updateMatrixWorld();
  const hitFromBelow = () =>
    new Raycaster(new Vector3(5.1, -9, 0.2), new Vector3(0, 1, 0)).intersectObject(view)[0];
  expect(view.nameOf(hitFromBelow())).toBe("pond");
  expect(hitFromBelow().point.y).toBeCloseTo(height, 6);
  expect(pond).toMatchObject({
    castShadow: true,
    receiveShadow: true,
    material: { side: DoubleSide },
  });
  expect(hill.geometry.attributes.position.version).toBe(0);
  expect(hill.material.vertexColors).toBe(true);
  expect(view.bounds().min.toArray()).toEqual([-1, 0, -1]);
  expect(view.bounds(undefined, { movingOnly: true }).min.toArray()).toEqual([
    4,
    Math.fround(height),
    -1,
  ]);

  view.highlight("pond");
  expect(pond.material.color.g).toBeGreaterThan(0);
  view.highlight(undefined);
  expect(pond.material.color.getHexString()).toBe("ff0000");
  view.hide("pond");
  expect(hitFromBelow()).toBeUndefined();
  view.reveal("pond");
  expect(hitFromBelow()).toBeDefined();

  const freed = vi.fn();
  for (const each of [pond.geometry, pond.material]) each.addEventListener("dispose", freed);
  view.dispose();
  expect(freed).toHaveBeenCalledTimes(2);
  expect(view.children).toEqual([]);
  view.update();
  expect(view.children).toHaveLength(2);
});

test("a worker sends a still mesh once, and the page blends one that moves", async () => {
  const { worker, heard } = await play(scene);
  const { meshes } = worker.frame();
  await worker.seek(1);
  expect(
    heard.map((message) => JSON.stringify(message)).filter((text) => text.includes("indices")),
  ).toHaveLength(1);
  const [, hill] = playScene(scene).frame(1).meshes;
  expect(meshes[1]).toEqual(hill);
  for (let i = 0; i < 6; i++) {
    worker.advance(0.007);
    await worker.hash();
    expect(worker.frame().meshes).toBe(meshes);
    expect(meshes[0].positions[1]).toBeCloseTo(worker.time, 6);
    expect(furthest(meshes[0].normals.subarray(0, 3), [0, 1, 0])).toBe(0);
  }
  expect(worker.time).toBeGreaterThan(1.01);
  await worker.load({});
  expect(worker.frame().meshes).toEqual([]);
});
