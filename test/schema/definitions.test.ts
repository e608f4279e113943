import { Color } from "three";
import { expect, test } from "vitest";
import { parseBody, parseWorld } from "../../src/schema/index.ts";

const shape = { type: "sphere", radius: 1 };

test("an empty world has the documented defaults", () => {
  expect(parseWorld()).toMatchObject({
    gravity: [0, -9.81, 0],
    rate: 60,
    duration: 5,
    sleep: true,
    solver: "iterative",
    bodies: [],
    joints: [],
  });
});

test("a body with only a shape has the documented defaults", () => {
  expect(parseBody({ shape })).toMatchObject({
    type: "dynamic",
    position: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    velocity: [0, 0, 0],
    angularVelocity: [0, 0, 0],
    density: 1000,
    friction: 0.5,
    restitution: 0,
    linearDamping: 0,
    angularDamping: 0,
    bullet: false,
  });
});

test("a body's own keys win over its material's, one by one", () => {
  const body = parseBody({ shape, material: "steel", friction: 0, look: { color: "red" } });
  expect(body).toMatchObject({ density: 7850, friction: 0 });
  expect(body.look).toMatchObject({ color: "#ff0000", metalness: 1 });
});

test("a mass may go with a material", () => {
  expect(parseBody({ shape, material: "wood", mass: 3 }).mass).toBe(3);
});

test("every colour name of CSS is the colour that three.js has", () => {
  const names = Object.keys(Color.NAMES);
  expect(names).toHaveLength(148);
  expect(names.map((color) => parseBody({ shape, look: { color } }).look.color)).toEqual(
    names.map((name) => `#${new Color(name).getHexString()}`),
  );
});

test.each(["#FFA500", "#ffa500", "orange", "Orange"])("%s is one colour", (color) => {
  expect(parseBody({ shape, look: { color } }).look.color).toBe("#ffa500");
});

test("a short colour doubles its digits", () => {
  expect(parseBody({ shape, look: { color: "#F80" } }).look.color).toBe("#ff8800");
});

test("a rotation is normalised", () => {
  expect(parseBody({ shape, rotation: [0, 3, 0, 4] }).rotation).toEqual([0, 0.6, 0, 0.8]);
});

test("typed arrays count as vectors", () => {
  const position = new Float32Array([9, 1, 2, 3]).subarray(1);
  expect(parseBody({ shape, position }).position).toEqual([1, 2, 3]);
});

test("a result shares no list with its input or with another result", () => {
  const definition = { shape: { type: "box", size: [1, 1, 1] }, position: [1, 2, 3] };
  const body = parseBody(definition);
  body.position[0] = body.shape.size[0] = body.velocity[0] = 7;
  expect(parseBody(definition)).toMatchObject({ position: [1, 2, 3], velocity: [0, 0, 0] });
  expect(definition.shape.size).toEqual([1, 1, 1]);
});
