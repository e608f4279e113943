import { expect, test } from "vitest";
import { Flock } from "../../src/flocks/index.ts";
import { quat, vec3 } from "../../src/math/index.ts";
import { fly, loner, meanOf, positionsOf, rotationsOf, velocitiesOf } from "./flocks.ts";

test("speed and acceleration stay within their limits", () => {
  const flock = new Flock({
    count: 60,
    spread: 1,
    wander: 5,
    seek: { target: [3, 0, 0], weight: 5 },
  });
  let before = velocitiesOf(flock);
  fly(flock, 3, () => {
    const now = velocitiesOf(flock);
    expect(Math.min(...now.map(vec3.length))).toBeGreaterThan(4 - 1e-5);
    expect(Math.max(...now.map(vec3.length))).toBeLessThan(8 + 1e-5);
    expect(Math.max(...now.map((v, i) => 60 * vec3.distance(v, before[i])))).toBeLessThan(16.01);
    before = now;
  });
});

test.each([9.81, 3.7])("a steady turn banks by atan(a / g), with g = %f", (g) => {
  const settings = {
    minSpeed: 6,
    maxSpeed: 6,
    maxForce: 6,
    seek: { target: [0, 0, 0], weight: 10 },
  };
  const flock = fly(loner([6, 0, 0], [0, 0, 6], settings, { gravity: [0, -g, 0] }), 20);
  const [before] = velocitiesOf(flock);
  flock.step();
  const [[velocity], [rotation]] = [velocitiesOf(flock), rotationsOf(flock)];
  const a = vec3.scale(vec3.subtract(velocity, before), 60);
  expect(vec3.length(a)).toBeGreaterThan(5.9);
  const back = quat.rotate(rotation, vec3.Y);
  expect(vec3.angleBetween(back, vec3.Y)).toBeCloseTo(Math.atan(vec3.length(a) / g), 2);
  expect(vec3.dot(back, a)).toBeGreaterThan(0);
  expect(vec3.angleBetween(quat.rotate(rotation, vec3.Z), velocity)).toBeLessThan(1e-3);
});

test("a boid goes through the vertical without a flip, and rights itself after", () => {
  const flock = loner([0, 0, 0], [0, 0, 6], { minSpeed: 6, seek: { target: [0, 1e4, 0] } });
  let [before] = rotationsOf(flock);
  const watch = () => {
    const [now] = rotationsOf(flock);
    expect(quat.angleBetween(before, now)).toBeLessThan(0.1);
    before = now;
  };
  fly(flock, 4, watch);
  expect(quat.rotate(before, vec3.Z)[1]).toBeGreaterThan(0.9999);
  flock.set({ seek: { target: [0, 30, -1e4] } });
  fly(flock, 4, watch);
  expect(quat.rotate(before, vec3.Y)[1]).toBeGreaterThan(0.999);
});

test.each([
  [
    { type: "box", size: [30, 16, 24], center: [5, 0, 0] },
    ([x, y, z]) => Math.max(Math.abs(x - 5) / 15, Math.abs(y) / 8, Math.abs(z) / 12),
  ],
  [{ type: "sphere", radius: 14 }, (point) => vec3.length(point) / 14],
])("a flock stays in %j, even a boid that flies straight at the wall", (bounds, share) => {
  for (const flock of [
    new Flock({ count: 60, bounds }),
    loner([0, 0, 0], [8, 0, 0], { bounds, minSpeed: 8 }),
  ]) {
    const shares = [];
    fly(flock, 15, () => shares.push(Math.max(...positionsOf(flock).map(share))));
    const most = Math.max(...shares);
    // It is steering that keeps them in: the wall seldom has to.
    expect(shares.filter((each) => each > 0.998).length).toBeLessThan(0.1 * shares.length);
    expect(most).toBeGreaterThan(0.6);
    expect(most).toBeLessThan(1);
  }
});

test("a boid arrives and stops, and keeps its heading there", () => {
  const flock = fly(loner([0, 0, 0], [0, 0, 0], { seek: { target: [20, 0, 0], radius: 12 } }), 15);
  expect(vec3.distance(positionsOf(flock)[0], [20, 0, 0])).toBeLessThan(0.01);
  expect(quat.rotate(rotationsOf(flock)[0], vec3.Z)[0]).toBeGreaterThan(0.999);
});

test("only those within its radius flee a threat", () => {
  const flee = { target: [0, 0, 0], radius: 5 };
  expect(positionsOf(fly(loner([0, 0, 2], [0, 0, 0], { flee }), 2))[0][2]).toBeGreaterThan(5);
  expect(positionsOf(fly(loner([0, 0, 6], [0, 0, 0], { flee }), 2))).toEqual([[0, 0, 6]]);
});

test("a boid takes a figure of eight in order, lap after lap", () => {
  const points = Array.from({ length: 60 }, (_, i) => {
    const angle = (i * Math.PI) / 30;
    return [20 * Math.sin(angle), 0, 10 * Math.sin(2 * angle)];
  });
  const flock = loner(points[5], [6, 0, 0], {
    minSpeed: 4,
    path: { points, closed: true, radius: 0 },
  });
  const quarters = [];
  fly(flock, 42, () => {
    const [[x, y, z]] = positionsOf(flock);
    expect(Math.min(...points.map((point) => vec3.distance(point, [x, y, z])))).toBeLessThan(1.7);
    const quarter = `${x > 0 ? "E" : "W"}${z > 0 ? "S" : "N"}`;
    if (Math.abs(z) > 8 && quarters.at(-1) !== quarter) quarters.push(quarter);
  });
  expect(quarters.slice(0, 8).join(" ")).toBe("ES EN WS WN ES EN WS WN");
});

test("an open path may double back, and its end holds the flock", () => {
  const points = [
    [0, 0, 0],
    [30, 0, 0],
    [30, 0, 0],
    [0, 0, 0],
    [0, 0, 30],
  ];
  const flock = new Flock({ count: 20, position: [8, 0, 0], path: { points } });
  let farthest = 0;
  fly(flock, 25, () => (farthest = Math.max(farthest, meanOf(positionsOf(flock))[0])));
  expect(farthest).toBeGreaterThan(25);
  expect(vec3.distance(meanOf(positionsOf(flock)), [0, 0, 30])).toBeLessThan(4);
});

test("a herd keeps its height and stays upright", () => {
  const herd = fly(new Flock({ flat: true, position: [0, 1, 0], seek: { target: [9, 9, 9] } }), 4);
  expect(new Set(positionsOf(herd).map(([, y]) => y))).toEqual(new Set([1]));
  for (const rotation of rotationsOf(herd))
    expect(quat.rotate(rotation, vec3.Y)[1]).toBeCloseTo(1, 5);
});

test("the rate hardly matters", () => {
  const settings = { count: 30, wander: 2, velocity: [6, 0, 0], seek: { target: [0, 0, 50] } };
  const at = (rate) => positionsOf(fly(new Flock(settings, { rate }), 2));
  const fine = at(960);
  for (const rate of [5, 24, 60, 144]) {
    const errors = at(rate).map((point, i) => vec3.distance(point, fine[i]));
    // After some 13 m.
    expect(Math.max(...errors)).toBeLessThan(0.4);
  }
});

test("a boid that starts outside the bounds flies back, with no jump", () => {
  const flock = loner([40, 0, 0], [0, 0, 6], {
    minSpeed: 4,
    bounds: { type: "sphere", radius: 14 },
  });
  expect(positionsOf(fly(flock, 0.5))[0][0]).toBeGreaterThan(36);
  expect(vec3.length(positionsOf(fly(flock, 6))[0])).toBeLessThan(14);
});
