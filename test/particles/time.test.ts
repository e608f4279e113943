import fc from "fast-check";
import { expect, test } from "vitest";
import { ParticleSystem } from "../../src/particles/index.ts";
import { playScene } from "../../src/scene/index.ts";
import { Scrubber } from "../../src/simulation/scrubber.ts";
import { LiveScene } from "../../src/worker/live-scene.ts";
import { familyAt, G, gap, IDLE_FORCE, itemsOf, particlesAt, WEIGHTLESS } from "./particles.ts";

const FOUNTAIN = {
  birthRate: 40,
  bursts: [{ time: 0.3, count: 9, every: 0.7 }],
  life: [0.5, 2],
  speed: [2, 4],
  spread: 0.5,
  size: [0.1, 0.2],
  planes: [{}],
};

const STORM = {
  ...FOUNTAIN,
  capacity: 50,
  drag: [0, 1],
  forces: [{ type: "turbulence" }],
  onImpact: [{ count: 2, speed: 1, spread: 1, life: 0.3, onDeath: [{ count: 1, life: 0.2 }] }],
};

const stateOf = (system, frame = system.frame(1)) => [system.hash(), frame.swarms.map(itemsOf)];

test.each([FOUNTAIN, STORM])(
  "seeking in any order gives the bits that playing does",
  (definition) => {
    const played = new ParticleSystem(definition);
    const states = Array.from({ length: 240 }, () => {
      const state = stateOf(played);
      played.step();
      return state;
    });
    expect(new Set(states.map(([hash]) => hash)).size).toBe(240);
    const sought = new ParticleSystem(definition);
    for (const step of fc.sample(fc.nat(239), { seed: 8, numRuns: 30 })) {
      sought.seek(step / 60);
      expect(stateOf(sought)).toEqual(states[step]);
    }
  },
);

test("a day ahead costs only the births of one life, and keeps their spacing", () => {
  let calls = 0;
  const position = () => (calls++, [0, 0, 0]);
  const items = particlesAt(86_400, {
    birthRate: 1000,
    life: 1.0005,
    speed: 100,
    gravity: WEIGHTLESS,
    position,
  });
  expect(calls).toBeLessThan(1010);
  expect(items).toHaveLength(1001);
  items.forEach(({ position }, i) => expect(position[1]).toBeCloseTo(100 - 0.1 * i, 4));
});

test("neither the step nor the closed form changes a particle or a child", () => {
  const closed = particlesAt(3, FOUNTAIN);
  const splashing = { ...FOUNTAIN, onImpact: [{ count: 2, speed: [1, 2], spread: 1, life: 0.4 }] };
  const [coarse, fine] = [7, 200].map((rate) => familyAt(3, splashing, { rate }));
  for (const [items, expected] of [
    [coarse[0], closed],
    [fine[0], closed],
    [coarse[1], fine[1]],
  ]) {
    expect(expected.length).toBeGreaterThan(30);
    expect(items.map(({ id, size }) => [id, size])).toEqual(
      expected.map(({ id, size }) => [id, size]),
    );
    items.forEach(({ position }, i) =>
      expect(gap(position, expected[i].position)).toBeLessThan(1e-3),
    );
  }
  expect(particlesAt(3, { ...FOUNTAIN, seed: 1 })).not.toEqual(closed);
});

test("between steps, a stepped system is within g dt² / 8 of the parabola", () => {
  const definition = { ...FOUNTAIN, birthRate: 500, planes: [] };
  const [exact, stepped] = [[], IDLE_FORCE].map((forces) =>
    particlesAt(1.0071, { ...definition, forces }),
  );
  expect(stepped.map(({ id }) => id)).toEqual(exact.map(({ id }) => id));
  stepped.forEach(({ position }, i) =>
    expect(gap(position, exact[i].position)).toBeLessThan(G / 3600 / 8 + 1e-5),
  );
});

test("a change by hand ends the closed form, moves no particle, and is undone by a rewind", () => {
  const system = new ParticleSystem(FOUNTAIN);
  system.seek(2);
  const [mark, before] = [system.checkpoint(), stateOf(system)];
  system.placeAt([9, 0, 0]);
  expect(system.canJump).toBe(false);
  const items = itemsOf(system.frame().swarms[0]);
  expect(items).toHaveLength(before[1][0].length);
  items.forEach(({ position }, i) =>
    expect(gap(position, before[1][0][i].position)).toBeLessThan(1e-4),
  );
  system.seek(3);
  expect(() => system.seek(1)).toThrow("cannot be before 2 s");
  system.rewind(mark);
  expect([system.canJump, stateOf(system)]).toEqual([true, before]);
  system.seek(1);
  expect(itemsOf(system.frame().swarms[0])).toEqual(particlesAt(1, FOUNTAIN));
  expect(() => new ParticleSystem().rewind(mark)).toThrow("not a checkpoint of this");
});

test("a scene of scenery and closed forms is scrubbed with no steps, to the state that playing gives", () => {
  const floor = { type: "static", shape: { type: "box", size: [9, 1, 9] } };
  const scene = {
    bodies: [floor],
    particles: [{ ...FOUNTAIN, spread: "30deg", position: ["sin(t)", 1, 0] }],
  };
  const [played, sought] = [playScene(scene), playScene(scene)];
  for (let step = 0; step < 150; step++) played.step();
  let steps = 0;
  sought.world.on("afterStep", () => steps++);
  const scrubber = new Scrubber(sought);
  scrubber.seek(5000);
  scrubber.seek(2.5);
  expect([steps, stateOf(sought)]).toEqual([0, stateOf(played)]);
  sought.world.addBody({ shape: { type: "sphere", radius: 1 }, position: [0, 9, 0] });
  scrubber.seek(3);
  expect(steps).toBe(30);
});

test("in a scene, an emitter follows a body between its steps, and a path is a formula", () => {
  const player = playScene({
    bodies: [
      {
        name: "jet",
        type: "kinematic",
        shape: { type: "sphere", radius: 1 },
        velocity: [200, 0, 0],
      },
    ],
    particles: [
      {
        follow: "jet",
        position: [0, 1, 0],
        birthRate: 2000,
        parameters: { k: 3 },
        path: [0, 0, "k * age"],
      },
    ],
  });
  new Scrubber(player).seek(0.1);
  const items = itemsOf(player.frame(1).swarms[0]);
  expect(items).toHaveLength(201);
  items.forEach(({ position }, i) =>
    expect(gap(position, [0.1 * i, 1, 3 * (0.1 - i / 2000)])).toBeLessThan(1e-4),
  );
});

test("a scene's systems are limited together", () => {
  const particles = new Array(501).fill({ birthRate: 1 });
  expect(() => playScene({ particles })).toThrow("particles[500]: a scene may have 500");
});

test.each([
  [{ path: [0, "1 / age", 0] }, "particles[0].path[1]: at age = 0 s"],
  [{ follow: "jet" }, 'particles[0].follow: no body or rule is named "jet"'],
  [{ onDeath: [{ count: 1, path: [0, "agee", 0] }] }, "particles[0].onDeath[0].path[1]: "],
  [{ name: "a", onDeath: [{ count: 1, name: "a" }] }, "particles[0].onDeath[0].name: "],
])("a scene's %j is refused at its place", (entry, message) => {
  expect(() => playScene({ particles: [entry] })).toThrow(message);
});

test("the worker's scene jumps too, until it has a command to replay", () => {
  const live = new LiveScene(playScene({ particles: [FOUNTAIN] }).scene);
  new Scrubber(live).seek(80_000);
  expect(itemsOf(live.frame(1).swarms[0])).toEqual(particlesAt(80_000, FOUNTAIN));
  live.give({ type: "add", body: { type: "static", shape: { type: "sphere", radius: 1 } } });
  expect(live.canJump).toBe(false);
});

test.each([24, 45, 75, 144])(
  "moved by hand at 200 m/s and %i frames a second, it leaves them 0.1 m apart",
  (fps) => {
    const system = new ParticleSystem({ birthRate: 2000, gravity: WEIGHTLESS });
    for (let frame = 1; frame <= fps / 3; frame++) {
      system.moveTo([(200 * frame) / fps, 0, 0]);
      system.advance(1 / fps);
    }
    const misses = itemsOf(system.frame().swarms[0]).map(({ position }, i) =>
      gap(position, [0.1 * i, 0, 0]),
    );
    expect(misses.length).toBeGreaterThan(600);
    expect(Math.max(...misses)).toBeLessThan(1e-4);
  },
);
