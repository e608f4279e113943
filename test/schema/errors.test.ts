import fc from "fast-check";
import { expect, test } from "vitest";
import { didYouMean, InputError, parseWorld } from "../../src/schema/index.ts";

const shape = { type: "sphere", radius: 1 };
const withBody = (keys) => ({ bodies: [{ shape, ...keys }] });

test.each([
  [{ postion: [0, 0, 0] }, 'postion: unknown key "postion". Did you mean "position"?'],
  [{ Mass: 1 }, 'Mass: unknown key "Mass". Did you mean "mass"?'],
  [{ color: "red" }, 'color: "color" goes inside "look", as in "look": { "color": ... }.'],
  [{ shape: { type: "sphere", raduis: 1 } }, 'shape.raduis: unknown key "raduis". Did you mean'],
  [{ shape: { type: "sphere" } }, "shape.radius: is missing."],
  [{ shape: undefined }, "shape: is missing."],
  [{ shape: { type: "spere" } }, 'shape.type: must be "sphere", "box", '],
  [{ shape: { type: "sphere", radius: 0 } }, "shape.radius: must be positive"],
  [{ shape: { type: "box", size: [1, -2, 1] } }, "shape.size[1]: must be positive"],
  [{ shape: { type: "plane" } }, "shape: a plane is endless and cannot move."],
  [{ position: [0, NaN, 0] }, "position[1]: must be a finite number, not NaN."],
  [{ position: [0, 0] }, "position: must be 3 numbers, [x, y, z], not a list of 2."],
  [{ position: [0, 0, 1e39] }, "position[2]: must be from -1e+6 to 1e+6 m, not 1e+39."],
  [{ velocity: [-Infinity, 0, 0] }, "velocity[0]: must be a finite number, not -Infinity."],
  [{ rotation: [0, 0, 0, 0] }, "rotation: a quaternion of zero length is no rotation."],
  [{ mass: "5" }, 'mass: must be a number, not "5".'],
  [{ mass: 1, density: 1 }, 'mass: give "mass" or "density", not both'],
  [{ friction: -0.1 }, "friction: must be from 0 to 1000, not -0.1."],
  [{ bullet: 1 }, "bullet: must be true or false, not 1."],
  [{ name: "" }, "name: must be text of 1 to 256 characters"],
  [{ type: "static", velocity: [1, 0, 0] }, "velocity: a static body cannot move."],
  [{ look: { color: "constructor" } }, "look.color: must be a colour"],
])("%o is refused: %s", (keys, message) => {
  expect(() => parseWorld(withBody(keys))).toThrow(`bodies[0].${message}`);
});

test.each([
  [{ timeline: [] }, "timeline"],
  [{ materials: {} }, "materials"],
  [withBody({ repeat: { type: "tower", levels: 2 } }), "bodies[0].repeat"],
  [withBody({ keyframes: [] }), "bodies[0].keyframes"],
  [withBody({ rotation: { y: "90deg" } }), "bodies[0].rotation"],
  [withBody({ rotation: { axis: [0, 1, 0], angle: 1 } }), "bodies[0].rotation"],
  [withBody({ angularVelocity: [0, "90deg", 0] }), "bodies[0].angularVelocity"],
])("a world refuses %j by naming the entry and aplomb/scene", (definition, path) => {
  expect(() => parseWorld(definition)).toThrow(`${path}: `);
  expect(() => parseWorld(definition)).toThrow('"aplomb/scene"');
});

test("a repeated name is refused with both places", () => {
  const bodies = ["a", "b", "a"].map((name) => ({ name, shape }));
  expect(() => parseWorld({ bodies })).toThrow('bodies[2].name: bodies[0] is already named "a".');
});

test("a newer format is reported as such, whatever keys it has", () => {
  expect(() => parseWorld({ cloth: [], rate: "auto", aplomb: 2 })).toThrow(
    "aplomb: format version 2 needs a newer Aplomb.",
  );
});

test("an error holds its path and its reason apart", () => {
  const fault = { path: ["bodies", 0, "mass"], reason: "must be a finite number, not NaN." };
  expect(() => parseWorld(withBody({ mass: NaN }))).toThrow(expect.objectContaining(fault));
});

test("a guess is the nearest name, and none is made from afar", () => {
  expect(didYouMean("frme", ["door", "frames", "frame"])).toBe(' Did you mean "frame"?');
  expect(didYouMean("window", ["door", "frame"])).toBe("");
  expect(didYouMean("w", ["x", "y"])).toBe("");
});

test("any value under any key is either taken or refused in words of ours", () => {
  const keys = ["name", "type", "shape", "position", "rotation", "angularVelocity", "look", "mass"];
  const anything = fc.anything({ withBigInt: true, withTypedArray: true, withNullPrototype: true });
  fc.assert(
    fc.property(fc.constantFrom(...keys), anything, (key, value) => {
      try {
        parseWorld(withBody({ [key]: value }));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.path.slice(0, 3)).toEqual(["bodies", 0, key]);
        expect(error.reason).not.toContain("Invalid input");
      }
    }),
    { seed: 3, numRuns: 2000 },
  );
});
