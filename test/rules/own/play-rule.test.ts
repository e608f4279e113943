import fc from "fast-check";
import { expect, test } from "vitest";
import { quat, Random, vec3 } from "../../../src/math/index.ts";
import { playRule } from "../../../src/rules/index.ts";
import { bake } from "../../../src/scene/index.ts";
import { InputError } from "../../../src/schema/index.ts";

const lift = { state: { y: 0 }, step: ({ y }, dt) => ({ y: y + 2 * dt }) };
const namesOf = ({ objects }) => objects.map(({ name }) => name);

function errorOf(action) {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error;
  }
  throw new Error("nothing was thrown");
}

test("frames of any length give the same fixed steps", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 250 }), { minLength: 1 }), (gaps) => {
      const player = playRule(lift, { rate: 50 });
      const steps = gaps.reduce((sum, gap) => sum + player.advance(gap / 1000), 0);
      const elapsed = gaps.reduce((sum, gap) => sum + gap);
      expect(steps).toBe(Math.floor(elapsed / 20));
      expect(player.state.y).toBeCloseTo(steps / 25, 10);
      // What is drawn is one step behind, so that it is never a guess.
      expect(player.frame().poses[1]).toBeCloseTo(Math.max(0, elapsed - 20) / 500, 6);
    }),
    { seed: 1 },
  );
});

test("a long gap is cut to a quarter of a second", () => {
  expect(playRule(lift).advance(3600)).toBe(15);
});

test("a rule that changes its state and draws random numbers is scrubbed exactly", () => {
  const rule = {
    state: { position: [0, 0, 0], random: new Random(3), visits: new Map() },
    step(state) {
      const axis = state.random.integer(0, 2);
      state.position[axis] += state.random.normal();
      state.visits.set(axis, (state.visits.get(axis) ?? 0) + 1);
    },
  };
  const random = new Random(3);
  const path = [[0, 0, 0]];
  for (let i = 0; i < 600; i++) {
    path.push([...path[i]]);
    path[i + 1][random.integer(0, 2)] += random.normal();
  }
  fc.assert(
    fc.property(fc.array(fc.nat(600), { maxLength: 8 }), (steps) => {
      const player = playRule(rule, { maxCheckpoints: 4 });
      for (const step of steps) {
        player.seek(step / 60);
        expect(player.state.position).toEqual(path[step]);
        expect([...player.state.visits.values()].reduce((a, b) => a + b, 0)).toBe(step);
      }
    }),
    { seed: 2, numRuns: 15 },
  );
  expect(rule.state).toEqual({ position: [0, 0, 0], random: new Random(3), visits: new Map() });
});

test("between steps, position, turn, scale and channels are blended", () => {
  const player = playRule(
    {
      state: { a: 0 },
      step: ({ a }) => ({ a: a + 1 }),
      pose: ({ a }) => ({ x: a, rotation: quat.fromAxisAngle(vec3.Y, a), scale: 1 + a }),
    },
    { rate: 1 },
  );
  player.seek(1.25);
  const expected = [1.25, 0, 0, 0, Math.sin(0.625), 0, Math.cos(0.625), 2.25, 2.25, 2.25];
  expect([...player.frame().poses]).toEqual(expected.map((part) => expect.closeTo(part, 12)));
  expect(player.channels("rule")).toEqual({ a: 1.25 });
});

test("a scratch vector in the result does not spoil the step before", () => {
  const scratch = [0, 0, 0];
  const step = ({ position }) => ((scratch[0] = position[0] + 1), { position: scratch });
  const player = playRule({ state: { position: [0, 0, 0] }, step }, { rate: 1 });
  player.seek(2.5);
  expect(player.frame().poses[0]).toBe(2.5);
});

test("links, cycles, typed arrays and classes that clone themselves survive a rewind", () => {
  class Counter {
    #count;
    constructor(count = 0) {
      this.#count = count;
    }
    clone = () => new Counter(this.#count);
    next = () => ++this.#count;
  }
  const links = Array.from({ length: 20_000 }, () => ({ x: 0 }));
  links.forEach((link, i) => (link.next = links[(i + 1) % links.length]));
  const player = playRule({
    state: { links, total: new Float32Array(1), counter: new Counter() },
    step({ links, total, counter }) {
      links.at(-1).next.x++;
      total[0] += counter.next();
    },
  });
  const [mark, hash] = [player.checkpoint(), player.hash()];
  player.step();
  player.rewind(mark);
  expect(player.hash()).toBe(hash);
  player.seek(2 / 60);
  expect([player.state.links[0].x, player.state.total[0]]).toEqual([2, 3]);
});

test("a change to the state carries on, and leaves checkpoints alone", () => {
  const player = playRule(lift, { rate: 1 });
  const mark = player.checkpoint();
  player.state.y = 10;
  player.step();
  expect(player.state.y).toBe(12);
  player.rewind(mark);
  expect(player.state.y).toBe(0);
});

test("one state moves many objects, which may come and go", () => {
  const player = playRule(
    {
      name: "drop",
      state: [{ y: 0 }],
      step: (drops, _dt, { time }) => [
        ...drops.filter(({ y }) => y > -2).map((drop) => ({ ...drop, y: drop.y - 1 })),
        { name: `t${time}`, y: 0, shape: { type: "box", size: [1, 1, 1] }, look: { color: "red" } },
      ],
    },
    { rate: 1 },
  );
  player.seek(3);
  expect(namesOf(player.frame())).toEqual(["t0", "t1", "t2"]);
  expect(player.frame().objects[0]).toMatchObject({
    shape: { type: "box" },
    look: { color: "#ff0000" },
  });
  player.seek(1.5);
  expect(namesOf(player.frame())).toEqual(["drop_0", "t0"]);
  expect([player.frame().poses[1], player.frame().poses[11]]).toEqual([-1.5, -0.5]);
});

test("a rule bakes, at any frame rate", async () => {
  let text = "";
  const player = playRule({ ...lift, name: "lift" }, { rate: 7, duration: 1 });
  for await (const chunk of bake(player, { format: "csv", fps: 4 })) text += Buffer.from(chunk);
  const rows = text.trim().split("\n").slice(1);
  expect(rows.map((row) => row.split(",")).map(([, name, , y]) => [name, +y])).toEqual(
    [0, 0.5, 1, 1.5, 2].map((y) => ["lift", expect.closeTo(y, 12)]),
  );
});

test.each([
  [(s) => void (s.y = s.speed * 2), /^step: at 1 s, state\.y is NaN\.$/],
  [(s) => ({ ...s, list: new Float64Array([1, NaN]) }), /state\.list\[1\] is NaN/],
  [(s) => (s.y += 1), /it returned 1 for a state that is an object\. Return the whole state/],
  [() => null, /it returned null/],
  [async (s) => s.no.such, /cannot be async/],
  [(s) => ({ ...s, random: Math.random }), /state\.random is a function, which a rewind cannot/],
  [(s) => (s.y++, s.no.such), /^step: at 0 s, it threw TypeError/],
])("a bad step is refused, and changes nothing: %s", (step, message) => {
  const player = playRule({ state: { y: 0 }, step }, { rate: 1 });
  expect(errorOf(() => player.step()).message).toMatch(message);
  expect([player.stepCount, player.state]).toEqual([0, { y: 0 }]);
});

test("what a step throws is the error's cause", () => {
  const cause = new RangeError("too far");
  const step = () => {
    throw cause;
  };
  expect(errorOf(() => playRule({ state: 0, step }).advance(1)).cause).toBe(cause);
});

const posed = (pose) => () => playRule({ ...lift, pose: () => pose }).frame();

test.each([
  [() => playRule({ step: lift.step }), /^state: is missing/],
  [() => playRule({ state: 0, stpe() {} }), /Did you mean "step"/],
  [() => playRule({ ...lift, state: { y: NaN } }), /^state\.y: is NaN/],
  [() => playRule(lift, { rate: 0 }), /^rate: must be positive/],
  [() => playRule(lift).seek(-1), /^time: must be from 0/],
  [() => playRule(lift).advance(NaN), /^seconds: must be a finite number/],
  [() => playRule(lift).rewind(playRule(lift).checkpoint()), /no checkpoint of this rule/],
  [() => playRule({ state: 0, step() {} }).step(), /Return the next one/],
  [() => playRule({ state: 0, step: (n) => n }).frame(), /^state: .*nothing to show/],
  [posed({ position: [1, 2] }), /^pose: at 0 s, result\.position must be 3 numbers/],
  [posed({ y: Infinity }), /result\.y must be a finite number/],
  [posed({ rotation: 0.3 }), /quat\.fromAxisAngle/],
  [posed({ rotation: [0, 0, 0, 0] }), /result\.rotation is zero/],
  [posed([0, 1].map((y) => ({ name: "a", y }))), /result\[1\] is a second object named "a"/],
])("bad input is refused: %s", (action, message) => {
  expect(errorOf(action).message).toMatch(message);
});
