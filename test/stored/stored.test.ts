// The files beside this one stand for what users have stored. Never write one again: a new format
// version adds files, and these must still open whole.
import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { openSubject } from "../../src/explore/subject.ts";
import { readAnimation } from "../../src/formats/index.ts";
import { measureBody, parseBoneMap } from "../../src/motion/body/index.ts";
import { evolveFormat } from "../../src/scene/format/evolve.ts";
import { sweepFormat } from "../../src/scene/format/sweep.ts";
import { loadScene, playScene } from "../../src/scene/index.ts";
import { near, run } from "../scene/parts.ts";
import { fromAnotherRelease, restored } from "../snapshot/kit.ts";
import { expectNear, G } from "../world/kit.ts";

const pathOf = (name) => `test/stored/${name}`;
const namesOf = (things) => things.map(({ name }) => name);

describe("a scene of version 1", async () => {
  const file = pathOf("version-1.scene.json");
  const open = async () => loadScene(await readFile(file, "utf8"), { file, read: readFile });
  let played;
  /** At its end, after one second in which things fall by 5 m. */
  const play = () =>
    (played ??= open().then((scene) => {
      const player = playScene(scene);
      run(player, player.duration);
      return player;
    }));

  test("has its settings, shapes, materials and repeats", async () => {
    const { world } = await play();
    expect([world.rate, world.time, world.gravity]).toEqual([40, 1, [0, -10, 0]]);
    const mass = (name) => world.body(name).mass;
    expect(mass("shot")).toBeCloseTo((11000 * 4 * Math.PI * 0.1 ** 3) / 3, 3);
    expect([mass("gem"), mass("wedge")]).toEqual(near([600 / 6, (300 * 2 ** 3) / 6], 2));
    expect(world.body("top")).toMatchObject({ inertia: [1, 2, 1], look: { color: "#ff8800" } });
    expect(world.body("goal").sensor).toBe(true);
    const copies = (stem) => namesOf(world.bodies).filter((name) => name.startsWith(`${stem}_`));
    const counts = ["post", "brick", "can", "stone", "bob"].map((stem) => copies(stem).length);
    expect(counts).toEqual([2 * 2 * 2, 3 + 2, 3 + 2 + 1, 4 - 1, 7]);
    expect(world.bodies.some(({ asleep }) => asleep)).toBe(false);
  });

  test("moves its bodies by keyframes, fields and the timeline", async () => {
    const { world } = await play();
    expectNear(world.body("shot").position, [3, 15, 0], 1e-3);
    expectNear(world.body("puck").position, [2 + (4 / 2) * 0.5, 20, 2 / 2], 0.01);
    expectNear(world.body("lift").position, [0, 3, 4], 1e-3);
    expectNear(world.body("late").position, [-10, 20 + 5 ** 2 / 20, 0], 0.01);
    expect(world.body("late")).toMatchObject({ friction: 0.25, shape: { radius: 0.2 } });
    expect(namesOf(world.fields).sort()).toEqual(["air", "tar", "thrust", "well"]);
  });

  test("drives its joints and rigs", async () => {
    const player = await play();
    const { world } = player;
    expectNear(world.joint("axle").angle, Math.PI / 4, 0.02);
    expectNear(world.joint("ram").travel, 0.5, 0.02);
    expectNear(world.body("bob_6").position, [12, 2.75, 8], 0.01);
    expect(["glue", "leash", "hip", "cord", "hub"].map((name) => world.hasJoint(name))).toEqual([
      ...[false, true, true, true, true],
    ]);
    const ada = player.rig("ada", "ragdoll");
    // De Leva's shares of a woman's mass add up to 99.99%.
    expectNear(
      ada.bodies.reduce((sum, { mass }) => sum + mass, 0),
      60,
      0.01,
    );
    expectNear(player.rig("walker", "character").position, [17, 5 ** 2 / 20, 12], 0.06);
    expect(player.rig("van", "car").speed).toBeGreaterThan(2);
    expect(player.rig("chain", "chain").bodies).toHaveLength(2);
    expect(namesOf(player.rig("line", "rope").joints)).toEqual(["line.joint_0"]);
  });

  test("has its soft bodies and its character", async () => {
    const { world } = await play();
    expect(namesOf(world.softBodies)).toEqual(["flag", "bag", "balloon", "jelly", "hair", "towel"]);
    const [flag, bag, , jelly, hair, towel] = world.softBodies;
    expect([flag.mass, flag.pins.length, flag.wind]).toEqual([near(0.2, 5), 3, [5, 0, 0]]);
    expect([bag.particleCount, towel.pins.length, jelly.mass]).toEqual([4, 1, near(8, 3)]);
    expectNear(jelly.centerOfMass, [9, 15, -4], 0.02);
    expectNear(hair.positionOf(0), [0, 2.95, 4], 0.01);
    expect(world.body("hero.head").position).toEqual(near(world.body("hero.Head").position, 4));
  });

  test("has a sweep and an evolution, which only their commands read", async () => {
    const subject = await openSubject(file);
    expect(subject.settings("sweep", sweepFormat, {}).settings).toMatchObject({
      vary: { "shot.velocity[0]": [1, 2], "puck.mass": { from: 1, to: 2, count: 2 } },
      measures: { reach: { type: "x", of: "shot" }, twice: "2 * reach" },
      seed: 3,
    });
    expect(subject.settings("evolve", evolveFormat, {}).settings).toMatchObject({
      vary: { "shot.velocity.x": { min: 1, max: 5 } },
      goals: [{ minimize: "miss", weight: 2, enough: 0.1 }, { maximize: { type: "y" } }],
      ...{ population: 4, generations: 2, seed: 5 },
    });
  });

  test("plays its rules and particles", async () => {
    const { objects, poses, meshes, swarms } = (await play()).frame(1);
    const placeOf = (name) => [...poses.subarray(10 * namesOf(objects).indexOf(name))].slice(0, 3);
    expect(["moon", "apple", "frog"].map(placeOf)).toEqual(
      near(
        [
          [-2, 1, -12],
          [7, 9 - 5, -12],
          [10, 1.5, -12],
        ],
        6,
      ),
    );
    expect(namesOf(objects)).toEqual(
      expect.arrayContaining(["beach", "tennis", "pole", "blob", "kite", "tail_1", "sprout"]),
    );
    expect(meshes.map(({ description }) => description.name)).toContain("pond");
    expect(swarms.map(({ count }) => count).sort()).toEqual([5, 6]);
  });
});

describe("a bone map of version 1", () => {
  async function measureWith(name) {
    const { takes } = await readAnimation(await readFile("examples/characters/floaty-jump.bvh"));
    const boneMap = parseBoneMap(await readFile(pathOf(name), "utf8"), { file: name });
    const body = await measureBody(takes[0], { boneMap });
    return { ...body, nameOf: (node) => takes[0].clip.nodes[node]?.name };
  }

  test("gives a humanoid its bones by name, by number and as none", async () => {
    const { roles, root, nameOf } = await measureWith("version-1.bones.json");
    const { spine, chest, neck, head, leftHand, leftToes, rightUpperLeg, rightToes } = roles;
    expect([root, spine, chest, neck, head].map(nameOf)).toEqual([
      ...["Hips", "Spine1", "Spine2", undefined, "Neck"],
    ]);
    expect([leftHand, leftToes, rightUpperLeg, rightToes].map(nameOf)).toEqual([
      ...["RightHand", "RightToeBase", "LeftUpLeg", undefined],
    ]);
  });

  test("gives a creature its paws", async () => {
    const { assumed, model, nameOf } = await measureWith("version-1-creature.bones.json");
    const paws = model.points.filter(({ kind }) => kind === "paw").map(({ node }) => nameOf(node));
    expect([assumed.skeleton.value, paws]).toEqual(["creature", ["LeftHand", "RightFoot"]]);
  });
});

// `fillSoft` with a detail of 4, and a sheet that falls in a vacuum, after 1.5 s. One with joints
// and every shape is in test/snapshot/.
test.each([
  ["as it is", (bytes) => bytes],
  ["without its exact layer", fromAnotherRelease],
])("a snapshot of version 1 with soft bodies opens whole, %s", async (_, change) => {
  const world = restored(change(await readFile(pathOf("version-1-soft.snapshot"))));
  const soft = (name) => world.softBody(name);
  expect([world.time, world.bodies.length, world.fields.length]).toEqual([1.5, 5, 1]);
  expect(namesOf(world.softBodies)).toEqual([
    ...["drape", "napkin", "flag", "hammock", "rag", "rug", "balloon", "jelly", "rope", "leaf"],
  ]);
  expect(soft("flag")).toMatchObject({ wind: [6, 0, 1], look: { color: "#ff0000" } });
  expect(soft("flag").pins.map(({ body }) => body.name)).toEqual(Array(5).fill("pole"));
  expect([soft("rug").asleep, soft("rug").ignore]).toEqual([true, ["linen"]]);
  expect(soft("rag").particleCount).toBeGreaterThan(6 * 6);
  expect([soft("rag").mass, soft("jelly").mass]).toEqual(near([60, 1000 * 0.3 ** 3], 2));

  run(world, 0.5);
  expectNear(soft("leaf").centerOfMass, [20, 50 - (G * 2 ** 2) / 2, 0], 0.05);
  expectNear(soft("flag").positionOf(0), [2.5, 2.5, 2], 1e-3);
  expectNear(soft("jelly").volume, 0.3 ** 3, 0.002);
  expectNear(soft("balloon").volume, (4 * Math.PI * 0.2 ** 3) / 3, 0.005);
  expect(world.body("crate").position[1]).toBeGreaterThan(0.6);
  const [x, y, z] = world.body("weight").position;
  expect(Math.hypot(x - 12, y - 2, z)).toBeLessThan(1.02);
});
