import fc from "fast-check";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { ball, box, crate, floor, heap, make, record, run, sphere, turn, X, Y } from "./kit.ts";

const hashes = (world, seconds) => record(world, seconds, () => world.hash());

test("equal worlds have equal hashes at every step, whatever is read from them", () => {
  const [quiet, watched] = [make(heap(20)).world, make(heap(20)).world];
  watched.on("afterStep", () => [watched.transformsAt(0.5), watched.checkpoint()]);
  const history = hashes(quiet, 2);
  expect(hashes(watched, 2)).toEqual(history);
  expect(new Set(history).size).toBe(120);
});

test.each([
  { position: [0, 0.5000001, 0] },
  { rotation: turn(Y, 1e-6) },
  { velocity: [1e-9, 0, 0] },
  { angularVelocity: [0, 0, 1e-9] },
  { shape: box(1, 1, 1.0001) },
  { type: "kinematic" },
  { mass: 999 },
  { friction: 0.6 },
  { restitution: 0.1 },
  { linearDamping: 0.1 },
  { angularDamping: 0.1 },
])("the hash notices %j", (keys) => {
  expect(make([crate(keys)]).world.hash()).not.toBe(make([crate()]).world.hash());
});

test.each([{ gravity: [0, -9.8, 0] }, { rate: 61 }, { sleep: false }])(
  "the hash notices the world's %j",
  (settings) => expect(new World(settings).hash()).not.toBe(new World().hash()),
);

test("the hash notices a pending force, and ignores names, looks and the sign of zero", () => {
  const plain = make([crate()]);
  const dressed = make([crate({ name: "other", look: { color: "red" }, velocity: [-0, 0, 0] })]);
  expect(dressed.world.hash()).toBe(plain.world.hash());
  plain.crate.applyForce(X);
  expect(dressed.world.hash()).not.toBe(plain.world.hash());
});

test("a rewind replays the same bits, backward or forward, any number of times", () => {
  const { world } = make(heap(20));
  run(world, 1);
  const early = world.checkpoint();
  const first = hashes(world, 1);
  const late = world.checkpoint();
  const second = hashes(world, 1);
  for (const [mark, time, history] of [
    [early, 1, first],
    [early, 1, first],
    [late, 2, second],
    [early, 1, first],
  ]) {
    world.rewind(mark);
    expect(world.time).toBe(time);
    expect(hashes(world, 1)).toEqual(history);
  }
});

test("a rewind brings removed bodies back, and makes later ones stale", () => {
  const { world, ball: removed } = make([floor(), ball()]);
  const mark = world.checkpoint();
  world.remove(removed);
  const later = world.addBody(crate({ name: "ball" }));
  world.rewind(mark);
  expect([removed.removed, later.removed]).toEqual([false, true]);
  expect(world.body("ball")).toBe(removed);
  expect(removed.shape).toEqual(sphere(0.5));
});

test("a checkpoint that is reused holds the new moment only", () => {
  const { world } = make(heap(5));
  const old = world.checkpoint();
  run(world, 1);
  const [mark, hash] = [world.checkpoint(old), world.hash()];
  run(world, 1);
  expect(() => world.rewind(old)).toThrow("reused");
  world.rewind(mark);
  expect(world.hash()).toBe(hash);
});

test("whatever is done after a checkpoint leaves no trace once it is rewound", () => {
  const pick = (world, n) => world.bodies[1 + (n % (world.bodies.length - 1))];
  const edits = [
    (world, n) => run(world, n / 60),
    (world, n) => world.remove(pick(world, n)),
    (world, n) => pick(world, n).applyForce([1e4, 0, 0]),
    (world, n) => (pick(world, n).position = [0, n / 10, 0]),
    (world, n) => (world.gravity = [n, -5, 0]),
    (world, n) => {
      for (let i = 0; i < n; i++)
        world.addBody({ shape: sphere(0.1 + i / 99), position: [i, 1, 0] });
    },
  ];
  const future = (world) => [world.addBody({ shape: box(0.7) }).name, ...hashes(world, 0.3)];
  const script = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(40)), { maxLength: 8 });
  const property = fc.property(fc.nat(200), script, (steps, actions) => {
    const [edited, untouched] = [make(heap(9)).world, make(heap(9)).world];
    for (const world of [edited, untouched]) run(world, steps / 60);
    const mark = edited.checkpoint();
    for (const [edit, n] of actions) edit(edited, n);
    edited.rewind(mark);
    expect(future(edited)).toEqual(future(untouched));
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});
