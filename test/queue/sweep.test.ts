import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { bakeFiles, evolve, sweep } from "../../src/explore/index.ts";
import { bake, loadScene, playScene } from "../../src/scene/index.ts";
import { bytesOf } from "../bake/scripted.ts";
import { APLOMB, workspace } from "../cli/command.ts";
import { startRedis, until } from "./redis.ts";

const WEDGE = "v 0 0 0\nv .4 0 0\nv 0 .4 0\nv 0 0 .4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4";

const SCENE = {
  duration: 0.5,
  bodies: [
    { type: "static", shape: { type: "plane" } },
    {
      name: "crate",
      shape: { type: "box", size: [0.3, 0.3, 0.3] },
      position: [0, 0.15, 0],
      repeat: { type: "row", count: 3, step: [0, 0.3, 0] },
    },
    { name: "rock", shape: { type: "model", file: "rock.obj" }, position: [-1, 0.3, -0.1] },
  ],
  sweep: {
    runs: 200,
    vary: { "rock.velocity.x": { min: 3, max: 9 }, "crate.friction": [0.2, 0.5, 0.8, -1] },
  },
};

test("200 runs give one table on 1 worker, on 2, and through Redis with a worker killed half-way", async (context) => {
  const redis = await startRedis(context);
  const here = workspace({ "in/a.json": JSON.stringify(SCENE), "in/rock.obj": WEDGE });
  // Named from this process's folder, so that a worker in another could not find the files.
  const scene = relative(".", here.path("in/a.json"));
  const run = (name, options) => sweep(scene, { output: here.path(name), ...options });
  const startWorker = () =>
    workspace().start(process.execPath, [
      ...APLOMB,
      "worker",
      "--queue",
      redis.url,
      "--workers",
      "1",
    ]);

  const doomed = startWorker();
  let heir;
  /** Frozen first, to be sure that it dies with a job in hand. */
  async function kill() {
    await until(async () => {
      doomed.child.kill("SIGSTOP");
      await sleep(50);
      if ((await redis.client.keys("*:lock")).length > 0) return true;
      doomed.child.kill("SIGCONT");
    });
    doomed.child.kill("SIGKILL");
    heir = startWorker();
  }
  const onProgress = ({ done }) => done === 100 && void kill();
  const queued = run("queue.json", { queue: redis.url, onProgress, onWarning() {} });
  const rows = await run("1.json", { workers: 1 });
  await Promise.all([run("2.json", { workers: 2 }), queued]);
  expect(String(here.read("2.json"))).toBe(String(here.read("1.json")));
  expect(String(here.read("queue.json"))).toBe(String(here.read("1.json")));
  expect(new Set(rows.map(({ measures }) => measures["rock.x"])).size).toBe(150 + 1);
  expect(rows.filter(({ error }) => error)).toHaveLength(50);

  await bakeFiles(scene, { output: here.path("out"), queue: redis.url });
  const alone = bake(
    playScene(await loadScene(String(here.read("in/a.json")), { file: scene, read: readFile })),
    { format: "glb" },
  );
  expect(here.read("out/a.glb").equals(await bytesOf(alone))).toBe(true);

  const goals = [{ minimize: { type: "distance", of: "rock", to: [1, 0, 0] } }];
  const search = { vary: SCENE.sweep.vary, goals, population: 6, generations: 3 };
  const { generations } = await evolve(scene, { ...search, queue: redis.url });
  expect(generations).toEqual((await evolve(scene, { ...search, workers: 1 })).generations);

  heir.child.kill("SIGTERM");
  expect((await heir.ended).status).toBe(0);
});
