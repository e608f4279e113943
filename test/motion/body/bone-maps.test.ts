import fc from "fast-check";
import { expect, test } from "vitest";
import { quat } from "../../../src/math/index.ts";
import { measureBody, printBoneMap, parseBoneMap } from "../../../src/motion/body/index.ts";
import { makeRig, NAMINGS, withNodes } from "./rigs.ts";

test.each(Object.keys(NAMINGS))(
  "%s is mapped by its names, with any twist bones",
  async (naming) => {
    for (const [twists, armDrop] of [
      ["", 0],
      ["beside", 0.8],
      ["between", 0],
    ]) {
      const { take, expected, root } = makeRig({ naming, twists, armDrop, ik: true });
      const body = await measureBody(take);
      expect(body.roles).toEqual(expected);
      expect(body.assumed.skeleton.reason).toBe("mapped by the bones' names");
      expect([body.root, body.rootMotion, body.outside]).toEqual([expected.hips, root, []]);
    }
  },
);

test("an unnamed rig is mapped by its shape, however it is posed, turned and scaled", async () => {
  const angle = fc.double({ min: -3, max: 3, noNaN: true });
  const options = fc.record({
    twists: fc.constantFrom("", "beside", "between"),
    armDrop: fc.constantFrom(0, 0.8, 1.4),
    ik: fc.boolean(),
    moving: fc.boolean(),
    scale: fc.constantFrom(0.01, 1, 100),
    turn: fc.tuple(angle, angle, angle).map((angles) => quat.fromEuler(...angles)),
  });
  await fc.assert(
    fc.asyncProperty(options, async (chosen) => {
      const { take, expected } = makeRig({ ...chosen, named: false });
      expect((await measureBody(take)).roles).toEqual(expected);
    }),
    { seed: 6, numRuns: 25 },
  );
});

test("shape completes what names leave out, and overrules names that cannot be right", async () => {
  const { take, expected } = makeRig();
  const renamed = {
    [expected.leftLowerArm]: "Bone",
    [expected.rightHand]: "RightForeArm",
    [expected.rightLowerArm]: "RightHand",
  };
  const body = await measureBody(withNodes(take, ({ name }, i) => ({ name: renamed[i] ?? name })));
  expect(body.roles).toEqual(expected);
  expect(body.assumed.skeleton.reason).toBe("mapped by the bones' names and the skeleton's shape");
});

test("Rigify's DEF bones are preferred to the ORG bones that come before them", async () => {
  const { take, expected } = makeRig({ naming: "rigify" });
  const { nodes } = take.clip;
  const shifted = (node) => (node > 1 ? node + nodes.length - 2 : node);
  const copies = nodes.slice(2).map((node) => ({ ...node, parent: shifted(node.parent) }));
  const originals = nodes.map((node) => ({ ...node, name: node.name.replace("DEF", "ORG") }));
  const twice = (list) => [...new Set([...list, ...list.map(shifted)])];
  const body = await measureBody({
    ...take,
    clip: { ...take.clip, nodes: [...originals, ...copies] },
    bones: twice(take.bones),
    tips: twice(take.tips),
  });
  expect(body.roles).toEqual(
    Object.fromEntries(Object.entries(expected).map(([role, node]) => [role, shifted(node)])),
  );
  expect(body.outside).toEqual([expected.hips]);
});

test("a VRM's own map outranks names", async () => {
  const { expected } = makeRig();
  const humanoid = {
    ...expected,
    head: expected.neck,
    neck: undefined,
    chest: expected.spine,
    upperChest: expected.chest,
  };
  const body = await measureBody(makeRig({ stated: { humanoid } }).take);
  expect(body.roles).toMatchObject({ head: expected.neck, chest: expected.chest });
  expect(body.assumed.skeleton.source).toBe("file");
});

test("a printed map reads back the same, with unnamed, repeated and awkward names", async () => {
  const { take, expected } = makeRig();
  for (const nameOf of [(name) => name, () => "", () => "Bone", (_, i) => `"a\n\u2028*/${i}`]) {
    const renamed = withNodes(take, ({ name }, i) => ({ name: nameOf(name, i) }));
    const text = printBoneMap(await measureBody(renamed));
    const boneMap = parseBoneMap(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect((await measureBody(renamed, { boneMap })).roles).toEqual(expected);
  }
});

test("an edited map changes only what it names", async () => {
  const { take, expected, root } = makeRig();
  const boneMap = parseBoneMap(
    '{ "root": "ROOT", "bones": { "leftToes": null, "neck": null, "head": "neck", } }',
  );
  const body = await measureBody(take, { boneMap });
  expect(body.roles).toEqual({
    ...expected,
    leftToes: undefined,
    neck: undefined,
    head: expected.neck,
  });
  expect(body.root).toBe(root);
});

test.each([
  ['{\n "bones": { "haed": "Head" } }', /^m.json:2:13 .*Did you mean "head"/],
  [
    '{\n "bones": { "head": "Haed" } }',
    /^m.json:2:13 .*no bone is named "Haed". Did you mean "Head"/,
  ],
  ['{ "bones": { "head": "tip" } }', /m.json:1:14 .*several nodes are named "tip". Use a number/],
  ['{ "bones": { "head": 900 } }', /there is no node 900/],
  ['{ "bones": { "hips": null } }', /a humanoid needs this bone/],
  ['{ "bones": { "neck": "Head", "head": "Head" } }', /is neck already/],
  ['{ "bones": { "leftUpperLeg": "LeftLeg", "leftLowerLeg": "LeftUpLeg" } }', /hangs from/],
  ['{ "aplombBones": 2, "wings": [] }', /m.json:1:3 .*needs a newer Aplomb/],
  ['{ "bones": {', /m.json:1:13 /],
  ["", /there is no bone map here/],
])("%j is refused with its place and cause", async (text, message) => {
  const measure = async () =>
    measureBody(makeRig().take, { boneMap: parseBoneMap(text, { file: "m.json" }) });
  await expect(measure()).rejects.toThrow(message);
});
