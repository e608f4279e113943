import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { InputError } from "../../src/index.ts";
import { Replay, Rollback } from "../../src/rollback/index.ts";
import { ball, heap, make, run } from "../world/kit.ts";
import { Ledger } from "./kit.ts";

function start(options) {
  const ledger = new Ledger();
  const game = new Rollback(ledger, {
    players: ["ann", "bo"],
    idle: 0,
    apply: ledger.apply,
    ...options,
  });
  const play = (steps) => {
    for (let i = 0; i < steps; i++) {
      game.input("ann", game.stepCount, 1);
      game.step();
    }
  };
  return { ledger, game, play, bos: () => ledger.lines.map(([, bo]) => bo) };
}

test("a late input gives a world the bits that it would have had on time", () => {
  const setUp = () => {
    const { world, ball: body } = make([...heap(12), ball({ position: [-2, 0.5, 0] })]);
    run(world, 0.5);
    return { world, push: (speed) => body.applyImpulse([speed * body.mass, 0, 0]) };
  };
  const speeds = [0, 0, 3, 3, 0, -1, 0, 0, 2, 0];
  const punctual = setUp();
  for (const speed of speeds) {
    punctual.push(speed);
    punctual.world.step();
  }
  const { world, push } = setUp();
  const game = new Rollback(world, { players: ["bo"], idle: 0, apply: ({ bo }) => push(bo) });
  speeds.forEach(() => game.step());
  expect(world.hash()).not.toBe(punctual.world.hash());
  speeds.forEach((speed, i) => game.input("bo", 30 + i, speed));
  expect(game.catchUp()).toBe(8);
  expect(game.confirmed).toEqual({ step: 40, hash: punctual.world.hash() });
});

test("a missing input is the last one again, and a right guess repeats nothing", () => {
  const { game, play, bos } = start();
  play(5);
  game.input("bo", 2, 7);
  expect([game.catchUp(), bos()]).toEqual([3, [0, 0, 7, 7, 7]]);
  game.input("bo", 3, 7);
  game.input("bo", 0, 0);
  expect([game.catchUp(), game.confirmed.step]).toEqual([0, 1]);
});

test("predict is given the last real input and its age", () => {
  const { game, play, bos } = start({ predict: (last, age) => Math.max(last - age, 0) });
  game.input("bo", 0, 3);
  play(4);
  expect(bos()).toEqual([3, 2, 1, 0]);
  game.input("bo", 1, 2);
  game.input("bo", 2, 5);
  expect([game.catchUp(), bos()]).toEqual([2, [3, 2, 5, 4]]);
});

test("it says when to wait, and refuses an input that has left the window", () => {
  const { game, play, bos } = start({ window: 3 });
  play(2);
  expect(game.mustWait).toBe(false);
  play(1);
  expect(game.mustWait).toBe(true);
  game.input("bo", 0, 4);
  expect(game.mustWait).toBe(false);
  play(2);
  expect(() => game.input("bo", 1, 9)).toThrow(/"bo" for step 1 is too old: the oldest .* is 2/);
  game.input("bo", 2, 9);
  game.catchUp();
  expect(bos()).toEqual([4, 4, 9, 9, 9]);
});

test("it makes no more checkpoints than its window needs", () => {
  const { ledger, game, play } = start({ window: 4 });
  play(4);
  for (let step = 0; step < 100; step++) {
    game.input("bo", step, step);
    play(1);
  }
  expect(ledger.marksMade).toBe(5);
});

test("inputs are copied, and equal whatever the order of their keys", () => {
  const { game, play, bos } = start();
  const input = { y: [1], x: -0 };
  game.input("bo", 0, input);
  input.y[0] = 2;
  game.input("bo", 0, { x: 0, y: [1], z: undefined });
  play(1);
  expect(bos()).toEqual([{ x: 0, y: [1] }]);
});

const loop = {};
loop.self = loop;

test.each([
  [["boo", 0, 1], /no player is named "boo". Did you mean "bo"/],
  [["bo", 0.5, 1], /^step: /],
  [["bo", 1e6, 1], /more than 10000 steps ahead/],
  [["bo", 0, { x: [NaN] }], /^input\.x\[0\]: must be plain data/],
  [["bo", 0, new Map()], /must be plain data/],
  [["bo", 0, loop], /nested more than/],
  [["ann", 0, 2], /already given another input for step 0/],
])("a bad input is refused, and changes nothing: %#", (args, message) => {
  const { game, play } = start();
  play(2);
  expect(() => game.input(...args)).toThrow(message);
  expect([game.catchUp(), game.confirmed.step]).toEqual([0, 0]);
});

test("bad options are refused by name", () => {
  expect(() => start({ players: ["a", "a"] })).toThrow(/^players: /);
  expect(() => start({ windw: 3 })).toThrow(/Did you mean "window"/);
  expect(() => start({ idle: undefined })).toThrow(/^idle: /);
  expect(() => new Rollback({ step() {} }, {})).toThrow(/^simulation\.checkpoint: /);
});

test("after a step that throws, the next call takes it again", () => {
  let failsAt = 2;
  const flags = [];
  const { ledger, game, play, bos } = start({
    apply(inputs, step) {
      ledger.apply(inputs);
      flags.push(game.resimulating);
      if (step !== failsAt) return;
      ledger.step();
      throw new Error("oops");
    },
  });
  expect(() => play(3)).toThrow("oops");
  failsAt = 1;
  play(1);
  game.input("bo", 0, 5);
  expect(() => game.catchUp()).toThrow("oops");
  failsAt = -1;
  play(1);
  expect(bos()).toEqual([5, 5, 5, 5]);
  expect(flags.map(Number).join("")).toBe("000011110");
});

test("a desync is told once, by the hash of a confirmed step and never of a guess", () => {
  const onDesync = vi.fn();
  const { game, play } = start({ onDesync });
  play(3);
  game.compare({ step: 1, hash: "[[1,5]]" });
  game.compare({ step: 2, hash: "other" });
  game.input("bo", 0, 5);
  game.catchUp();
  expect(game.desync).toBeUndefined();
  game.input("bo", 1, 5);
  game.catchUp();
  game.compare({ step: 2, hash: "yet another" });
  expect(onDesync.mock.calls).toEqual([[{ step: 2, local: "[[1,5],[1,5]]", remote: "other" }]]);
});

test("with any delays, order and duplicates, the true inputs are played, confirmed and recorded", () => {
  const message = fc.record({
    input: fc.nat(2),
    delays: fc.array(fc.integer({ min: -3, max: 12 }), { minLength: 1, maxLength: 2 }),
  });
  const script = fc.array(fc.tuple(message, message), { minLength: 1, maxLength: 80, size: "max" });
  const property = fc.property(script, fc.integer({ min: 1, max: 10 }), (steps, window) => {
    const truth = steps.map((pair) => pair.map(({ input }) => input));
    const { ledger, game } = start({ window, record: true });
    for (let tick = -3; game.confirmed.step < steps.length; tick++) {
      steps.forEach((pair, step) =>
        pair.forEach(({ input, delays }, player) => {
          const isDue = delays.includes(tick - step) && step >= game.oldestStep;
          if (isDue) game.input(["ann", "bo"][player], step, input);
        }),
      );
      if (tick >= 0 && game.stepCount < steps.length && !game.mustWait) game.step();
      else game.catchUp();
      expect(game.confirmed.hash).toBe(JSON.stringify(truth.slice(0, game.confirmed.step)));
    }
    expect(ledger.lines).toEqual(truth);
    const again = new Ledger();
    const replay = new Replay(again, JSON.parse(JSON.stringify(game.recording())), again.apply);
    while (!replay.done) replay.step();
    expect([again.lines, replay.desync]).toEqual([truth, undefined]);
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
});

// Never change this: it stands for what users have stored.
const version1 = {
  aplombRecording: 1,
  players: ["ann", "bo"],
  start: 0,
  end: 3,
  inputs: [
    [[0, 1]],
    [
      [0, 0],
      [2, 4],
    ],
  ],
  hashes: [
    [0, "[]"],
    [3, "[[1,0],[1,0],[1,4]]"],
  ],
};

test("a recording holds the changes of confirmed steps, and guesses that became final", () => {
  const { game, play } = start({ record: true, window: 2 });
  game.input("bo", 2, 4);
  play(4);
  expect(game.recording()).toEqual(version1);
});

test("a replay of format version 1 plays, and tells where another simulation departs from it", () => {
  const play = (change) => {
    const ledger = new Ledger();
    const replay = new Replay(ledger, version1, (inputs) => ledger.apply({ ...inputs, ...change }));
    while (!replay.done) replay.step();
    expect(() => replay.step()).toThrow(/ends at step 3/);
    return replay.desync?.step;
  };
  expect([play({}), play({ bo: 0 })]).toEqual([undefined, 3]);
});

test.each([
  [{ aplombRecording: 2, more: 1 }, /version 2 needs a newer Aplomb/],
  [{ aplombRecording: undefined }, /^aplombRecording: /],
  [{ inputs: [[[0, 1]]] }, /one list for each player/],
  [{ inputs: [[[0, 1]], [[1, 1]]] }, /^inputs\[1\]: must begin/],
  [
    {
      inputs: [
        [[0, 1]],
        [
          [0, 1],
          [0, 2],
        ],
      ],
    },
    /^inputs\[1\]\[1\]: the steps must rise/,
  ],
  [{ start: 4 }, /^end: /],
])("a bad recording is refused: %j", (change, message) => {
  const open = () => new Replay(new Ledger(), { ...version1, ...change }, () => {});
  expect(open).toThrow(InputError);
  expect(open).toThrow(message);
});
