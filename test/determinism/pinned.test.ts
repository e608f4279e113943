// After a change that is meant to alter results: npm test -- test/determinism/pinned --update
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { play, playAll, scenes } from "./scenes.js";

test("the scenes have their pinned hashes", async () => {
  const text = `${JSON.stringify(playAll(new World(), addSoftBody), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("hashes.json");
});

test("the scenes hold every type of shape, joint and field", () => {
  const all = Object.values(scenes).map((scene) => scene());
  const typesOf = (pick) => [...new Set(all.flatMap(pick).map(({ type }) => type))].sort().join();
  expect(typesOf(({ bodies }) => bodies.map(({ shape }) => shape))).toBe(
    "box,capsule,compound,cone,cylinder,heightfield,hull,mesh,plane,sphere",
  );
  expect(typesOf(({ joints = [] }) => joints)).toBe(
    "ball,distance,fixed,hinge,sixAxis,slider,wheel",
  );
  expect(typesOf(({ fields = [] }) => fields)).toBe("drag,function,radial,uniform,vortex");
});

test.each([
  ["sleep", "sleep"],
  ["sleep", "wake"],
  ["joints", "jointBreak"],
  ["fields", "hit"],
  ["fields", "sensorExit"],
])("the scene %s has %s events, and no body fails", (name, event) => {
  const world = new World();
  const seen = new Set();
  for (const kind of [event, "unstable"]) world.on(kind, () => seen.add(kind));
  play(world, name);
  expect([...seen]).toEqual([event]);
});

test("the exact scene is not left to the iterative solver", () => {
  const [exact, iterative] = ["exact", "iterative"].map((solver) => {
    const world = new World({ ...scenes.exact(), solver });
    for (let i = 0; i < 10; i++) world.step();
    return world.transforms;
  });
  expect(exact).not.toEqual(iterative);
});
