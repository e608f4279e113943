import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/index.ts";
import { loadScene, playScene } from "../../src/scene/index.ts";
import { Drawing } from "../../src/schema/shape-drawing.ts";
import { playInWorker } from "../../src/worker/index.ts";
import { ball, floor, play, positionOf, weightless } from "./helpers.ts";

const pile = {
  bodies: [floor, ball({ position: [0, 1, 0] }), ball({ name: "top", position: [0.1, 2.2, 0] })],
};
const example = async (name) => {
  const file = `examples/${name}.json`;
  return loadScene(await readFile(file, "utf8"), { file, read: readFile });
};

function playedTo(scene, steps) {
  const player = playScene(scene);
  while (player.stepCount < steps) player.step();
  return player;
}

test.each(["mixer", "squashy", "topple"])(
  "%s has the frames and the hash of a player on the page",
  async (name) => {
    const scene = await example(name);
    const { worker } = await play(scene);
    await worker.seek(40 / scene.world.rate);
    await worker.seek(29.5 / scene.world.rate);
    const player = playedTo(scene, 30);
    expect(await worker.hash()).toBe(player.hash());
    const frame = player.frame(0.5);
    expect(worker.frame().objects).toEqual(frame.objects);
    expect(worker.frame().inner).toEqual(frame.inner);
    frame.poses.forEach((value, i) => expect(worker.frame().poses[i]).toBeCloseTo(value, 6));
  },
);

test("a model's drawing arrives whole", async () => {
  const surface = {
    positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]),
    indices: new Uint32Array([0, 1, 2]),
  };
  const points = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  const { worker } = await play({
    bodies: [{ shape: { type: "hull", points, drawing: new Drawing([surface]) } }],
  });
  expect(worker.frame().objects[0].shape.drawing.surfaces()).toEqual([surface]);
});

test("uneven frames show a steady motion on time, and objects are sent once", async () => {
  const { worker, heard } = await play({ ...weightless, bodies: [ball({ velocity: [3, 0, 0] })] });
  const frame = worker.frame();
  let elapsed = 0;
  for (let i = 0; i < 60; i++) {
    const seconds = [0.016, 0.011, 0.013][i % 3];
    worker.advance(seconds);
    elapsed += seconds;
    expect(worker.frame()).toBe(frame);
    expect(positionOf(frame)[0]).toBeCloseTo(3 * worker.time, 5);
    await worker.hash();
  }
  expect(elapsed - worker.time).toBeLessThan(0.033);
  await worker.send({ type: "add", body: ball({ name: "second", position: [0, 5, 0] }) });
  const lists = heard.map(({ value }) => (value?.frame ?? value)?.objects).filter(Boolean);
  expect(lists).toMatchObject([[{ name: "ball" }], [0, { name: "second" }]]);
});

test("a worker that falls behind is asked for one frame at a time", async () => {
  const { worker, heard } = await play(weightless);
  heard.length = 0;
  for (let i = 0; i < 1000; i++) worker.advance(0.1);
  await worker.hash();
  await worker.hash();
  expect(heard.filter(({ value }) => value?.frame).length).toBeLessThanOrEqual(2);
  await worker.seek(0);
  expect(worker.time).toBe(0);
});

test("an impulse gives J/m, and a force F·t/m", async () => {
  const { worker } = await play(weightless);
  await worker.send({ type: "impulse", body: "ball", impulse: [4, 0, 0] });
  await worker.send({ type: "force", body: "ball", force: [0, 8, 0], duration: 0.5 });
  for (const time of [1, 0.3, 1]) await worker.seek(time);
  const [x, y] = positionOf(worker.frame());
  expect(x).toBeCloseTo(2, 4);
  expect(y).toBeCloseTo(0.5 * 4 * 0.25 + 2 * 0.5, 4);
});

test("commands act as the same events of a timeline do, however it is scrubbed", async () => {
  const commands = [
    { type: "impulse", body: "ball", impulse: [1, 6, 0] },
    {
      type: "add",
      body: {
        name: "box",
        shape: { type: "box", size: [1, 1, 1] },
        position: [3, 4, 0],
        material: "wood",
      },
    },
    {
      type: "addJoint",
      joint: { name: "tie", type: "ball", bodies: ["ball", "box"], anchor: [1, 2, 0] },
    },
    { type: "addField", field: { name: "air", type: "drag", linear: 0.5 } },
    { type: "removeJoint", joint: "tie" },
    { type: "remove", body: "top" },
  ];
  const { worker } = await play(pile);
  const steps = [0, 16, 21, 32, 50, 70];
  for (const [i, command] of commands.entries()) {
    void worker.seek(steps[i] / 60);
    await worker.send(command);
  }
  const timeline = commands.map((command, i) => ({ ...command, time: steps[i] / 60 }));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 0, max: 120 }), async (step) => {
      await worker.seek(step / 60);
      expect(await worker.hash()).toBe(playedTo({ ...pile, timeline }, step).hash());
    }),
    { seed: 7, numRuns: 25 },
  );
});

test("a rig takes its controls", async () => {
  const scene = { bodies: [floor], rigs: [{ type: "car", name: "van", position: [0, 0.1, 0] }] };
  const drive = { type: "drive", rig: "van", throttle: 1 };
  const { worker } = await play(scene);
  await worker.seek(0.3);
  await worker.send(drive);
  for (const time of [1, 0, 0.9]) await worker.seek(time);
  expect(await worker.hash()).toBe(
    playedTo({ ...scene, timeline: [{ ...drive, time: 0.3 }] }, 54).hash(),
  );
});

test("a drag is replayed, and a new command ends it and cuts off the old future", async () => {
  const { worker } = await play(weightless);
  worker.grab("ball", [0, 0, 0]);
  for (let i = 1; i <= 100; i++) worker.move([i / 50, 0, 0]);
  await worker.step(90);
  expect(positionOf(worker.frame())[0]).toBeCloseTo(2, 1);
  worker.release();
  await worker.send({ type: "impulse", body: "ball", impulse: [0, 2, 0] });
  await worker.seek(3);
  const hash = await worker.hash();
  for (const time of [0.1, 3]) await worker.seek(time);
  expect(await worker.hash()).toBe(hash);

  await worker.seek(1);
  await worker.send({ type: "setVelocity", body: "ball", velocity: [0, 0, 1] });
  await worker.seek(3);
  expect(positionOf(worker.frame()).slice(1)).toEqual([expect.closeTo(0, 4), expect.closeTo(2, 4)]);
  const types = (await worker.history()).map(({ command }) => command.type);
  expect(types).toEqual(["grab", "move", "setVelocity", "release"]);
});

test("events come with names when it plays, and not when it seeks", async () => {
  const { worker } = await play({ bodies: [floor, ball({ position: [0, 1.5, 0] })] });
  const hits = [];
  worker.on("hit", (hit) => hits.push(hit));
  await worker.seek(1);
  await worker.seek(0);
  expect(hits).toEqual([]);
  await worker.step(60);
  expect(hits[0].bodies.toSorted()).toEqual(["ball", "floor"]);
  expect(hits[0].speed).toBeCloseTo(Math.sqrt(2 * 9.81), 0);
  expect(Math.abs(hits[0].time - Math.sqrt(2 / 9.81))).toBeLessThan(2 / 60);
});

test("bad input is an InputError with its place, and changes nothing", async () => {
  const { worker } = await play(pile);
  await worker.seek(0.5);
  const hash = await worker.hash();
  const fault = await worker.load('{\n  "bodies": [{ "shap": 1 }] }').catch((error) => error);
  expect(fault).toBeInstanceOf(InputError);
  expect(fault).toMatchObject({ place: "scene:2:16", path: ["bodies", 0, "shap"] });
  for (const [command, message] of [
    [
      { type: "impulse", body: "bal", impulse: [1, 0, 0] },
      'body: no body is named "bal". Did you mean "ball"?',
    ],
    [{ type: "grab", body: "floor", point: [0, 0, 0] }, '"floor" is static'],
    [{ type: "impuls" }, 'Did you mean "impulse"?'],
    [{ type: "add", body: ball() }, 'already uses the name "ball"'],
    [{ type: "remove", body: "ball", time: 1 }, "takes no time"],
    [{ type: "force", body: "ball", force: [NaN, 0, 0] }, "force"],
    [undefined, "object"],
  ]) {
    await expect(worker.send(command)).rejects.toThrow(message);
  }
  await expect(worker.load({ rules: [{ step() {} }] })).rejects.toThrow("only data");
  await expect(worker.seek(-1)).rejects.toThrow(InputError);
  expect(() => worker.advance(NaN)).toThrow(InputError);
  expect([await worker.hash(), await worker.history()]).toEqual([hash, []]);
});

test("a long seek gives way to the next", async () => {
  const { worker } = await play(weightless);
  const long = worker.seek(80_000);
  await worker.debugLines();
  await Promise.all([long, worker.seek(1)]);
  expect(worker.time).toBe(1);
});

test("a rule that throws stops at its last good step", async () => {
  const step = (state) => {
    if (++state.count > 30) throw new Error("enough");
  };
  const rule = {
    name: "dot",
    state: { count: 0 },
    step,
    pose: ({ count }) => ({ position: [count, 0, 0] }),
  };
  const { worker } = await play(null, () => ({ rules: [rule] }));
  await expect(worker.seek(2)).rejects.toThrow("enough");
  expect([worker.time, positionOf(worker.frame(), "dot")[0]]).toEqual([0.5, 30]);
  const error = new Promise((resolve) => worker.on("error", resolve));
  worker.advance(0.1);
  expect(await error).toBeInstanceOf(InputError);
});

test("a worker that is dead or closed is an error, and no hang", async () => {
  const broken = new Worker("throw new Error('no start')", { eval: true });
  await expect(playInWorker(pile, { worker: broken })).rejects.toThrow(/has stopped.*no start/);

  const { worker, port } = await play(pile);
  const seeking = worker.seek(80_000);
  port.close();
  await expect(seeking).rejects.toThrow("has stopped");
  worker.advance(0.1);
  await expect(worker.hash()).rejects.toThrow("has stopped");
  await new Promise(setImmediate);
  expect(() => worker.advance(0.1)).toThrow("has stopped");

  const other = (await play(pile)).worker;
  const hash = other.hash();
  other.close();
  await expect(hash).rejects.toThrow("closed");
});

test("the built package starts a thread of its own", async () => {
  const built = await import("../../dist/worker.js");
  const worker = await built.playInWorker(pile);
  await worker.seek(1);
  expect(await worker.hash()).toBe(playedTo(pile, 60).hash());
  worker.close();
});
