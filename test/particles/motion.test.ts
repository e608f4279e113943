import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { familyAt, G, gap, IDLE_FORCE, one, particlesAt, WEIGHTLESS } from "./particles.ts";

/** A point over the floor y = 0, by small explicit steps, with Coulomb's friction on each impulse. */
function finelyStepped(position, velocity, restitution, friction, seconds) {
  const dt = 1e-5;
  let [x, y, z] = position;
  let [vx, vy, vz] = velocity;
  for (let step = Math.round(seconds / dt); step > 0; step--) {
    x += vx * dt;
    y += (vy - (G * dt) / 2) * dt;
    z += vz * dt;
    vy -= G * dt;
    if (y >= 0) continue;
    const impulse = -vy * (1 + restitution);
    const kept = Math.max(0, 1 - (friction * impulse) / Math.hypot(vx, vz, 1e-30));
    y *= -restitution;
    vy += impulse;
    vx *= kept;
    vz *= kept;
  }
  return [x, y, z];
}

test("closed-form bounces and slides agree with fine stepping, and with the stepped system", () => {
  const tenths = (min, max) => fc.integer({ min, max }).map((n) => n / 10);
  const throws = fc.record({
    position: fc.tuple(tenths(-9, 9), tenths(1, 30), tenths(-9, 9)),
    velocity: fc.tuple(tenths(-50, 50), tenths(-50, 50), tenths(-50, 50)),
    restitution: tenths(0, 10),
    friction: tenths(0, 6),
  });
  fc.assert(
    fc.property(throws, tenths(5, 30), (keys, time) => {
      const definition = one({ ...keys, planes: [{}] });
      const [closed] = particlesAt(time, definition);
      const [stepped] = particlesAt(time, { ...definition, forces: IDLE_FORCE }, { rate: 20 });
      const fine = finelyStepped(
        keys.position,
        keys.velocity,
        keys.restitution,
        keys.friction,
        time,
      );
      expect(gap(closed.position, fine)).toBeLessThan(1e-3);
      expect(gap(closed.position, stepped.position)).toBeLessThan(2e-4);
    }),
    { seed: 8, numRuns: 60 },
  );
});

test("a lossless bounce repeats its parabola every 2 v / g", () => {
  const definition = one({ velocity: [1, 4, 0], planes: [{}], restitution: 1, friction: 0 });
  const time = 10.5 * (8 / G);
  expect(gap(particlesAt(time, definition)[0].position, [time, 8 / G, 0])).toBeLessThan(1e-4);
});

test.each([
  [0.2, G * (Math.sin(0.5) - 0.2 * Math.cos(0.5))],
  [0.6, 0],
])("on a slope with friction %f, a particle gains %f m/s²", (friction, acceleration) => {
  const planes = [{ normal: [Math.sin(0.5), Math.cos(0.5), 0] }];
  const [{ position }] = particlesAt(2, one({ planes, friction }));
  expect(Math.hypot(...position)).toBeCloseTo(2 * acceleration, 2);
});

test("none leaves a trough, and all come to rest in it", () => {
  const planes = [
    [1, 1, 0],
    [-1, 1, 0],
  ].map((normal) => ({ normal }));
  const definition = {
    bursts: [{ count: 50 }],
    life: 20,
    position: [0, 1, 0],
    speed: [1, 9],
    spread: 3,
    planes,
  };
  for (const {
    position: [x, y],
  } of particlesAt(1, definition))
    expect(y).toBeGreaterThan(Math.abs(x) - 1e-5);
  for (const {
    position: [x, y],
  } of particlesAt(9, definition))
    expect(Math.hypot(x, y)).toBeLessThan(1e-2);
});

describe.each([[[]], [IDLE_FORCE]])("with forces %j", (forces) => {
  test.each([1e-4, 0.2, 3, 500])("drag %f leads to the wind and the terminal velocity", (drag) => {
    const [{ position, velocity }] = particlesAt(
      2,
      one({ drag, wind: [3, 0, 0], velocity: [0, 5, 1], forces }),
    );
    const reach = -Math.expm1(-2 * drag) / drag;
    const [start, end] = [
      [0, 5, 1],
      [3, -G / drag, 0],
    ];
    expect(
      gap(
        position,
        end.map((v, i) => 2 * v + (start[i] - v) * reach),
      ),
    ).toBeLessThan(1e-4);
    expect(
      gap(
        velocity,
        end.map((v, i) => v + (start[i] - v) * Math.exp(-2 * drag)),
      ),
    ).toBeLessThan(1e-4);
  });

  test("a bubble rises steadily on a helix", () => {
    const circling = { radius: 0.5, frequency: 0.25 };
    const [a, b] = [1, 2].map(
      (time) => particlesAt(time, one({ speed: 1, gravity: WEIGHTLESS, circling, forces }))[0],
    );
    expect(Math.hypot(a.position[0], a.position[2])).toBeCloseTo(0.5, 5);
    expect(gap(b.position, [a.position[2], 2, -a.position[0]])).toBeLessThan(1e-5);
    expect(Math.hypot(...b.velocity)).toBeCloseTo(Math.hypot(1, Math.PI / 4), 5);
  });

  test("a plane that kills does so at the moment of touch", () => {
    const definition = one({ position: [0, 1, 0], planes: [{ kill: true }], forces });
    expect(particlesAt(Math.sqrt(2 / G) - 1e-4, definition)).toHaveLength(1);
    expect(particlesAt(Math.sqrt(2 / G) + 1e-4, definition)).toHaveLength(0);
  });
});

test("a particle keeps Kepler's circular orbit for ten turns", () => {
  const forces = [{ type: "attractor", strength: 4, radius: 0.001 }];
  const orbit = one({ position: [1, 0, 0], velocity: [0, 0, 2], gravity: WEIGHTLESS, forces });
  const [{ position }] = particlesAt(10 * Math.PI, orbit, { rate: 240 });
  expect(Math.hypot(...position)).toBeCloseTo(1, 3);
  expect(gap(position, [1, 0, 0])).toBeLessThan(0.01);
});

test("a vortex drives round its axis, and pulls toward it", () => {
  const forces = [{ type: "vortex", strength: 3, pull: 2, radius: 2 }];
  const [{ velocity }] = particlesAt(
    0.01,
    one({ position: [2, 7, 0], gravity: WEIGHTLESS, forces }),
    { rate: 100 },
  );
  expect(gap(velocity, [-0.02, 0, -0.03])).toBeLessThan(1e-6);
});

test("turbulence has about its strength, and no mean", () => {
  const items = particlesAt(1 / 60, {
    bursts: [{ count: 4000 }],
    emitter: { type: "box", size: [50, 50, 50] },
    gravity: WEIGHTLESS,
    forces: [{ type: "turbulence", strength: 60 }],
  });
  const mean = (value) =>
    items.reduce((sum, { velocity }) => sum + value(velocity), 0) / items.length;
  expect(Math.sqrt(mean((v) => Math.hypot(...v) ** 2))).toBeCloseTo(1, 1);
  for (const axis of [0, 1, 2]) expect(mean((v) => v[axis])).toBeCloseTo(0, 1);
});

test("size, colour, opacity and spin follow their curves", () => {
  const definition = one({
    life: 4,
    size: 2,
    color: "#ff8000",
    opacity: 0.8,
    spin: 1,
    spinSpeed: 2,
    sizeOverLife: [
      [0.1, 0],
      [0.5, 4],
    ],
    colorOverLife: ["white", "black"],
    opacityOverLife: [0, 1, 0],
    spinOverLife: [0, 8],
  });
  const [{ size, color, spin, age }] = particlesAt(1, definition);
  expect(size).toBeCloseTo(3, 5);
  expect([color, spin, age]).toEqual([[191, 96, 0, 102], 5, 0.25]);
});

test("a path is any function of age and random values", () => {
  const path = (age, [r], life) => [Math.cos(2 * Math.PI * r) * age, age * age, life];
  const items = particlesAt(1.5, { bursts: [{ count: 20 }], position: [0, 1, 0], path });
  expect(new Set(items.map(({ position }) => position[0])).size).toBe(20);
  for (const { position, velocity } of items) {
    expect(gap(position.slice(1), [3.25, 2])).toBeLessThan(1e-6);
    expect(gap(velocity, [position[0] / 1.5, 3, 0])).toBeLessThan(1e-4);
  }
});

describe.each([5, 60])("at %i steps a second", (rate) => {
  test("children are born where and when the parent dies", () => {
    const onDeath = [
      {
        count: 30,
        emitter: { type: "sphere", radius: 0 },
        speed: 2,
        inherit: 1,
        inheritColor: true,
      },
    ];
    const [parents, children] = familyAt(2, one({ life: 1.23, speed: 20, color: "red", onDeath }), {
      rate,
    });
    expect([parents.length, children.length]).toEqual([0, 30]);
    for (const { position, color } of children) {
      expect(gap(position, [0, 40 - 2 * G, 0])).toBeCloseTo(2 * 0.77, 4);
      expect(color).toEqual([255, 0, 0, 255]);
    }
  });

  const wall = {
    sweep({ count, starts, ends, shares, points, normals }) {
      for (let i = 0; i < 3 * count; i += 3) {
        if (ends[i] <= 1) continue;
        const share = (shares[i / 3] = (1 - starts[i]) / (ends[i] - starts[i]));
        points.set(
          [0, 1, 2].map((axis) => starts[i + axis] + share * (ends[i + axis] - starts[i + axis])),
          i,
        );
        normals.set([-1, 0, 0], i);
      }
    },
  };

  test.each([{ planes: [{ point: [1, 0, 0], normal: [-1, 0, 0] }] }, { collider: wall }])(
    "an impact on %j bounces, and gives birth along the normal",
    (keys) => {
      const onImpact = [{ count: 2, speed: 1, gravity: WEIGHTLESS }];
      const definition = one({ ...keys, velocity: [3, 2, 0], gravity: WEIGHTLESS, onImpact });
      const [[parent], children] = familyAt(1, definition, { rate });
      expect(gap(parent.velocity, [-1.5, 2 - 0.2 * 4.5, 0])).toBeLessThan(1e-5);
      expect(gap(parent.position, [0, (2 + 2 * 1.1) / 3, 0])).toBeLessThan(1e-3);
      expect(children).toHaveLength(2);
      expect(gap(children[1].position, [1 / 3, 2 / 3, 0])).toBeLessThan(1e-3);
    },
  );

  test("a particle slides to a stop on a collider after v² / 2μg", () => {
    const definition = one({
      collider: wall,
      position: [0.9998, 0, 0],
      velocity: [0, 5, 0],
      gravity: [G, 0, 0],
      friction: 0.25,
    });
    const [{ position }] = particlesAt(4, definition, { rate });
    expect(gap(position, [1, 25 / (0.5 * G), 0])).toBeLessThan(0.02);
  });
});
