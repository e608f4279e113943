// The debug kernel checks every list index and keeps every temporary in memory, unoptimised. So
// equal bits show that neither the build's own passes nor the optimiser changed a result.
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test, vi } from "vitest";
import { compile, readSources } from "../../build/kernel/compile.ts";
import { pack } from "../../build/kernel/pack.ts";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { binary as releaseBinary } from "../../src/world/generated/binary.ts";
import { play, playSoft, scenes } from "../determinism/scenes.js";
import { heap, record } from "../world/kit.ts";
import { callAtRandom } from "../world/random-calls.ts";

let DebugWorld;

beforeAll(async () => {
  const sources = readSources(fileURLToPath(new URL("../..", import.meta.url)));
  const bytes = await compile("kernel/index.ts", sources, { debug: true });
  const binary = pack(bytes);
  expect(binary.text).not.toBe(releaseBinary.text);
  vi.resetModules();
  const load = vi.fn(() => ({ binary }));
  vi.doMock("../../src/world/generated/binary.ts", load);
  DebugWorld = (await import("../../src/index.ts")).World;
  expect(load).toHaveBeenCalled();
  // Later test files share this worker's modules.
  vi.doUnmock("../../src/world/generated/binary.ts");
  vi.resetModules();
});

test("a heap that falls, sleeps and loses its floor has the same bits in both builds", () => {
  const history = (world) => {
    const falling = record(world, 4, () => world.hash());
    world.remove(world.body("floor"));
    return [...falling, ...record(world, 0.5, () => world.hash())];
  };
  const bodies = heap(30);
  expect(history(new DebugWorld({ bodies }))).toEqual(history(new World({ bodies })));
});

test.each(["iterative", "exact"])(
  "random calls with the %s solver pass every assertion, with the same bits",
  (solver) => {
    const options = { solver, seed: 3, count: 2000 };
    expect(callAtRandom(DebugWorld, options)).toEqual(callAtRandom(World, options));
  },
);

test.each(Object.keys(scenes))("the pinned scene %s has the same bits in both builds", (name) => {
  expect(play(new DebugWorld(), name)).toEqual(play(new World(), name));
});

test("soft bodies of every kind pass every assertion, with the same bits", () => {
  const [debug, release] = [DebugWorld, World].map((Kind) => playSoft(new Kind(), addSoftBody, 12));
  expect(debug).toEqual(release);
});
