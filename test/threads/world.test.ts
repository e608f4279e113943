import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { InputError, World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { createThreadedWorld } from "../../src/threads/index.ts";
import { scenes } from "../determinism/scenes.js";
import { hasEnded, hashAfter, threaded, watchWorkers } from "./kit.ts";

const { shapes, joints, sleep } = scenes;

test("by default it has a thread for each core, up to 8", async () => {
  const world = await createThreadedWorld();
  expect(world).toBeInstanceOf(World);
  expect(world.threads).toBe(Math.min(availableParallelism(), 8));
  await world.close();
});

test.each([0, -1, 1.5, 65, NaN, "2", null])("threads: %s is refused", async (threads) => {
  const workers = watchWorkers();
  const error = await createThreadedWorld({}, { threads }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.path).toEqual(["threads"]);
  expect(workers).toEqual([]);
});

test("a misspelt option is refused", async () => {
  await expect(createThreadedWorld({}, { thread: 2 })).rejects.toThrow('"threads"');
});

test("a bad definition is refused, and leaves no worker", async () => {
  const workers = watchWorkers();
  await expect(threaded({ rate: 0 }, 3)).rejects.toThrow(/^rate: /);
  expect(workers.map(hasEnded)).toEqual([true, true]);
});

test("close() ends the workers, may be repeated, and the world goes on alone", async () => {
  const workers = watchWorkers();
  const world = await threaded(shapes(), 3);
  hashAfter(world, 20);
  await Promise.all([world.close(), world.close()]);
  await world.close();
  expect(workers.map(hasEnded)).toEqual([true, true]);
  expect(world.threads).toBe(1);
  expect(hashAfter(world, 20)).toBe(hashAfter(new World(shapes()), 40));
});

test("a handler may close it, and steps need not wait for that", async () => {
  const world = await threaded(shapes(), 3);
  world.on("beforeStep", () => world.stepCount === 20 && world.close());
  expect(hashAfter(world, 40)).toBe(hashAfter(new World(shapes()), 40));
});

test("its memory grows while the workers run", async () => {
  const workers = watchWorkers();
  const worlds = [await threaded(sleep(), 3), new World(sleep())];
  const { memory } = workers[0].assignment;
  const before = memory.buffer.byteLength;
  for (const world of worlds) {
    for (let row = 0; row < 30; row++) {
      for (let i = 0; i < 150; i++) {
        const position = [0.49 * i, 0.25, -5 - 0.49 * row];
        world.addBody({ shape: { type: "sphere", radius: 0.25 }, position });
      }
      world.step();
    }
  }
  expect(memory.buffer.byteLength).toBeGreaterThan(4 * before);
  expect(worlds[0].hash()).toBe(worlds[1].hash());
  expect(worlds[0].transforms).toEqual(worlds[1].transforms);
});

test("it rewinds to a checkpoint", async () => {
  const world = await threaded(joints());
  hashAfter(world, 10);
  const mark = world.checkpoint();
  const first = hashAfter(world, 20);
  world.remove(world.body("3.1"));
  world.rewind(mark);
  expect(hashAfter(world, 20)).toBe(first);
});

test("snapshots pass both ways between it and a plain world", async () => {
  const [world, plain] = [await threaded(shapes()), new World()];
  hashAfter(world, 25);
  plain.restore(world.snapshot());
  expect(hashAfter(plain, 10)).toBe(hashAfter(world, 10));

  plain.reset(joints());
  hashAfter(plain, 10);
  world.restore(plain.snapshot());
  expect(hashAfter(world, 10)).toBe(hashAfter(plain, 10));
  expect(world.threads).toBe(2);
});

test("two threaded worlds take turns without touching each other", async () => {
  const worlds = [await threaded(shapes()), await threaded(joints())];
  for (let i = 0; i < 20; i++) for (const world of worlds) world.step();
  expect(worlds.map((world) => world.hash())).toEqual(
    [shapes, joints].map((scene) => hashAfter(new World(scene()), 20)),
  );
});

test.each([
  ["plain", (scene) => new World(scene)],
  ["threaded", threaded],
])("the profile of a %s world accounts for a step, and changes nothing", async (_, create) => {
  const [world, twin] = [await create(shapes()), new World(shapes())];
  for (const each of [world, twin]) addSoftBody(each, { type: "cloth", segments: [4, 4] });
  hashAfter(world, 29);
  expect(world.profile.total).toBe(0);
  const start = performance.now();
  world.step();
  const elapsed = performance.now() - start;
  const { total, ...stages } = world.profile;
  expect(Object.keys(stages).join()).toBe("broadPhase,narrowPhase,prepare,solve,finish,sleep,soft");
  for (const time of Object.values(stages)) expect(time).toBeGreaterThan(0);
  expect(Object.values(stages).reduce((a, b) => a + b)).toBeCloseTo(total, 9);
  expect(total).toBeLessThanOrEqual(elapsed);
  expect(world.hash()).toBe(hashAfter(twin, 30));
});
