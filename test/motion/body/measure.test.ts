import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { jump } from "../../../build/character/index.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { quat, vec3 } from "../../../src/math/index.ts";
import { measureBody, vectorAt, worldToLocal } from "../../../src/motion/body/index.ts";
import { makeRig, withNodes } from "./rigs.ts";

const near = (actual, expected, limit) =>
  expect(vec3.distance(actual, expected)).toBeLessThan(limit);

test.each([
  [1, undefined, 1],
  [100, undefined, 0.01],
  [1000, undefined, 0.001],
  [1 / 0.0254, undefined, 0.0254],
  [1 / 0.056444, 1, 0.056444],
  [100, 1, 0.01],
  [0.6, 1, 1],
])(
  "a body scaled by %f whose file states a unit of %s has a unit of %f",
  async (scale, metersPerUnit, unit) => {
    const body = await measureBody(makeRig({ scale, stated: { metersPerUnit } }).take);
    expect(body.space.scale).toBe(unit);
  },
);

test("a body in no usual unit is scaled to an adult, unless options say otherwise", async () => {
  const { take } = makeRig({ scale: 5 });
  const body = await measureBody(take);
  expect(body.space.scale * 5).toBeCloseTo(1, 1);
  expect(body.assumed.metersPerUnit.reason).toMatch(/no usual unit fits/);
  expect((await measureBody(take, { height: 3.5 })).space.scale).toBeCloseTo(0.4, 2);
  expect((await measureBody(take, { unit: "FT" })).space.scale).toBe(0.3048);
  await expect(measureBody(take, { unit: "m", height: 2 })).rejects.toThrow(/Keep one/);
});

test("a skeleton too large for any unit is refused", async () => {
  await expect(measureBody(makeRig({ scale: 1e11 }).take)).rejects.toThrow(/e\+11 units tall/);
});

test("up is the axis that the body stands along, but a body may lie on the floor", async () => {
  const zUp = quat.fromAxisAngle(vec3.X, Math.PI / 2);
  const upright = await measureBody(makeRig().take);
  for (const stated of [{}, { up: "y" }]) {
    const body = await measureBody(makeRig({ turn: zUp, stated }).take);
    expect(body.assumed.up.value).toBe("z");
    near(vectorAt(body.centerOfMass, 7), vectorAt(upright.centerOfMass, 7), 1e-9);
  }
  const { take, expected } = makeRig({ moving: false });
  const held = (values) => ({ values: Float64Array.from(Array(24).fill(values).flat()) });
  const tilted = (position, rotation) =>
    withNodes(take, (_, i) =>
      i === expected.hips ? { tracks: { position: held(position), rotation: held(rotation) } } : {},
    );
  expect((await measureBody(tilted([0, 0, 0.96], zUp))).assumed.up.value).toBe("z");
  expect((await measureBody(tilted([0, 0.1, 0], quat.conjugate(zUp)))).assumed.up.value).toBe("y");
});

test("a jump's centre falls at g, and a somersault's angular momentum holds", async () => {
  const [plain, flip] = await Promise.all(
    [0, 1].map(async (somersaults) => {
      const { take, flights } = jump({ somersaults, rise: 0.6, fps: 60 });
      const frames = [flights[0].startFrame + 4, flights[0].endFrame - 4];
      return { ...(await measureBody(take)), frames };
    }),
  );
  for (const frame of plain.frames) near(vectorAt(plain.acceleration, frame), [0, -9.81, 0], 0.2);
  const [first, last] = flip.frames.map((frame) => vectorAt(flip.angularMomentum, frame));
  near(first, last, 0.05 * vec3.length(first));
});

test("a rigid body's angular momentum is its inertia times its spin", async () => {
  const { take, expected } = makeRig({ moving: false });
  const spin = [0.3, 0.5, -0.2];
  const values = Float64Array.from(
    { length: 96 },
    (_, i) => quat.fromRotationVector(vec3.scale(spin, (i >> 2) / 24))[i % 4],
  );
  const body = await measureBody(
    withNodes(take, (_, i) => (i === expected.hips ? { tracks: { rotation: { values } } } : {})),
  );
  const [xx, yy, zz, xy, xz, yz] = body.inertia.subarray(60, 66);
  const rows = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ];
  near(
    vectorAt(body.angularMomentum, 10),
    rows.map((row) => vec3.dot(row, spin)),
    1e-4,
  );
});

test("a prop draws the centre towards it by its share of the mass", async () => {
  const { take, expected } = makeRig({ naming: "unreal", scale: 100 });
  const bare = await measureBody(take);
  const laden = await measureBody(take, {
    mass: 60,
    props: [{ bone: "leftHand", mass: 20, offset: [0.5, 0, 0] }],
  });
  const prop = vec3.add(vectorAt(bare.world(expected.leftHand).positions, 0), [0.5, 0, 0]);
  near(
    vectorAt(laden.centerOfMass, 0),
    vec3.lerp(vectorAt(bare.centerOfMass, 0), prop, 0.25),
    1e-9,
  );
  expect(laden.mass).toBe(80);
  expect(
    (await measureBody(take, { sex: "female" })).parts.find(({ name }) => name === "leftThigh")
      .share,
  ).toBeCloseTo(0.1478, 4);
});

test("positions hold under an uneven scale, both ways", async () => {
  const { take, expected } = makeRig();
  const squashed = withNodes(take, ({ rest }, i) =>
    i === 0 ? { rest: { ...rest, scale: [1.2, 1, 0.5] } } : {},
  );
  const [plain, body] = await Promise.all(
    [take, squashed].map((one) => measureBody(one, { unit: 1 })),
  );
  const [x, y, z] = vectorAt(plain.world(expected.leftFoot).positions, 9);
  near(vectorAt(body.world(expected.leftFoot).positions, 9), [1.2 * x, y, 0.5 * z], 1e-12);
  near(worldToLocal(body, expected.leftFoot, 9, [1.2 * x, y, 0.5 * z]), [0, -0.43, 0], 1e-12);
});

test("a creature weighs what its mesh encloses, or else takes its masses from its bones", async () => {
  const node = (parent, position) => ({
    name: "",
    parent,
    rest: { position, rotation: quat.IDENTITY, scale: [1, 1, 1] },
    tracks: {},
  });
  const nodes = [node(undefined, [0, 0, 0]), node(0, [1, 0, 0]), node(1, [1, 0, 0])];
  const take = {
    name: "",
    clip: { duration: 0, fps: 30, nodes },
    frameCount: 1,
    bones: [0, 1],
    tips: [2],
    stated: { metersPerUnit: 1 },
  };
  const corners = ([x, side]) =>
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) =>
      [i & 1, (i >> 1) & 1, i >> 2].map((bit, axis) => (bit - 0.5) * side + (axis ? 0 : x)),
    );
  const faces = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
  const skin = {
    positions: Float32Array.from(
      [
        [0, 1],
        [2, 0.5],
      ].flatMap(corners),
    ),
    indices: Uint32Array.from([...faces, ...faces.map((corner) => corner + 8)]),
    nodes: Uint32Array.from({ length: 64 }, (_, i) => i >> 5),
    weights: Float32Array.from({ length: 64 }, (_, i) => Number(i % 4 === 0)),
  };
  const body = await measureBody({ ...take, skin: async () => skin });
  expect(body.mass / 1125).toBeCloseTo(1, 1);
  near(vectorAt(body.centerOfMass, 0), [2 / 9, 0, 0], 0.03);
  expect((await measureBody(take)).assumed.masses.value).toBe("bones");
  await expect(measureBody({ ...take, bones: [] })).rejects.toThrow(/no skeleton/);
});

const folder = process.env.APLOMB_CLIPS;
const open = async (file) =>
  (await readAnimation(readFileSync(`${folder}/${file}`), { file })).takes[0];

test("captured clips have their reference units, joints and gravities, named or not", async ({
  skip,
}) => {
  skip(!folder, "APLOMB_CLIPS names no folder of clips");
  const { clips } = JSON.parse(readFileSync(`${folder}/reference.json`, "utf8"));
  for (const [file, { metresPerUnit, positions, flights }] of Object.entries(clips)) {
    const take = await open(file);
    const body = await measureBody(withNodes(take, () => ({ name: "" })));
    expect([body.space.scale, body.assumed.up.value, body.firstFrame > 0]).toEqual([
      metresPerUnit,
      "y",
      true,
    ]);
    for (const { frame, ...joints } of positions) {
      for (const [role, place] of Object.entries(joints)) {
        near(
          vectorAt(body.world(body.roles[role]).positions, frame),
          vec3.scale(place, metresPerUnit),
          1e-3,
        );
      }
    }
    for (const { start, end, gravity } of flights.filter(({ quality }) => quality === "clean")) {
      const times = Array.from(
        { length: end - start + 1 },
        (_, i) => (i - (end - start) / 2) / body.fps,
      );
      const mean = times.reduce((sum, t) => sum + t * t, 0) / times.length;
      const weighted = (of) => times.reduce((sum, t, i) => sum + (t * t - mean) * of(t, i), 0);
      const fitted =
        (-2 * weighted((_, i) => body.centerOfMass[3 * (start + i) + 1])) / weighted((t) => t * t);
      expect(Math.abs(fitted / gravity - 1)).toBeLessThan(0.01);
    }
  }
}, 30_000);

test("a robot's loose feet, an unnamed man and a fox are each recognised", async ({ skip }) => {
  skip(!folder, "APLOMB_CLIPS names no folder of clips");
  const files = ["RobotExpressive.glb", "CesiumMan.glb", "Fox.glb"];
  const [robot, man, fox] = await Promise.all(
    files.map(async (file) => measureBody(await open(file))),
  );
  const names = ({ take }, nodes) => nodes.map((node) => take.clip.nodes[node].name);
  expect(names(robot, [robot.root, ...robot.outside])).toEqual(["Body", "Foot.L", "Foot.R"]);
  expect(Object.keys(man.roles)).toHaveLength(19);
  expect(fox.assumed.masses.value).toBe("mesh");
  expect(
    names(
      fox,
      fox.legs.map(({ hip }) => hip),
    ).sort(),
  ).toEqual(["b_LeftLeg01_015", "b_LeftUpperArm_09", "b_RightLeg01_019", "b_RightUpperArm_06"]);
});
