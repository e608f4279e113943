import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { parseBody, parseWorld } from "../../src/schema/index.ts";
import { box, expand, near, sphere } from "./parts.ts";

const shape = sphere();

test.each([
  [{ y: "90deg" }],
  [{ y: " 90 DEG" }],
  [{ y: "90°" }],
  [{ y: Math.PI / 2 }],
  [{ axis: [0, -2, 0], angle: "-90deg" }],
  [[0, 1, 0, 1]],
  [new Float32Array([0, 1, 0, 1])],
])("%j is a quarter turn about Y", (rotation) => {
  expect(expand({ shape, rotation })[0].rotation).toEqual(near([0, Math.SQRT1_2, 0, Math.SQRT1_2]));
});

test("a spin may be in degrees per second", () => {
  const [body] = expand({ shape, angularVelocity: [1, "180deg", 0] });
  expect(body.angularVelocity).toEqual([1, Math.PI, 0]);
});

test.each([
  [{ y: "90" }, 'rotation.y: must be a number of radians, or degrees such as "90deg", not "90".'],
  [{ yaw: 1 }, 'rotation.yaw: unknown key "yaw".'],
  [{ axis: [0, 0, 0], angle: 1 }, "rotation.axis: an axis cannot be zero."],
  [{ axis: [0, 1, 0] }, 'rotation: give both "axis" and "angle"'],
  [{ axis: [0, 1, 0], angle: 1, x: 0 }, 'rotation: give both "axis" and "angle"'],
  [[0, 90, 0], 'rotation: must be [x, y, z, w], { "y": "90deg" } or'],
  ["90deg", 'rotation: must be [x, y, z, w], { "y": "90deg" } or'],
  [[0, 0, 0, 0], "rotation: a quaternion of zero length"],
])("the rotation %j is refused", (rotation, message) => {
  expect(() => expand({ shape, rotation })).toThrow(`bodies[0].${message}`);
});

test("a plain body means the same in a scene as in a world", () => {
  const body = { name: "a", shape, material: "ice", position: [1, 2, 3], bullet: true };
  expect(parseWorld(new Scene({ bodies: [body] }).world).bodies).toEqual([parseBody(body)]);
});

test("a scene's material builds on a base, and a body's keys on that", () => {
  const materials = { greased: { base: "steel", friction: 0.05, look: { color: "#111" } } };
  const bodies = [{ shape, material: "greased", look: { roughness: 0 } }];
  expect(new Scene({ materials, bodies }).world.bodies[0]).toMatchObject({
    density: 7850,
    friction: 0.05,
    look: { color: "#111111", roughness: 0, metalness: 1 },
  });
});

test("a scene's material with a built-in name adjusts it, for that scene alone", () => {
  const bodies = [{ shape, material: "ice" }];
  const [adjusted] = new Scene({ materials: { ice: { friction: 0 } }, bodies }).world.bodies;
  expect(adjusted).toMatchObject({ density: 917, friction: 0 });
  expect(expand(...bodies)[0].friction).toBeGreaterThan(0);
});

test("an unknown material is refused, with the scene's own among the guesses", () => {
  const scene = { materials: { velvet: {} }, bodies: [{ shape, material: "velvt" }] };
  expect(() => new Scene(scene)).toThrow(
    'bodies[0].material: no material is named "velvt". Did you mean "velvet"?',
  );
});

test("generated names never take one that the user chose, even further down", () => {
  const pair = { type: "tower", levels: 2 };
  const bodies = expand(
    { shape, repeat: pair },
    { shape: box() },
    { shape, name: "sphere_1" },
    { shape, name: "box", repeat: pair },
  );
  const names = ["sphere_0", "sphere_2", "box__0", "sphere_1", "box_0", "box_1"];
  expect(bodies.map(({ name }) => name)).toEqual(names);
});

test("a name that a copy already has is refused", () => {
  const tower = { name: "a", shape, repeat: { type: "tower", levels: 2 } };
  expect(() => expand(tower, { name: "a_1", shape })).toThrow(
    'bodies[1].name: bodies[0] already uses the name "a_1".',
  );
});
