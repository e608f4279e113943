import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, parseJoint, parseJointChanges, parseWorld } from "../../src/schema/index.ts";

const shape = { type: "sphere", radius: 1 };
const bodies = [
  { name: "frame", type: "static", shape },
  { name: "door", shape },
  { name: "lift", type: "kinematic", shape },
];
const hinge = { type: "hinge", bodies: ["frame", "door"] };

test.each([
  [{ axis: [0, 0, 0] }, "axis: an axis cannot be zero."],
  [{ limits: [1, -1] }, "limits: the limits are reversed: 1 is above -1."],
  [{ limits: [1] }, "limits: must be 2 numbers, [low, high], not a list of 1."],
  [{ limits: [0, "90deg"] }, 'limits[1]: an angle in degrees, such as "90deg", belongs to scenes'],
  [{ bodies: ["door", "door"] }, 'bodies[1]: "door" cannot be joined to itself.'],
  [{ bodies: ["door", "frme"] }, 'bodies[1]: no body is named "frme". Did you mean "frame"?'],
  [
    { bodies: ["frame", "lift"] },
    'bodies: "frame" is static and "lift" is kinematic. A joint needs a dynamic body.',
  ],
  [{ bodies: ["door"] }, "bodies: must be the names of 2 bodies"],
  [{ motor: { maxForce: 1 } }, 'motor: give "speed", "target" or both.'],
  [{ motor: { target: 1, speed: -1 } }, "motor.speed: with a target"],
  [{ motor: { speed: 1, maxForce: -1 } }, "motor.maxForce: must be from 0"],
  [
    { spring: { stiffness: 1, frequency: 1 } },
    'spring: give its strength as either "stiffness" or "frequency".',
  ],
  [
    { spring: { frequency: 1, damping: 1 } },
    'spring.damping: with "frequency", give "dampingRatio".',
  ],
  [{ frames: [{}, {}], anchor: [0, 0, 0] }, 'anchor: give "anchor" or "frames", not both'],
  [{ frames: [{}, {}], axis: [1, 0, 0] }, 'axis: give "axis" or "frames", not both'],
  [{ type: "ball", swing: 4 }, "swing: must be from 0 to 3.14"],
  [{ type: "distance", anchor: [0, 0, 0] }, "anchor: a distance joint has two ends."],
  [{ type: "distance", limits: [-1, 1] }, "limits[0]: must be from 0"],
  [{ type: "wheel", axis: [0, -2, 0] }, 'axis: the axle cannot be parallel to "up".'],
  [{ type: "sixAxis", x: "fre" }, 'x: must be "locked" or "free", not "fre". Did you mean "free"?'],
  [{ type: "sixAxis", ry: { limits: [0, 1.5] } }, "ry.limits[1]: must be from -1.48"],
])("a joint with %j is refused: %s", (keys, message) => {
  expect(() => parseWorld({ bodies, joints: [{ ...hinge, ...keys }] })).toThrow(
    `joints[0].${message}`,
  );
});

test.each([
  [{ type: "uniform" }, ': give its strength as either "acceleration" or "force".'],
  [
    { type: "radial", strength: 1, falloff: "linear" },
    '.falloff: a linear falloff needs the "radius"',
  ],
  [{ type: "vortex", strength: 1, axis: [0, 0, 0] }, ".axis: an axis cannot be zero."],
  [{ type: "drag", bodies: ["dor"] }, '.bodies[0]: no body is named "dor". Did you mean "door"?'],
  [{ type: "function", force: [0, 1, 0] }, ".force: must be a function"],
])("the field %j is refused%s", (field, message) => {
  expect(() => parseWorld({ bodies, fields: [field] })).toThrow(`fields[0]${message}`);
});

test("an axis is normalised, and a hinge's limits may pass half a turn", () => {
  const joint = parseJoint({ ...hinge, axis: [0, 3, 4], limits: [-7, 20] });
  expect(joint).toMatchObject({ axis: [0, 0.6, 0.8], limits: [-7, 20], collide: false });
});

test("joints, and fields, need names of their own", () => {
  const [joint, field] = [
    { ...hinge, name: "door" },
    { type: "drag", name: "door" },
  ];
  expect(parseWorld({ bodies, joints: [joint], fields: [field] }).joints).toHaveLength(1);
  expect(() => parseWorld({ bodies, joints: [joint, joint] })).toThrow(
    'joints[1].name: joints[0] is already named "door".',
  );
  expect(() => parseWorld({ fields: [field, field] })).toThrow("fields[1].name: fields[0]");
});

test("the 33rd layer is refused where it is first named", () => {
  const layered = Array.from({ length: 31 }, (_, i) => ({ shape, layer: `layer ${i}` }));
  expect(parseWorld({ bodies: layered }).bodies).toHaveLength(31);
  expect(() =>
    parseWorld({ bodies: [...layered, { shape, ignore: ["layer 3", "more"] }] }),
  ).toThrow("bodies[31].ignore[1]: a world may have at most 32 layers");
});

test("changes keep a key that is undefined, and take only that type's keys", () => {
  expect(Object.keys(parseJointChanges("hinge", { motor: undefined }))).toEqual(["motor"]);
  expect(() => parseJointChanges("hinge", { swing: 1 })).toThrow('unknown key "swing"');
});

test("any value under any key of a joint is either taken or refused in words of ours", () => {
  const types = fc.constantFrom("fixed", "hinge", "slider", "ball", "distance", "wheel", "sixAxis");
  const keys = fc.constantFrom(
    ..."bodies frames anchors axis limits motor spring twist suspension x ry".split(" "),
  );
  fc.assert(
    fc.property(types, keys, fc.anything({ withTypedArray: true }), (type, key, value) => {
      try {
        parseJoint({ ...hinge, type, [key]: value });
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.path[0]).toBe(key);
        expect(error.reason).not.toMatch(/Invalid input|Too (big|small)/);
      }
    }),
    { seed: 3, numRuns: 3000 },
  );
});
