import { MessageChannel, Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { playScene } from "../../src/scene/index.ts";
import { answerCalls } from "../../src/worker/calls.ts";
import { bakeFile } from "../../studio/export/bake-file.ts";
import { linkOfScene, sceneOfLink } from "../../studio/export/link.ts";
import { studioMethods } from "../../studio/session/methods.ts";
import { Session } from "../../studio/session/session.ts";
import { ball, positionOf, weightless } from "../worker/helpers.ts";

const PATIENTLY = { timeout: 60_000, interval: 5 };
const moving = (speed, keys = {}) =>
  JSON.stringify(
    { ...weightless, duration: 2, bodies: [ball({ velocity: [speed, 0, 0], ...keys })] },
    null,
    1,
  );

function start() {
  const { port1, port2 } = new MessageChannel();
  answerCalls(studioMethods(), port2);
  return port1;
}

async function open(text, { file = "a.json", assets = {} } = {}) {
  const session = new Session(start);
  onTestFinished(() => session.close());
  await session.open({ file, text, assets });
  return session;
}

test("an edit returns to the same time, and a bad one keeps the last good scene", async () => {
  const session = await open(moving(1));
  await session.seek(1.5);
  await Promise.all([2, 3, 4].map((speed) => session.edit(moving(speed))));
  expect(positionOf(session.frame.value)[0]).toBeCloseTo(6, 4);

  await session.edit('{\n "bodies": [\n  { "shap": 1 }] }');
  expect(session.error.value).toMatchObject({ line: 3, column: 5, path: ["bodies", 0, "shap"] });
  expect(session.scene.value.text).toBe(moving(4));
  await session.seek(1);
  expect(positionOf(session.frame.value)[0]).toBeCloseTo(4, 4);

  await session.edit(moving(5));
  expect([session.error.value, session.busy.value, session.time.value]).toEqual([
    undefined,
    false,
    1,
  ]);
  await session.open({ file: "b.json", text: moving(5) });
  expect(session.time.value).toBe(0);
});

test("it plays to the end, and pauses on a whole step", async () => {
  const session = await open(moving(1));
  session.loop.value = false;
  session.play();
  const playTo = async (time) => {
    while (session.time.value < time) {
      session.tick(0.037);
      await session.hash();
    }
  };
  await playTo(0.5);
  session.pause();
  const player = playScene(JSON.parse(moving(1)));
  while (player.stepCount < session.time.value * 60 - 1e-6) player.step();
  expect(await session.hash()).toBe(player.hash());
  await expect.poll(() => session.busy.value, PATIENTLY).toBe(false);
  session.play();
  await playTo(2);
  expect([session.time.value, session.playing.value]).toEqual([2, false]);
});

test("traces and bakes follow edits and throws", async () => {
  const session = await open(moving(1));
  const lastX = () => session.selection.trace.value?.poses.at(-10);
  session.selection.name.value = "ball";
  await expect.poll(lastX, PATIENTLY).toBeCloseTo(2, 4);
  await session.edit(moving(2));
  await expect.poll(lastX, PATIENTLY).toBeCloseTo(4, 4);
  await session.seek(1);
  // It is caught where it is, at 2 m, and pulled to 5 m.
  session.grab("ball", [2, 0, 0]);
  session.move([5, 0, 0]);
  await session.seek(1.9);
  session.release();
  await expect.poll(lastX, PATIENTLY).toBeCloseTo(5, 4);

  const shares = [];
  const control = new AbortController();
  const job = { fps: 10, signal: control.signal, onProgress: (share) => shares.push(share) };
  const rows = (await (await bakeFile(session, "csv", job)).text()).trim().split("\n");
  expect([rows.length, shares.at(-1)]).toEqual([22, 1]);
  expect(Number(rows[21].split(",")[2])).toBeCloseTo(5, 4);
  await expect(
    bakeFile(session, "glb", { ...job, onProgress: () => control.abort() }),
  ).rejects.toThrow("closed");

  await session.forgetCommands();
  expect([session.hasCommands.value, session.time.value]).toEqual([false, 1.9]);
  await expect.poll(lastX, PATIENTLY).toBeCloseTo(4, 4);
});

test("a trace that fails says why", async () => {
  const starts = [() => new Worker("throw new Error('no room')", { eval: true }), start];
  const session = new Session(() => starts.pop()());
  onTestFinished(() => session.close());
  await session.open({ file: "a.json", text: moving(1) });
  session.selection.name.value = "ball";
  await expect.poll(() => session.selection.traceError.value, PATIENTLY).toContain("no room");
});

test("a runaway scene is abandoned by ending its worker, and the next edit plays", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const runaway = new Worker("for (;;);", { eval: true });
  const ended = new Promise((resolve) => runaway.on("exit", resolve));
  const workers = [runaway];
  const session = new Session(() => workers.pop() ?? start());
  onTestFinished(() => session.close());
  const opening = session.open({ file: "a.json", text: moving(1) });
  await new Promise(setImmediate);
  vi.advanceTimersByTime(3000);
  expect(session.stalled.value).toBe(true);
  session.abandon();
  await Promise.all([opening, ended]);
  expect([session.busy.value, session.error.value.message]).toEqual([
    false,
    expect.stringContaining("abandoned"),
  ]);
  await session.edit(moving(2));
  expect([session.error.value, session.scene.value.text]).toEqual([undefined, moving(2)]);
});

test("text never runs, and fetches nothing that was not listed", async () => {
  const fetched = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("no network"));
  onTestFinished(() => fetched.mockRestore());
  const code = "globalThis.hasRun = true; export default { bodies: [] };";
  const assets = { "a.js": "listed/a.js", "models/a.obj": "listed/a.obj" };
  const session = await open(code, { file: "a.js", assets });
  expect([session.error.value.line, globalThis.hasRun]).toEqual([1, undefined]);
  const modelAt = (file) => session.edit(moving(0, { shape: { type: "model", file } }));
  for (const file of ["http://127.0.0.1/a.obj", "//127.0.0.1/a.obj", "/a.obj", "../models/a.obj"]) {
    await modelAt(file);
    expect(session.error.value.message).toContain("the studio does not have it");
  }
  expect(fetched).not.toHaveBeenCalled();
  await modelAt(".\\x\\..\\models\\a.obj");
  expect(fetched.mock.calls.map(([url]) => url)).toEqual(["listed/a.obj"]);
});

test("a link gives back any text, and a damaged one a message", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme" }), async (text) => {
      const scene = { file: "é.json", text };
      expect(await sceneOfLink(await linkOfScene(scene))).toEqual(scene);
    }),
    { seed: 3, numRuns: 20 },
  );
  const linkOf = (content) => `1.${gzipSync(content).toString("base64url")}`;
  const good = linkOf(`a.json\n${moving(1)}`);
  expect(await sceneOfLink(`${good}).`)).toEqual({ file: "a.json", text: moving(1) });
  const changed = good.slice(0, 60) + (good[60] === "A" ? "B" : "A") + good.slice(61);
  for (const bad of ["", "1.", "1.%%", good.slice(0, -8), changed, linkOf("no name")]) {
    await expect(sceneOfLink(bad)).rejects.toThrow("damaged");
  }
  await expect(sceneOfLink(`2${good.slice(1)}`)).rejects.toThrow("newer studio");
  await expect(sceneOfLink(good.repeat(5000))).rejects.toThrow("500000 characters");
  await expect(sceneOfLink(linkOf(Buffer.alloc(20 << 20)))).rejects.toThrow("8 MiB");
});
