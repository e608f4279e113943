import { expect, onTestFinished, test, vi } from "vitest";
import { World } from "../../src/index.ts";
import { CrewLayout, HEAP_START } from "../../src/world/generated/layout.ts";
import { scenes } from "../determinism/scenes.js";
import { linkedProject, run } from "../package/helpers.ts";
import { hasEnded, hashAfter, threaded, watchWorkers } from "./kit.ts";

/** A worker with its stack here traps in the first piece of work that it takes. */
const OUT_OF_BOUNDS = 0x7ff00000;

function stepUntilAWorkerJoinsIn(world) {
  const start = world.checkpoint();
  for (let tries = 0; tries < 200; tries++) {
    hashAfter(world, 30);
    world.rewind(start);
  }
}

test("idle workers sleep, and use no processor time", async () => {
  const workers = watchWorkers();
  const world = await threaded(scenes.shapes(), 3);
  const words = new Int32Array(workers[0].assignment.memory.buffer, HEAP_START);
  hashAfter(world, 10);
  await expect.poll(() => words[CrewLayout.sleepers.at], { timeout: 30_000 }).toBe(2);

  // The compiler's own threads may still be busy at first.
  async function shareOfACore() {
    const before = process.cpuUsage();
    await new Promise((resolve) => setTimeout(resolve, 300));
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 300_000;
  }
  await expect.poll(shareOfACore, { timeout: 30_000 }).toBeLessThan(0.03);
  expect(hashAfter(world, 10)).toBe(hashAfter(new World(scenes.shapes()), 20));
});

// This also shows that each pinned scene is large enough to be shared.
test.each(Object.keys(scenes))("a worker that traps in %s ends the world", async (name) => {
  watchWorkers((assignment) => ({ ...assignment, stackTop: OUT_OF_BOUNDS }));
  const world = await threaded(scenes[name]());
  expect(() => stepUntilAWorkerJoinsIn(world)).toThrow("A worker has failed in the middle");
  await world.close();
  expect(() => world.step()).toThrow("This world cannot go on");
});

test("a worker that vanishes with its piece of a step is an error, not a hang", async () => {
  // It reports its end to a word that nobody reads, as if it had been killed.
  const failureWord = HEAP_START / 4 + CrewLayout.padding.at;
  watchWorkers((assignment) => ({ ...assignment, stackTop: OUT_OF_BOUNDS, failureWord }));
  const world = await threaded(scenes.shapes());
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  expect(() => stepUntilAWorkerJoinsIn(world)).toThrow("A worker has stopped answering");
});

test("a worker killed between steps is an error, and close() saves the world", async () => {
  const workers = watchWorkers();
  const world = await threaded(scenes.shapes(), 3);
  hashAfter(world, 10);
  await workers[1].terminate();
  expect(() => world.step()).toThrow("Worker 2 of a threaded world has failed");
  await world.close();
  expect(hashAfter(world, 10)).toBe(hashAfter(new World(scenes.shapes()), 20));
});

test("a worker that cannot start fails the creation, and ends the others", async () => {
  const workers = watchWorkers((given) => (given.thread === 2 ? { ...given, module: 0 } : given));
  await expect(threaded({}, 3)).rejects.toThrow("Worker 2 of a threaded world has failed");
  expect(workers.map(hasEnded)).toEqual([true, true]);
});

function runProgram(code) {
  const program = `import { createThreadedWorld } from "aplomb/threads";\n${code}`;
  const flags = ["--expose-gc", "--input-type=module", "--eval"];
  return run(linkedProject(), process.execPath, ...flags, program);
}

test("a world that is never closed lets its process end", async () => {
  const output = await runProgram(`
    globalThis.world = await createThreadedWorld({}, { threads: 3 });
    world.step();
    console.log(world.stepCount);`);
  expect(output.trim()).toBe("1");
});

test("the workers of a dropped world end when it is collected", async () => {
  const output = await runProgram(`
    let ended = 0;
    process.on("worker", (worker) => worker.on("exit", () => ended++));
    await (async () => (await createThreadedWorld({}, { threads: 3 })).step())();
    for (let i = 0; i < 400 && ended < 2; i++) {
      gc();
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    console.log(ended);`);
  expect(output.trim()).toBe("2");
});
