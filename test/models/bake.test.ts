import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { vec3 } from "../../src/math/index.ts";
import { bake, playScene } from "../../src/scene/index.ts";
import { playExample } from "../bake/example-scenes.ts";
import { openGlb } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";
import { workspace } from "../cli/command.ts";
import { ELL, load, measurePrimitive } from "./parts.ts";

const baked = async (player) => openGlb(await bytesOf(bake(player, { format: "glb" })));
const volumeAt = (node) => measurePrimitive(node.getMesh().listPrimitives()[0]).volume;

test("a model that a program rescales during a bake is shown at each size in turn", async () => {
  const shape = await load({ "ell.obj": ELL }, { as: "hull" });
  const player = playScene({ duration: 1, bodies: [{ name: "ell", shape }] });
  player.world.on(
    "afterStep",
    () => player.stepCount === 30 && player.world.body("ell").rescale(2),
  );
  const glb = await baked(player);
  const guises = ["ell (1)", "ell (2)"];
  expect(guises.map((name) => volumeAt(glb.node(name)))).toEqual(
    [3, 24].map((v) => expect.closeTo(v)),
  );
  const shown = (time) => guises.map((name) => glb.pose(name, time).scale[0] === 1);
  expect([shown(0.49), shown(0.51)]).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("equal shapes share one mesh, and a sensor is not drawn", async () => {
  const rock = () => ({ type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] });
  const bodies = [
    { name: "gate", type: "static", sensor: true, shape: { type: "sphere", radius: 1 } },
    { name: "a", shape: rock(), position: [3, 0, 0] },
    { name: "b", shape: rock(), position: [6, 0, 0] },
  ];
  const { root, pose } = await baked(playScene({ duration: 0, bodies }));
  expect(root.listNodes().map((node) => node.getName())).toEqual(["a", "b"]);
  expect(root.listMeshes()).toHaveLength(1);
  expect(pose("b", 0).position).toEqual([6, 0, 0]);
});

test("models with one hull but different triangles are each drawn as themselves", async () => {
  const filled = ELL.replace("v 1 1 0", "v 1.25 1.25 0").replace("v 1 1 1", "v 1.25 1.25 1");
  const shapes = await Promise.all(
    [ELL, filled].map((text) => load({ "m.obj": text }, { as: "hull" })),
  );
  const bodies = shapes.map((shape, i) => ({ shape, position: [5 * i, 0, 0] }));
  const { root } = await baked(playScene({ duration: 0, bodies }));
  expect(root.listNodes().map(volumeAt)).toEqual([3, 3.25].map((v) => expect.closeTo(v)));
});

test("in the example, the marbles stay in the bowl and the ball ends on the mug's floor", async () => {
  const player = await playExample("shapes.json");
  const { world } = player;
  while (world.time < player.duration) player.step();
  const from = (name, body) => vec3.subtract(body.position, world.body(name).position);
  for (const marble of world.bodies.filter(({ name }) => name.startsWith("marble"))) {
    const [x, y, z] = from("bowl", marble);
    expect([Math.hypot(x, z) < 1.1, y > 0.18]).toEqual([true, true]);
  }
  const [x, y, z] = from("mug", world.body("ball"));
  expect(Math.hypot(x, z)).toBeLessThan(0.33 - 0.17);
  expect(y).toBeGreaterThan(0.09 + 0.17);
  expect(y).toBeLessThan(0.45);
});

test("the command finds a model beside its scene, and will not write over it", async () => {
  const here = workspace();
  const scene = (file) =>
    JSON.stringify({ duration: 0, bodies: [{ shape: { type: "model", file } }] });
  writeFileSync(here.path("ell.obj"), ELL);
  writeFileSync(here.path("first.json"), scene("ell.obj"));
  writeFileSync(here.path("second.json"), scene("ell.glb"));
  expect((await here.aplomb("bake", here.path("first.json"), "-o", "ell.glb")).status).toBe(0);
  const before = readFileSync(here.path("ell.glb"));
  const { status, stderr } = await here.aplomb("bake", "second.json", "-o", "ell.glb");
  expect([status, stderr]).toEqual([2, expect.stringContaining("would replace this model")]);
  expect(readFileSync(here.path("ell.glb"))).toEqual(before);
});
