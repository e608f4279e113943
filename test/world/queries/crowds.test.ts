import { describe, expect, test } from "vitest";
import { InputError, World } from "../../../src/index.ts";
import {
  ball,
  box,
  dice,
  dot,
  expectNear,
  heap,
  inSpace,
  length,
  make,
  run,
  scale,
  sphere,
  sub,
  X,
  ZERO,
} from "../kit.ts";

const RADIUS = 0.6;

/** Static, sleeping and moving balls, some of them since removed or moved. */
function crowd() {
  const random = dice(7);
  const { world } = inSpace([]);
  for (let i = 0; i < 300; i++) {
    const motion = i % 3 ? { velocity: random.vector(i % 3 === 1 ? 3 : 0) } : { type: "static" };
    world.addBody({ shape: sphere(RADIUS), position: random.vector(10), ...motion });
  }
  run(world, 1);
  for (let i = 0; i < 30; i++) {
    world.remove(random.pick(world.bodies));
    random.pick(world.bodies).position = random.vector(10);
    world.addBody({ shape: sphere(RADIUS), position: random.vector(10) });
  }
  return { world, random };
}

/** A ball cast at balls is a ray at larger ones. */
function ballsAlong(world, origin, direction, radius) {
  const hits = world.bodies.map((body) => {
    const offset = sub(body.position, origin);
    const along = dot(offset, direction);
    const entry = along - Math.sqrt(radius ** 2 - dot(offset, offset) + along ** 2);
    return { body, distance: length(offset) < radius ? 0 : entry };
  });
  return hits.filter(({ distance }) => distance >= 0).sort((a, b) => a.distance - b.distance);
}
const names = (hits) => hits.map(({ body }) => body.name);

test("every kind of ray finds what a loop over all bodies finds", () => {
  const { world, random } = crowd();
  const rays = Array.from({ length: 300 }, () => ({
    origin: random.vector(12),
    direction: random.direction(),
  }));
  const many = world.raycastMany({
    origins: rays.flatMap(({ origin }) => origin),
    directions: rays.flatMap(({ direction }) => scale(direction, 3)),
  });
  rays.forEach((ray, i) => {
    const expected = ballsAlong(world, ray.origin, ray.direction, RADIUS);
    const hit = world.raycast(ray);
    expect(names(world.raycastAll(ray))).toEqual(names(expected));
    expect(hit?.body.name).toBe(expected[0]?.body.name);
    expect(many.indices[i]).toBe(expected[0]?.body.index ?? -1);
    expect(many.distances[i]).toBeCloseTo(expected[0]?.distance ?? Infinity, 3);
    if (hit) expectNear([...many.normals.slice(3 * i, 3 * i + 3)], hit.normal, 1e-3);
  });
});

test("casts, overlaps and closest points find what a loop over all bodies finds", () => {
  const { world, random } = crowd();
  for (let i = 0; i < 200; i++) {
    const [point, direction] = [random.vector(12), random.direction()];
    const gaps = world.bodies.map((body) => ({
      body,
      gap: length(sub(body.position, point)) - RADIUS,
    }));
    const least = Math.min(...gaps.map(({ gap }) => gap));
    expectNear(world.closestPoint({ point }).distance, Math.max(least, 0), 1e-4);
    expect(world.closestPoint({ point, maxDistance: 1 }) !== undefined).toBe(least < 1);
    expect(names(world.overlap({ shape: sphere(2), position: point })).sort()).toEqual(
      names(gaps.filter(({ gap }) => gap < 2)).sort(),
    );
    if (least < 0.3) continue;
    const hit = world.castShape({
      shape: sphere(0.3),
      position: point,
      direction,
      maxDistance: 99,
    });
    expect(hit?.body.name).toBe(ballsAlong(world, point, direction, RADIUS + 0.3)[0]?.body.name);
  }
});

const QUERIES = {
  raycast: (world, keys) => world.raycast({ origin: ZERO, direction: X, ...keys })?.body,
  raycastAll: (world, keys) => world.raycastAll({ origin: ZERO, direction: X, ...keys })[0]?.body,
  raycastMany: (world, keys) =>
    world.bodies[world.raycastMany({ origins: ZERO, directions: X, ...keys }).indices[0]],
  castShape: (world, keys) =>
    world.castShape({ shape: box(0.2), position: ZERO, direction: X, maxDistance: 20, ...keys })
      ?.body,
  overlap: (world, keys) =>
    world
      .overlap({ shape: sphere(9), position: ZERO, ...keys })
      .sort((a, b) => b.depth - a.depth)[0]?.body,
  closestPoint: (world, keys) => world.closestPoint({ point: ZERO, ...keys })?.body,
};
const row = () =>
  make([
    ball({ name: "zone", position: [2, 0, 0], type: "static", sensor: true }),
    ball({ name: "friend", position: [4, 0, 0] }),
    ball({ name: "foe", position: [6, 0, 0], layer: "foes" }),
  ]);

describe.each(Object.entries(QUERIES))("%s", (_, query) => {
  test("takes every filter", () => {
    const { world, friend } = row();
    const nearest = (keys) => query(world, keys)?.name;
    expect(nearest({})).toBe("friend");
    expect(nearest({ sensors: true })).toBe("zone");
    expect(nearest({ layers: ["foes"] })).toBe("foe");
    expect(nearest({ layers: [] })).toBeUndefined();
    expect(nearest({ exclude: [friend] })).toBe("foe");
    expect(nearest({ filter: ({ name }) => name !== "friend" })).toBe("foe");
    expect(nearest({})).toBe("friend");
  });

  test("outlives a filter that throws, and one that makes a query of its own", () => {
    const { world, friend, foe } = row();
    const fail = () => {
      throw new Error("mine");
    };
    for (let i = 0; i < 300; i++) expect(() => query(world, { filter: fail })).toThrow("mine");
    const filter = (body) => body !== query(world, {});
    expect(query(world, { filter })).toBe(foe);
    expect(query(world, {})).toBe(friend);
  });

  test("changes nothing that follows", () => {
    const [asked, quiet] = [make(heap(12)).world, make(heap(12)).world];
    asked.on("afterStep", () => query(asked, {}));
    for (const world of [asked, quiet]) run(world, 2);
    expect(asked.hash()).toBe(quiet.hash());
  });

  test("finds nothing in an empty world, and refuses an unknown key", () => {
    expect(query(new World(), {})).toBeUndefined();
    expect(() => query(row().world, { exlude: [] })).toThrow('Did you mean "exclude"?');
  });
});

test.each([
  ["direction", "raycast", { origin: ZERO, direction: ZERO }],
  ["origin[1]", "raycast", { origin: [0, NaN, 0], direction: X }],
  ["maxDistance", "raycastAll", { origin: ZERO, direction: X, maxDistance: -1 }],
  ["exclude", "raycast", { origin: ZERO, direction: X, exclude: [7] }],
  ["directions", "raycastMany", { origins: ZERO, directions: [...X, ...X] }],
  ["origins", "raycastMany", { origins: [0, NaN, 0], directions: X }],
  ["directions", "raycastMany", { origins: ZERO, directions: ZERO }],
  ["shape.radius", "overlap", { shape: sphere(-1), position: ZERO }],
  [
    "shape",
    "castShape",
    { shape: { type: "plane" }, position: ZERO, direction: X, maxDistance: 1 },
  ],
  ["point", "closestPoint", {}],
])("a bad %s is refused by %s", (place, method, query) => {
  const { world } = row();
  expect(() => world[method](query)).toThrow(InputError);
  expect(() => world[method](query)).toThrow(place);
});
