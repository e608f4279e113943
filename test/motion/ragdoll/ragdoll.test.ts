import { expect, test } from "vitest";
import { jump, toBvh } from "../../../build/character/index.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { quat, vec3 } from "../../../src/math/index.ts";
import { measureBody, remeasure, rotationAt, vectorAt } from "../../../src/motion/body/index.ts";
import { ragdollFrom } from "../../../src/motion/index.ts";
import { makeRig } from "../body/rigs.ts";
import { workspace } from "../../cli/command.ts";

const near = (actual, expected, limit) =>
  expect(vec3.distance(actual, expected)).toBeLessThan(limit);
const at = (body, node, frame) => vectorAt(body.world(node).positions, frame);

async function drop(take, options) {
  const [before, result] = [await measureBody(take), await ragdollFrom(take, options)];
  return { before, after: remeasure(before, result.take), ...result };
}

const flip = jump({ somersaults: 1, rise: 0.6, distance: 1, fps: 60 });
const midAir = flip.flights[0].startFrame + 12;

test("in the air it keeps its path and its spin, and no joint jumps", async () => {
  const { before, after, take } = await drop(flip.take, { frame: midAir, duration: 0.3 });
  expect(take.frameCount).toBe(midAir + 19);
  const later = midAir + 12;
  const [start, velocity] = [before.centerOfMass, before.velocity].map((of) =>
    vectorAt(of, midAir),
  );
  const thrown = vec3.addScaled(
    vec3.addScaled(start, velocity, 0.2),
    vec3.Y,
    (-9.81 * 0.2 ** 2) / 2,
  );
  near(vectorAt(after.centerOfMass, later), thrown, 0.005);
  const spin = vectorAt(before.angularMomentum, midAir);
  near(vectorAt(after.angularMomentum, later), spin, 0.08 * vec3.length(spin));
  for (const node of Object.values(before.roles)) {
    expect(at(after, node, midAir)).toEqual(at(before, node, midAir));
    near(at(after, node, midAir + 1), at(before, node, midAir + 1), 0.015);
  }
  for (const { rotation } of take.changes.values())
    expect(rotation.indexOf(1)).toBeGreaterThan(midAir);
});

test("a blow changes its velocity by the impulse over its mass", async () => {
  const { before, after } = await drop(flip.take, {
    frame: midAir,
    duration: 0.3,
    mass: 80,
    blow: [40, 0, 0],
    blowAt: "hips",
  });
  expect(after.velocity[3 * (midAir + 9)] - before.velocity[3 * midAir]).toBeCloseTo(0.5, 1);
});

test.each([
  {
    naming: "rigify",
    twists: "between",
    scale: 100,
    turn: quat.fromAxisAngle(vec3.X, Math.PI / 2),
  },
  { named: false, moving: false, armDrop: 0.8 },
])(
  "it comes to rest on the floor with its bones whole and its knees the right way: %j",
  async (options) => {
    const { take, expected, root } = makeRig(options);
    const {
      after,
      settled,
      take: fallen,
    } = await drop(take, { frame: 3, floor: 0, blow: [5, 5, 5] });
    const last = after.frameCount - 1;
    expect(settled).toBe(true);
    expect(after.centerOfMass[3 * last + 1]).toBeLessThan(0.3);
    expect(
      [...fallen.changes].filter(([, { position }]) => position).map(([node]) => node),
    ).toEqual([expected.hips]);
    expect(at(after, root, last)).toEqual(at(after, root, 3));
    for (let frame = 3; frame <= last; frame++) {
      for (const node of Object.values(expected))
        expect(at(after, node, frame)[1]).toBeGreaterThan(-0.02);
      for (const { hip, knee, ankle } of after.legs) {
        const shank = vec3.subtract(at(after, ankle, frame), at(after, knee, frame));
        const [across, , ahead] = quat.rotate(
          quat.conjugate(rotationAt(after.world(hip).rotations, frame)),
          shank,
        );
        expect(ahead).toBeLessThan(0.02);
        expect(Math.abs(across)).toBeLessThan(0.02);
      }
    }
  },
);

test("with all its strength it stays standing", async () => {
  const { before, after } = await drop(makeRig({ moving: false }).take, {
    frame: 0,
    strength: 1,
    duration: 0.5,
  });
  near(vectorAt(after.centerOfMass, 12), vectorAt(before.centerOfMass, 0), 0.03);
});

test("a creature falls too", async () => {
  const { after } = await drop(makeRig().take, {
    frame: 3,
    duration: 2,
    floor: 0,
    boneMap: { skeleton: "creature" },
  });
  expect(after.centerOfMass.at(-2)).toBeGreaterThan(0);
  expect(after.centerOfMass.at(-2)).toBeLessThan(0.5);
});

test.each([
  [{ frame: 24 }, /frame: there is no frame 24. The last is 23/],
  [{}, /frame: /],
  [{ frame: 1, blow: [1, 0, 0], blowAt: "haed" }, /blowAt: no bone .* Did you mean "Head"/],
  [{ frame: 1, blow: [1e5, 0, 0] }, /blow: it would throw/],
])("%j is refused", async (options, message) => {
  await expect(ragdollFrom(makeRig().take, options)).rejects.toThrow(message);
});

test("the command writes the fall, and leaves its input alone", async () => {
  const { aplomb, read, list } = workspace({ "flip.bvh": await toBvh(flip.take) });
  const [done, refused] = await Promise.all([
    aplomb(
      "ragdoll",
      "flip.bvh",
      "-o",
      "fall.bvh",
      "--frame",
      "20",
      "--duration",
      "0.5",
      "--blow",
      "-20,0,0",
    ),
    aplomb("ragdoll", "flip.bvh", "-o", "flip.bvh", "--frame", "20"),
  ]);
  expect([done.status, refused.status, list()]).toEqual([0, 2, ["fall.bvh", "flip.bvh"]]);
  expect(done.stdout).toContain("Frames 21-50 fall for 0.50 s");
  expect((await readAnimation(read("fall.bvh"), { file: "fall.bvh" })).takes[0].frameCount).toBe(
    51,
  );
});
