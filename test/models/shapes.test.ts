import { expect, test } from "vitest";
import { vec3 } from "../../src/math/index.ts";
import { loadScene, parseScene, playScene } from "../../src/scene/index.ts";
import { parse, scaleShape, shape, shapeKey } from "../../src/schema/index.ts";
import { hullOf, measureSolid } from "../../src/world/shapes/solid.ts";
import { ELL, load, measurePrimitive, primitivesOf, readerOf } from "./parts.ts";

const files = {
  "set/ell.obj": ELL,
  "set/bad.obj": "v 0 0 x",
  "set/flat.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
};
const cube = { type: "box", size: [1, 1, 1] };
const ell = { type: "model", file: "ell.obj" };
const open = (scene, read = readerOf(files)) =>
  loadScene(JSON.stringify(scene), { file: "set/s.json", read });

test("the hull of an L fills half of its notch, and is still drawn as the L at any scale", async () => {
  const hull = await load(files, { as: undefined, scale: 2 });
  expect(measureSolid(hull).volume).toBeCloseTo(3.5 * 8);
  const [primitive] = await primitivesOf(scaleShape(hull, 0.5));
  expect(measurePrimitive(primitive).volume).toBeCloseTo(3);
});

test("a decomposition leaves the notch open, has the model's own mass, and repeats exactly", async () => {
  const handlers = process.listenerCount("uncaughtException");
  const pieces = await load(files, { as: "decomposition", hulls: 4 });
  const holds = (point) =>
    pieces.children.some(({ shape }) =>
      hullOf(shape).faces.every(({ normal, offset }) => vec3.dot(normal, point) < offset),
    );
  expect(
    [
      [1.8, 0.4, 0.4],
      [0.4, 1.8, 0.4],
      [1.2, 1.2, 0.5],
    ].map(holds),
  ).toEqual([true, true, false]);
  expect(pieces.children.length).toBeLessThanOrEqual(4);
  const { volume, center } = measureSolid(scaleShape(pieces, 2));
  expect([volume, ...center]).toEqual([24, 5 / 3, 5 / 3, 1].map((x) => expect.closeTo(x, 9)));
  expect(shapeKey(await load(files, { as: "decomposition", hulls: 4 }))).toBe(shapeKey(pieces));
  expect(process.listenerCount("uncaughtException")).toBe(handlers);
});

test("a scene's model is a mesh or a hull as its body needs, and is read once for each", async () => {
  let reads = 0;
  const compound = { type: "compound", children: [{ shape: ell, rotation: { y: "90deg" } }] };
  const bodies = [
    { shape: ell },
    { shape: ell, type: "static" },
    { shape: compound, type: "kinematic" },
  ];
  const timeline = [{ time: 1, type: "add", body: { shape: ell } }];
  const scene = await open({ bodies, timeline }, (path) => (reads++, readerOf(files)(path)));
  const [moving, still, driven] = scene.world.bodies.map((body) => body.shape);
  expect([moving.type, still.type, driven.children[0].shape.type]).toEqual([
    "hull",
    "mesh",
    "mesh",
  ]);
  expect(reads).toBe(2);
});

test("a model that the timeline sets is a mesh on a static body and a hull on a dynamic one", async () => {
  const bodies = [
    { name: "wall", type: "static", shape: cube },
    { name: "crate", shape: cube, position: [9, 0, 0] },
  ];
  const timeline = bodies.map(({ name }) => ({ time: 0, type: "setBody", body: name, shape: ell }));
  const { world } = playScene(await open({ bodies, timeline }));
  expect(world.bodies.map(({ shape }) => shape.type)).toEqual(["mesh", "hull"]);
});

test("copies of a model stack by its size", async () => {
  const scene = await open({ bodies: [{ shape: ell, repeat: { type: "tower", levels: 3 } }] });
  expect(scene.world.bodies.map(({ position }) => position[1])).toEqual([0, 2, 4]);
});

test.each([
  [
    { file: "lost.obj" },
    "set/s.json:1:37  bodies[0].shape.file: set/lost.obj: cannot read it: no such file.",
  ],
  [{ file: "bad.obj" }, 'bodies[0].shape.file: set/bad.obj:1:7: "x" is not a finite number.'],
  [{ file: "flat.obj" }, "bodies[0].shape.file: the model is flat"],
  [{ file: "a.stl" }, "bodies[0].shape.file: must be the path of an .obj, .gltf or .glb file"],
  [{ as: "mesh" }, "bodies[0].shape: a mesh or a height field has no volume"],
  [{ as: "hul" }, 'Did you mean "hull"?'],
  [{ hulls: 3 }, "bodies[0].shape.hulls: only a decomposition has several"],
  [{ scale: [1, 0, 1] }, "bodies[0].shape.scale[1]: must be positive"],
])("a model with %j is refused", async (keys, message) => {
  await expect(open({ bodies: [{ shape: { ...ell, ...keys } }] })).rejects.toThrow(message);
});

test("parseScene, which reads no files, says what does", () => {
  expect(() => parseScene(JSON.stringify({ bodies: [{ shape: ell }] }))).toThrow("loadScene()");
});

test.each([
  [{ type: "cylinder", radius: 1, height: 3 }, 3 * Math.PI],
  [{ type: "cone", radius: 1, height: 3 }, Math.PI],
  [{ type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0.1, 0.1, 0.1] }, 1],
  [{ type: "mesh", positions: [1, 0, 0, 0, 2, 0, 0, 0, 3], indices: [0, 1, 2, 0, 0, 1] }, 1],
  // Seen from the origin, a level sheet is the base of a pyramid.
  [{ type: "heightfield", heights: Array(6).fill(3), columns: 3, size: [2, 4] }, 8],
  [
    {
      type: "compound",
      children: [{ shape: cube }, { shape: cube, position: [0, 4, 0], rotation: [1, 2, 3, 4] }],
    },
    2,
  ],
])("a baked $type is valid glTF that encloses its volume", async (definition, volume) => {
  const [primitive, ...others] = await primitivesOf(parse(shape, definition));
  expect(measurePrimitive(primitive).volume / volume).toBeCloseTo(1, 2);
  expect(others).toEqual([]);
});
