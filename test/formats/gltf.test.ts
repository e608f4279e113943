import { expect, test } from "vitest";
import { bake } from "../../src/scene/bake.ts";
import { cornerError, turn } from "../bake/geometry.ts";
import { expectValid, openGlb } from "../bake/gltf-file.ts";
import { bytesOf, GREY, scripted } from "../bake/scripted.ts";

const HIDDEN = Array(3).fill(Math.fround(1e-6));
const still = () => ({});
const thrown = (t) => ({
  position: [t, 5 * t - 4.905 * t * t, 0],
  rotation: turn([1, t, 0], 9 * t),
});
const fileOf = (actors, options) => bytesOf(bake(scripted(actors), { format: "glb", ...options }));
const glbOf = async (actors, options) => openGlb(await fileOf(actors, options));

test.each([24, 29.97, 60, 240])("a file at %d frames a second is within 1 mm", async (fps) => {
  const glb = await glbOf([{ name: "crate", at: thrown }], { fps, duration: 3 });
  for (let frame = 0; frame <= 3 * fps; frame++) {
    const time = frame / fps;
    expect(cornerError([1, 1, 1], glb.pose("crate", time), thrown(time))).toBeLessThan(0.001);
  }
});

test("a .gltf holds the same buffer as the .glb, inside itself", async () => {
  const actors = [{ name: 'a "quoted" \\ ☃', at: thrown }];
  const options = { duration: 60, tolerance: 1e-6 };
  const text = await fileOf(actors, { ...options, format: "gltf" });
  await expectValid(text);
  const { buffers, nodes } = JSON.parse(new TextDecoder().decode(text));
  const buffer = Buffer.from(buffers[0].uri.split(",")[1], "base64");
  expect(nodes[0].name).toBe(actors[0].name);
  expect(buffer.length).toBeGreaterThan(100_000);
  expect(buffer.equals((await fileOf(actors, options)).subarray(-buffer.length))).toBe(true);
});

test("equal shapes share a mesh, and their vertices even when their looks differ", async () => {
  const ball = (name, radius, look) => ({
    name,
    shape: { type: "sphere", radius },
    look,
    at: still,
  });
  const red = { ...GREY, color: "#ff0000" };
  const glb = await glbOf([
    ball("a", 1, { ...GREY }),
    ball("b", 1, { ...GREY }),
    ball("red", 1, red),
    ball("big", 2, red),
  ]);
  const vertices = (name) => glb.node(name).getMesh().listPrimitives()[0].getAttribute("POSITION");
  expect(glb.node("a").getMesh()).toBe(glb.node("b").getMesh());
  expect(vertices("red")).toBe(vertices("a"));
  expect(vertices("big").getMax([])).toEqual([2, 2, 2]);
  expect([glb.root.listMeshes().length, glb.root.listMaterials().length]).toEqual([3, 2]);
});

test("a look becomes a material in linear colour", async () => {
  const look = { color: "#ff8000", roughness: 0.25, metalness: 1 };
  const [material] = (await glbOf([{ name: "a", look, at: still }])).root.listMaterials();
  const green = ((128 / 255 + 0.055) / 1.055) ** 2.4;
  expect(material.getBaseColorFactor()).toEqual([1, green, 0, 1].map((x) => expect.closeTo(x, 6)));
  expect([material.getRoughnessFactor(), material.getMetallicFactor()]).toEqual([0.25, 1]);
});

const isOut = (t) => (t > 0.095 && t < 0.295) || (t > 0.595 && t < 0.695);

test("an absent object has a stepped scale of 1e-6, changing on the very frame", async () => {
  const glb = await glbOf([{ name: "ghost", at: (t) => isOut(t) && thrown(t) }]);
  expect(glb.track("ghost", "scale").stepped).toBe(true);
  expect(glb.node("ghost").getScale()).toEqual([1e-6, 1e-6, 1e-6]);
  for (let frame = 0; frame <= 60; frame++) {
    const [time, pose] = [frame / 60, glb.pose("ghost", frame / 60)];
    if (isOut(time)) expect(cornerError([1, 1, 1], pose, thrown(time))).toBeLessThan(0.001);
    else expect(pose.scale).toEqual(HIDDEN);
  }
});

test("an object does not set off for its next entrance before it has left", async () => {
  const at = (t) => (t < 0.49 ? {} : t > 0.51 && { position: [100, 0, 0] });
  expect((await glbOf([{ name: "a", at }])).pose("a", 0.499).position).toEqual([0, 0, 0]);
});

test("an object whose scale changes can be absent too", async () => {
  const swelling = (t) => ({ scale: [1, 1 + t * t, 1] });
  const glb = await glbOf([{ name: "a", at: (t) => isOut(t) && swelling(t) }]);
  for (let frame = 0; frame <= 60; frame++) {
    const [time, pose] = [frame / 60, glb.pose("a", frame / 60)];
    if (isOut(time)) expect(cornerError([1, 1, 1], pose, swelling(time))).toBeLessThan(0.001);
    else expect(pose.scale).toEqual(HIDDEN);
  }
  expect(glb.pose("a", 0.099).scale).toEqual(HIDDEN);
});

test("a name that changes shape keeps its node, with a child for each shape", async () => {
  const ball = { type: "sphere", radius: 1 };
  const glb = await glbOf([
    { name: "a", at: (t) => ({ position: [t, 0, 0], ...(t > 0.49 && { shape: ball }) }) },
    { name: "a (1)", at: still },
  ]);
  const children = glb.node("a").listChildren();
  expect(children.map((child) => [child.getName(), child.getMesh().getName()])).toEqual([
    ["a (2)", "box"],
    ["a (3)", "sphere"],
  ]);
  const scales = (time) => children.map((child) => glb.pose(child.getName(), time).scale);
  expect(scales(0.49)).toEqual([[1, 1, 1], HIDDEN]);
  expect(scales(0.5)).toEqual([HIDDEN, [1, 1, 1]]);
  expect(glb.pose("a", 0.75).position).toEqual([0.75, 0, 0]);
});

test.each([
  ["comes to rest early", (t) => ({ position: [Math.min(t, 0.5), 0, 0] })],
  ["leaves early", (t) => t < 0.5 && {}],
  ["never moves", still],
])("the animation lasts the whole bake when its one object %s", async (_, at) => {
  expect((await glbOf([{ name: "a", at }], { duration: 4 })).duration).toBe(4);
});

test.each(["glb", "gltf"])("a .%s with no objects or with one frame is valid", async (format) => {
  await expectValid(await fileOf([], { format }));
  await expectValid(await fileOf([{ name: "a", at: thrown }], { format, duration: 0 }));
});
