import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  add,
  ball,
  box,
  crate,
  dice,
  expectNear,
  floor,
  G,
  ground,
  heap,
  inSpace,
  make,
  run,
  stack,
  terrain,
  X,
  Y,
  ZERO,
} from "./kit.ts";

/** Each event as text, such as "contactBegin ball floor". */
function logOf(world, ...names) {
  const log = [];
  const subjects = (event) =>
    event.bodies?.map(({ name }) => name).sort() ??
    (event.body ? [event.sensor.name, event.body.name] : [event.name]);
  for (const name of names)
    world.on(name, (event) => log.push([name, ...subjects(event)].join(" ")));
  return log;
}
const CONTACT = ["contactBegin", "contactEnd"];
const [BEGIN, END] = CONTACT.map((name) => `${name} ball floor`);
const zone = (keys) =>
  crate({ name: "zone", type: "static", sensor: true, position: ZERO, ...keys });

test.each([floor(), ground({ shape: terrain("mesh", 40, 40) })])(
  "contact with a $shape.type begins on landing, lasts through rolling and sleep, and ends on leaving",
  (base) => {
    const { world, ball: body } = make([
      base,
      ball({ position: [0, 2.5, 0], velocity: [2, 0, 1], rollingResistance: 0.2 }),
    ]);
    const log = logOf(world, ...CONTACT);
    while (log.length === 0 && world.time < 1) world.step();
    expectNear(world.time, Math.sqrt(4 / G) + 1 / 120, 1 / 119);
    run(world, 4);
    expect([body.asleep, log]).toEqual([true, [BEGIN]]);
    body.velocity = [0, 5, 0];
    run(world, 0.1);
    expect(log).toEqual([BEGIN, END]);
  },
);

test("a bounce within one step begins and ends a contact", () => {
  const { world } = make([floor(), ball({ position: [0, 2.5, 0], restitution: 1 })]);
  const log = logOf(world, ...CONTACT);
  run(world, 2.5);
  expect(log).toEqual([BEGIN, END, BEGIN, END]);
});

test("a near miss is no contact", () => {
  const { world } = inSpace([floor(), ball({ position: [0, 0.51, 0], velocity: [3, 0, 0] })]);
  const log = logOf(world, ...CONTACT, "hit");
  run(world, 1);
  expect(log).toEqual([]);
});

test("removing a body ends its contacts, under its own name", () => {
  const { world, ball: body } = make([floor(), ball()]);
  const log = logOf(world, ...CONTACT);
  run(world, 1);
  world.remove(body);
  world.addBody(crate({ position: [0, 9, 0] }));
  world.step();
  expect(log).toEqual([BEGIN, END]);
});

test.each([0, 0.5])(
  "a hit with restitution %f gives its point, speed and impulse",
  (restitution) => {
    for (const height of [1, 1.03, 1.06, 1.09]) {
      const falling = ball({
        position: [3, height, 4],
        velocity: [0, -6, 0],
        mass: 2,
        restitution,
      });
      const { world, floor: base } = inSpace([floor(), falling]);
      const hits = [];
      world.on("hit", (hit) => hits.push(hit));
      run(world, 1);
      expect(hits).toHaveLength(1);
      const [{ bodies, point, normal, speed, impulse }] = hits;
      expectNear(point, [3, 0, 4], 0.01);
      expectNear(normal, bodies[0] === base ? Y : [0, -1, 0], 1e-4);
      expectNear(speed, 6, 0.06);
      expectNear(impulse, 12 * (1 + restitution), 0.6);
    }
  },
);

test("a resting stack makes no hits", () => {
  const { world } = make([floor(), ...stack(5)], { sleep: false });
  const log = logOf(world, "hit");
  run(world, 2);
  expect(log).toEqual([]);
});

test("sleep and wake are reported once each, before afterStep", () => {
  const { world, ball: body } = make([floor(), ball()]);
  const log = logOf(world, "sleep", "wake");
  run(world, 1);
  body.applyImpulse([500, 0, 0]);
  world.on("afterStep", () => log.push("after"));
  world.step();
  expect(log).toEqual(["sleep ball", "wake ball", "after"]);
});

test.each([3, 300])(
  "a sensor reports a ball that passes at %i m/s, and does not slow it",
  (speed) => {
    const { world, ball: body } = inSpace([
      zone(),
      ball({ position: [-2.5, 0, 0], velocity: [speed, 0, 0] }),
    ]);
    const log = logOf(world, "sensorEnter", "sensorExit", ...CONTACT, "hit");
    run(world, 2);
    expect(log).toEqual(["sensorEnter zone ball", "sensorExit zone ball"]);
    expect(body.velocity).toEqual([speed, 0, 0]);
  },
);

test("a body that sleeps in a sensor stays in it, until it is removed", () => {
  const { world, ball: body } = make([floor(), zone({ shape: box(3) }), ball()]);
  const log = logOf(world, "sensorEnter", "sensorExit");
  run(world, 2);
  expect([body.asleep, log]).toEqual([true, ["sensorEnter zone ball"]]);
  world.remove(body);
  world.step();
  expect(log).toEqual(["sensorEnter zone ball", "sensorExit zone ball"]);
});

test("a sensor notices a kinematic body, and a sleeper that it is put over", () => {
  const walker = crate({ type: "kinematic", position: [-3, 0, 0], velocity: X });
  const { world } = inSpace([zone(), walker, ball({ position: [0, 9, 0] })]);
  const log = logOf(world, "sensorEnter");
  run(world, 3);
  world.addBody(zone({ name: "late", position: [0, 9, 0] }));
  world.step();
  expect(log).toEqual(["sensorEnter zone crate", "sensorEnter late ball"]);
});

test("handlers may add and remove anything, and contacts still pair up", () => {
  const { world, floor: base } = make([...heap(20), zone({ shape: box(2) })]);
  const random = dice(1);
  const touching = new Set();
  const keyOf = ({ bodies }) =>
    bodies
      .map(({ name }) => name)
      .sort()
      .join();
  let replaced = 0;
  world.on("contactBegin", (event) => {
    expect(touching.has(keyOf(event))).toBe(false);
    touching.add(keyOf(event));
  });
  world.on("contactEnd", (event) => expect(touching.delete(keyOf(event))).toBe(true));
  const replace = (body) => {
    if (body.removed || body.type === "static") return;
    world.remove(body);
    const added = world.addBody({ shape: box(0.4), position: add(random.vector(1), [0, 3, 0]) });
    if (++replaced % 3) return;
    world.addJoint({ type: "distance", bodies: [base.name, added.name], limits: [0, 9] });
  };
  world.on("hit", ({ bodies }) => bodies.forEach(replace));
  world.on("sensorEnter", ({ body }) => replace(body));
  run(world, 4);
  for (const body of world.bodies) world.remove(body);
  world.step();
  expect(replaced).toBeGreaterThan(50);
  expect([...touching]).toEqual([]);
});

test("listening changes nothing, and a rewind replays the same events", () => {
  const [heard, quiet] = [make(heap(12)).world, make(heap(12)).world];
  const log = logOf(heard, ...CONTACT, "hit", "sleep", "wake");
  run(heard, 1);
  const mark = heard.checkpoint();
  log.length = 0;
  run(heard, 2);
  const first = log.splice(0);
  heard.rewind(mark);
  run(heard, 2);
  run(quiet, 3);
  expect(first.length).toBeGreaterThan(10);
  expect(log).toEqual(first);
  expect(heard.hash()).toBe(quiet.hash());
});

test("a handler that throws costs no other event", () => {
  const { world } = make([floor(), ball(), crate({ position: [3, 0.5, 0] })]);
  const log = logOf(world, "contactBegin");
  const stop = world.on("contactBegin", () => {
    throw new Error("mine");
  });
  expect(() => world.step()).toThrow("mine");
  stop();
  world.step();
  expect(log.sort()).toEqual([BEGIN, "contactBegin crate floor"]);
});

test("a body that goes 10,000 km out is set aside and reported, and the rest go on", () => {
  const lost = ball({ position: [1e6, 0, 0], velocity: [1000, 0, 0] });
  const { world, ball: body, crate: other } = inSpace([lost, crate({ velocity: X })], { rate: 1 });
  const log = logOf(world, "unstable");
  run(world, 9100);
  expect([log, body.velocity]).toEqual([["unstable ball"], ZERO]);
  expectNear(body.position[0], 1e7, 1001);
  expectNear(other.position[0], 9100, 1);
});
