import fc from "fast-check";
import { zlibSync } from "fflate";
import { Euler, Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { encodeBinary } from "../../../src/formats/fbx/records/encode-binary.ts";
import { parseFbx } from "../../../src/formats/fbx/records/parse.ts";
import { group, record } from "../../../src/formats/fbx/records/record.ts";
import { InputError } from "../../../src/schema/index.ts";
import {
  array,
  AUTO,
  CLAMPED,
  CONSTANT,
  CUBIC,
  distance,
  everyFrame,
  fbxText,
  FRAME,
  mayaRig,
  open,
  placeOf,
  takeOf,
} from "./text-file.ts";

const binary = (text) => encodeBinary(parseFbx(new TextEncoder().encode(text), "rig.fbx"));
const near = (actual, expected) => expect(distance(actual, expected)).toBeLessThan(1e-4);
const RISE = {
  "Hips.T": [
    [
      [0, 0],
      [10, 10],
    ],
  ],
};
const simple = (layers, rest = {}) =>
  fbxText({ nodes: { Hips: {} }, stacks: { Take: { layers } }, ...rest });

test.for([0, 1, 2, 3, 4, 5])(
  "the whole transform chain holds in rotation order %i",
  async (order) => {
    const rig = mayaRig({ order });
    const move = (v, sign = 1) => new Matrix4().makeTranslation(...v.map((x) => sign * x));
    const turn = (v, name = "ZYX") =>
      new Matrix4().makeRotationFromEuler(new Euler(...v.map((x) => (x * Math.PI) / 180), name));
    // The formula of Autodesk's manual. three.js names an order from the other end.
    const local = (p, translation, angles) =>
      [
        ...[move(translation), move(p.RotationOffset), move(p.RotationPivot), turn(p.PreRotation)],
        turn(angles, ["ZYX", "YZX", "XZY", "ZXY", "YXZ", "XYZ"][order]),
        ...[
          turn(p.PostRotation).invert(),
          move(p.RotationPivot, -1),
          move(p.ScalingOffset),
          move(p.ScalingPivot),
        ],
        ...[new Matrix4().makeScale(...(p["Lcl Scaling"] ?? [1, 1, 1])), move(p.ScalingPivot, -1)],
      ].reduce((a, b) => a.multiply(b));
    const world = local(rig.nodes["rig:Hips"], [7, 97, -14], [21, 3, 184]).multiply(
      local(rig.nodes.Knee, [5, -40, 0], [-7, 14, 30]),
    );
    near(
      placeOf(await takeOf(fbxText(rig)), "Foot", 7),
      new Vector3(0, -40, 6).applyMatrix4(world).toArray(),
    );
  },
);

test.for([7100, 7400, 7500, 7700])("binary %i reads as its text does", async (version) => {
  const text = fbxText(mayaRig({ version }));
  expect((await takeOf(binary(text))).clip).toEqual((await takeOf(text)).clip);
});

test.for([
  [0, [10, 20, 0]],
  [1, [10, 10, 0]],
  [2, [10, 10, 0]],
])("inherit type %i passes on an uneven scale in its own way", async ([InheritType, tip]) => {
  const nodes = {
    Hips: { "Lcl Scaling": [2, 1, 1] },
    Arm: { parent: "Hips", InheritType, "Lcl Translation": [5, 0, 0], "Lcl Rotation": [0, 0, 90] },
    Hand: { parent: "Arm", InheritType, "Lcl Translation": [10, 0, 0] },
  };
  near(placeOf(await takeOf(simple([{ curves: RISE }], { nodes })), "Hand", 0), tip);
});

test("a template gives defaults, and a pre-rotation needs RotationActive", async () => {
  const nodes = {
    Hips: { PreRotation: [0, 0, 90] },
    Arm: { parent: "Hips", PreRotation: [0, 0, 90], RotationActive: 0 },
    Hand_End: { parent: "Arm" },
  };
  const template = { RotationActive: 1, "Lcl Translation": [1, 0, 0] };
  const take = await takeOf(simple([{ curves: RISE }], { nodes, template }));
  near(placeOf(take, "Hand_End", 0), [0, 2, 0]);
  expect([take.bones, take.tips]).toEqual([[0, 1], [2]]);
});

test.for([
  [
    "constant",
    [
      [0, 1, CONSTANT],
      [30, 5],
    ],
    29,
    1,
  ],
  [
    "constant next",
    [
      [0, 1, CONSTANT | 0x100],
      [30, 5],
    ],
    1,
    5,
  ],
  [
    "cubic, as t³",
    [
      [0, 0, CUBIC, 0, 3],
      [30, 1],
    ],
    15,
    1 / 8,
  ],
  // With weights of 2/3 and 1/3, halfway along the Bézier curve is 5/8 of the time.
  [
    "weighted",
    [
      [0, 0, CUBIC | 0x1000000, 0, 0, 6666 + (3333 << 16)],
      [16, 8],
    ],
    10,
    4,
  ],
  [
    "automatic",
    [
      [0, 0, AUTO],
      [10, 1, AUTO],
      [20, 4, AUTO],
      [30, 9, AUTO],
    ],
    15,
    2.25,
  ],
  [
    "clamped",
    [
      [0, 0, CLAMPED],
      [10, 8, CLAMPED],
      [20, 8, CLAMPED],
    ],
    15,
    8,
  ],
])("%s keys", async ([, keys, frame, value]) => {
  near(placeOf(await takeOf(simple([{ curves: { "Hips.T": [keys] } }])), "Hips", frame), [
    value,
    0,
    0,
  ]);
});

test("settings and spans are read, and an empty take is left out", async () => {
  const stacks = {
    "Take 001": { LocalStop: 100 * FRAME, layers: [{}] },
    "mixamo.com": { LocalStart: 2 * FRAME, LocalStop: 6 * FRAME, layers: [{ curves: RISE }] },
    Other: { layers: [{ curves: RISE }] },
  };
  const settings = { UpAxis: 2, UnitScaleFactor: 2.54, TimeMode: 3 };
  const { takes, warnings } = await open(simple([], { stacks, settings }));
  expect(takes.map(({ name, frameCount }) => [name, frameCount])).toEqual([
    ["mixamo.com", 9],
    ["Other", 21],
  ]);
  expect([takes[0].stated, takes[0].clip.fps, warnings]).toEqual([
    { metersPerUnit: 0.0254, up: "z" },
    60,
    [],
  ]);
  near(placeOf(takes[0], "Hips", 0), [2, 0, 0]);
});

test("keys on every frame overrule a stated rate that misses them", async () => {
  const curves = { "Hips.T": everyFrame(20, (frame) => [frame, 0, 0]) };
  const { takes, warnings } = await open(simple([{ curves }], { settings: { TimeMode: 11 } }));
  expect(takes[0].clip.fps).toBe(30);
  expect(warnings).toEqual([expect.stringMatching(/states 24 frames a second.* 30 of its keys/)]);
});

test.for([
  [{ Weight: 50 }, 14],
  [{ Weight: 25, BlendMode: 1 }, 9.5],
  [{ Mute: 1 }, 10],
])("a layer with %o is blended", async ([settings, x]) => {
  const layers = [{ curves: RISE }, { ...settings, curves: { "Hips.T": [[[0, 8]]] } }];
  near(placeOf(await takeOf(simple(layers)), "Hips", 10), [x, 0, 0]);
});

test("a skin has meshes that are bound, and those that hang from a bone", async () => {
  const quad = `${array("Vertices", [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0])}\n${array("PolygonVertexIndex", [0, 1, 2, -4])}`;
  const toBone = new Matrix4().makeTranslation(0, -1, 0).toArray();
  const cluster = [
    array("Indexes", [0, 1, 2, 3]),
    array("Weights", [1, 1, 1, 1]),
    array("Transform", toBone),
  ];
  const more = {
    objects: `Geometry: 10, "Geometry::", "Mesh" {${quad}}\nGeometry: 11, "Geometry::", "Mesh" {${quad}}
      Deformer: 12, "Deformer::", "Skin" {}\nDeformer: 13, "SubDeformer::", "Cluster" {${cluster.join("\n")}}`,
    links: ["10,2", "11,3", "12,11", "13,12", "1,13"].map((ends) => `C: "OO",${ends}`).join("\n"),
  };
  const nodes = {
    Hips: { "Lcl Translation": [0, 50, 0] },
    Hat: { parent: "Hips", kind: "Mesh", GeometricTranslation: [0, 0, 7] },
    Body: { kind: "Mesh" },
  };
  const skin = await (await takeOf(simple([{ curves: RISE }], { nodes, more }))).skin();
  expect([...skin.positions.slice(0, 3), ...skin.positions.slice(12, 15)]).toEqual([
    0, 50, 7, 0, 49, 0,
  ]);
  expect([skin.indices.length, Math.max(...skin.nodes), skin.weights[16]]).toEqual([12, 0, 1]);
});

test("a skin under a turned and scaled parent is where its bones rest", async () => {
  // Blender's way: the armature is turned to Y up and scaled to centimetres.
  const cluster = [
    array("Indexes", [0, 1, 2]),
    array("Weights", [1, 1, 1]),
    array("Transform", new Matrix4().makeTranslation(0, 0, -1).toArray()),
  ];
  const triangle = `${array("Vertices", [0, 0, 1, 1, 0, 1, 0, 1, 2])}\n${array("PolygonVertexIndex", [0, 1, -3])}`;
  const more = {
    objects: `Geometry: 10, "Geometry::", "Mesh" {${triangle}}
      Deformer: 12, "Deformer::", "Skin" {}\nDeformer: 13, "SubDeformer::", "Cluster" {${cluster.join("\n")}}`,
    links: ["10,3", "12,10", "13,12", "2,13"].map((ends) => `C: "OO",${ends}`).join("\n"),
  };
  const nodes = {
    Armature: { kind: "Null", "Lcl Rotation": [-90, 0, 0], "Lcl Scaling": [100, 100, 100] },
    Hips: { parent: "Armature", "Lcl Translation": [0, 0, 1] },
    Body: { parent: "Armature", kind: "Mesh" },
  };
  const { positions } = await (await takeOf(simple([{ curves: RISE }], { nodes, more }))).skin();
  [0, 100, 0, 100, 100, 0, 0, 200, -100].forEach((expected, i) =>
    expect(positions[i]).toBeCloseTo(expected, 3),
  );
});

test("line ends, indents and a byte-order mark change nothing", async () => {
  const text = fbxText(mayaRig());
  const { clip } = await takeOf(text);
  const utf16 = new Uint8Array(Buffer.from(`\uFEFF${text}`, "utf16le"));
  for (const other of [
    `\uFEFF${text.replaceAll("\n", "\r\n\r\n\t")}`,
    text.replaceAll("\n", "\r"),
    utf16,
  ]) {
    expect((await takeOf(other)).clip).toEqual(clip);
  }
});

const good = simple([{ curves: RISE }]);
const withArray = (length, bytes) =>
  encodeBinary({
    version: 7400,
    root: group("", [record("A", "d", [{ length, isDeflated: true, bytes }])]),
  });

test.for(
  [
    [good.replace("7400", "6100"), /FBX 6\.1, and only FBX 7/],
    [good.slice(0, good.indexOf("KeyVer")), /^rig\.fbx:\d+ {2}the file is cut short/],
    [binary(good).subarray(0, 900), /^rig\.fbx, byte \d+ {2}the file is cut short/],
    [good.replace("a: 0,10", "a: 0,-1.#IND"), /^rig\.fbx:\d+ {2}number 2 of KeyValueFloat is NaN/],
    [good.replace("a: 0,10", "a: 0"), /KeyValueFloat does not have the "\*2" numbers/],
    [good.replace('"OO",1,0', '"OO",1,1'), /parents of "Hips" go round in a circle/],
    [good.replace("LimbNode", "Null"), /no skeleton/],
    [simple([{}]), /no animation/],
    [
      simple([
        {
          curves: {
            "Hips.T": [
              [
                [0, 0],
                [5e6, 1],
              ],
            ],
          },
        },
      ]),
      /5,000,001 frames, and the limit/,
    ],
    ["A: {".repeat(1000), /nested over 64 deep/],
    [withArray(1e9, zlibSync(new Uint8Array(8))), /an array lacks its 1,000,000,000 numbers/],
    [withArray(4e7, new Uint8Array(4e5)), /more than the limit of 256 MiB/],
  ].map(([file, message]) => ({ file, message })),
)("refused: $message", async ({ file, message }) => {
  await expect(open(file)).rejects.toThrow(message);
});

test("a changed bit in a compressed array is found", async () => {
  const curves = { "Hips.T": everyFrame(200, (frame) => [Math.sin(frame), 0, 0]) };
  const bytes = await (await open(good)).write(await takeOf(simple([{ curves }])));
  bytes[Buffer.from(bytes).indexOf("KeyValueFloat") + 400] ^= 1;
  await expect(open(bytes)).rejects.toThrow(/compressed numbers of KeyValueFloat are damaged/);
});

test("a damaged file is read, or refused with its place", async () => {
  const text = fbxText(mayaRig());
  const files = [new TextEncoder().encode(text), binary(text)];
  const damaged = fc.asyncProperty(
    fc.constantFrom(0, 1),
    fc.nat(),
    fc.nat(255),
    fc.boolean(),
    async (which, at, byte, cuts) => {
      const bytes = files[which].slice(0, cuts ? at % files[which].length : undefined);
      if (!cuts) bytes[at % bytes.length] = byte;
      await open(bytes).catch((error) => {
        expect(error).toBeInstanceOf(InputError);
        expect(error.place).toMatch(/^rig\.fbx/);
      });
    },
  );
  await fc.assert(damaged, { seed: 6, numRuns: 300 });
});
