import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { fillSoft } from "../determinism/soft-scene.js";
import { box, crate, expectNear, G, run } from "../world/kit.ts";
import { edited, fromAnotherRelease, future, restored } from "./kit.ts";

/** One sheet is torn, one sleeps, one has a force waiting, and there are gaps in the lists. */
function softWorld() {
  const world = new World();
  fillSoft(world, addSoftBody, 6);
  const gone = [0, 1, 2].map((x) =>
    addSoftBody(world, { type: "cloth", segments: [1, 1], position: [x, 30, 9] }),
  );
  run(world, 1.2);
  for (const body of [gone[0], gone[2]]) world.remove(body);
  world.softBody("flag").applyForce([0, 1, 0], [3, 2, 0]);
  return world;
}

const world = softWorld();
const start = world.checkpoint();
const bytes = world.snapshot();
const foreign = fromAnotherRelease(bytes);

const KEYS = [
  ...["name", "type", "look", "layer", "ignore", "asleep", "mass", "volume", "wind"],
  ...["gravityScale", "positions", "velocities"],
];
const readings = ({ softBodies }) =>
  softBodies.map((body) => ({
    ...Object.fromEntries(KEYS.map((key) => [key, body[key]])),
    mesh: structuredClone(body.mesh),
    pins: body.pins.map((pin) => ({ ...pin, body: pin.body?.name })),
  }));
const before = readings(world);
const expected = future(world, 0.3);

test("the world under test has torn, sleeping and pinned bodies", () => {
  world.rewind(start);
  expect(world.softBody("rag").particleCount).toBeGreaterThan(36);
  expect([world.softBody("rug").asleep, world.softBody("flag").asleep]).toEqual([true, false]);
  expect(world.softBody("flag").pins[0].body.name).toBe("pole");
});

test("a new world reads the same, gives the same bytes and goes on with the same bits", () => {
  const copy = restored(bytes);
  expect(readings(copy)).toEqual(before);
  expect(Buffer.compare(copy.snapshot(), bytes)).toBe(0);
  expect(future(copy, 0.3)).toEqual(expected);
});

test("a snapshot of any step, and a rewind to it, tear as the first run did", () => {
  const [first, copy] = [new World(), new World()];
  fillSoft(first, addSoftBody, 4);
  const rag = first.softBody("rag");
  const [marks, hashes] = [[], []];
  for (let step = 0; step < 24; step++) {
    marks.push([first.checkpoint(), first.snapshot(), rag.particleCount]);
    first.step();
    hashes.push(first.hash());
  }
  expect(new Set(marks.map(([, , count]) => count)).size).toBeGreaterThan(1);
  // Backwards, so that what either world has cached is of a later step.
  for (const [step, [mark, snapshot, count]] of [...marks.entries()].reverse()) {
    first.rewind(mark);
    copy.restore(snapshot);
    expect([rag.particleCount, rag.mesh.positions.length / 3]).toEqual([count, count]);
    for (const each of [first, copy]) each.step();
    expect([first.hash(), copy.hash()]).toEqual([hashes[step], hashes[step]]);
  }
});

test.each([
  ["exact", bytes],
  ["portable", foreign],
])("handles outlive a restore from the %s layer, and a rewind undoes it", (_, input) => {
  world.rewind(start);
  const [flag, rag] = [world.softBody("flag"), world.softBody("rag")];
  world.remove(flag);
  const stranger = addSoftBody(world, { type: "cloth", segments: [2, 2] });
  const [mark, hash] = [world.checkpoint(), world.hash()];
  world.restore(input);
  expect([flag.removed, rag.removed, stranger.removed]).toEqual([false, false, true]);
  expect(world.softBody("flag")).toBe(flag);
  expect(readings(world)).toEqual(before);
  world.rewind(mark);
  expect([flag.removed, stranger.particleCount, world.hash()]).toEqual([true, 9, hash]);
});

test("a later release goes on within a centimetre, and its own snapshots are sound", () => {
  const copy = restored(restored(foreign).snapshot());
  world.rewind(start);
  for (const each of [world, copy]) run(each, 0.1);
  for (const { name, centerOfMass, asleep } of world.softBodies) {
    expectNear(copy.softBody(name).centerOfMass, centerOfMass, 0.01);
    if (name === "rug") expect([asleep, copy.softBody(name).asleep]).toEqual([true, true]);
  }
});

test("in a later release, a weight that sleeps on a rope falls when the rope goes", () => {
  const hung = new World({ bodies: [crate({ shape: box(0.1), position: [0, -1, 0], mass: 1 })] });
  const pins = [{ select: "start" }, { select: "end", body: "crate" }];
  addSoftBody(hung, { type: "strand", from: [0, 0, 0], to: [0, -1, 0], segments: 4, pins });
  run(hung, 3);
  const copy = restored(fromAnotherRelease(hung.snapshot()));
  run(copy, 0.1);
  expect(copy.body("crate").asleep).toBe(true);
  copy.remove(copy.softBodies[0]);
  run(copy, 0.5);
  expectNear(copy.body("crate").velocity, [0, -G / 2, 0], 0.01);
});

test("a reset, or a snapshot with none, ends every soft body", () => {
  const copy = restored(bytes);
  for (const empty of [() => copy.reset(), () => copy.restore(new World().snapshot())]) {
    copy.restore(bytes);
    const [body] = copy.softBodies;
    empty();
    copy.step();
    expect([body.removed, copy.softBodies, copy.hash()]).toEqual([true, [], new World().hash()]);
  }
});

const target = restored(bytes);
const slotOf = (content, name) => content.soft.bodies.find((body) => body?.name === name);
const modelOf = (content, name) => content.soft.models[slotOf(content, name).model];
const put = (pick, value) => (parts) => (parts.view(pick(parts.content))[1] = value);

test.each([
  [/links\.particles\[1\]/, put((c) => modelOf(c, "rug").links.particles, 36)],
  [/shown\.sources\[1\]/, put((c) => modelOf(c, "jelly").shown.sources, 999)],
  [/masses\[1\]/, put((c) => modelOf(c, "rug").masses, 0)],
  [/is no sheet/, put((c) => modelOf(c, "rag").links.particles, 30)],
  [/pins\.particles/, put((c) => slotOf(c, "flag").state.pins.particles, 49)],
  [/pins\.bodies/, put((c) => slotOf(c, "flag").state.pins.bodies, 99)],
  [/motion\.positions\[1\]/, put((c) => slotOf(c, "flag").state.motion.positions, NaN)],
  [/radii: must have 1 for each/, ({ content }) => (modelOf(content, "rug").radii.bytes -= 4)],
  [/no model 99/, ({ content }) => (slotOf(content, "rug").model = 99)],
  [/name: must be given, and unique/, ({ content }) => (slotOf(content, "rug").name = "pole")],
  [/no layer "x"/, ({ content }) => (slotOf(content, "rug").layer = "x")],
])("%s is the refusal, from either layer, and the world is as it was", (message, change) => {
  const [{ softBodies }, hash] = [target, target.hash()];
  for (const input of [bytes, foreign])
    expect(() => target.restore(edited(input, change))).toThrow(message);
  expect(target.softBodies).toBe(softBodies);
  expect(target.hash()).toBe(hash);
});
