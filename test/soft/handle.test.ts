import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Grab, World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { add, ball, box, crate, dot, expectNear, floor, G, length, unit } from "../world/kit.ts";
import { record, run, scale, sphere, sub, turn, watchMemory } from "../world/kit.ts";
import { X, Y, Z, ZERO } from "../world/kit.ts";

const SHEET = { type: "cloth", name: "sheet", size: [1, 1], segments: [6, 6], mass: 2 };
const at = (list, i) => [...list.subarray(3 * i, 3 * i + 3)];

/** A metre square of 7 × 7 particles in a vacuum, upright and facing +Z. */
function sheetIn(settings, keys) {
  const world = new World(settings);
  return { world, sheet: addSoftBody(world, { ...SHEET, airDensity: 0, ...keys }) };
}
const floating = (keys) => sheetIn({ gravity: ZERO }, keys);

describe("the handle", () => {
  test("is found by name, and refuses use once removed", () => {
    const { world, sheet } = floating();
    expect([world.softBody("sheet"), ...world.softBodies]).toEqual([sheet, sheet]);
    expect(() => world.softBody("shet")).toThrow('no soft body is named "shet". Did you mean');
    world.remove(sheet);
    expect([sheet.removed, world.hasSoftBody("sheet"), world.softBodies]).toEqual([
      true,
      false,
      [],
    ]);
    const next = addSoftBody(world, SHEET);
    const reads = ["positions", "mesh", "pins", "asleep", "volume"].map((key) => () => sheet[key]);
    for (const use of [...reads, () => sheet.wake(), () => world.remove(sheet)])
      expect(use).toThrow("was it removed?");
    expect(next.removed).toBe(false);
  });

  test("reads a free fall's position and speed", () => {
    const { world, sheet } = sheetIn({}, { position: [1, 20, 3], velocity: [2, 0, 0] });
    run(world, 1);
    expectNear(sheet.mass, 2, 1e-5);
    expectNear(sheet.centerOfMass, [3, 20 - G / 2, 3], 0.02);
    expectNear(sheet.velocity, [2, -G, 0], 1e-3);
    expectNear(at(sheet.positions, 0), [2.5, 20.5 - G / 2, 3], 0.02);
    expectNear(at(sheet.velocities, 48), [2, -G, 0], 1e-3);
  });

  test.each([
    ['a soft body is already named "sheet"', ({ world }) => world.addBody(ball({ name: "sheet" }))],
    ["a body is already", ({ world }) => addSoftBody(world, { ...SHEET, name: "crate" })],
    ['body: no body is named "crat"', ({ sheet }) => sheet.pin({ select: 0, body: "crat" })],
    ["select: index 49 is out of range", ({ sheet }) => sheet.pin({ select: 49 })],
    ["positions: must be 147 numbers", ({ sheet }) => (sheet.positions = [1, 2, 3])],
    ["velocities[5]", ({ sheet }) => (sheet.velocities = sheet.velocities.fill(1).with(5, NaN))],
    ["radius", ({ sheet }) => sheet.applyImpulse(X, ZERO, -1)],
    ["particle", ({ sheet }) => sheet.positionOf(49)],
    ["blend", ({ sheet }) => sheet.meshAt(2)],
    [
      'pins[1].body: no body is named "x"',
      ({ world }) =>
        addSoftBody(world, { type: "cloth", pins: [{ select: 0 }, { select: 1, body: "x" }] }),
    ],
    [
      "a function acts only on rigid ones",
      ({ world }) => world.addField({ type: "function", force: () => X, bodies: ["sheet"] }),
    ],
  ])("bad input leaves the world as it was: %s", (message, act) => {
    const made = sheetIn({ bodies: [crate({ position: [5, 0, 0] })] });
    const before = made.world.snapshot();
    expect(() => act(made)).toThrow(message);
    expect(made.world.snapshot()).toEqual(before);
  });

  test("a jump to 50 km keeps its velocity and its shape", () => {
    const { world, sheet } = floating({ velocity: Z });
    sheet.positions = Array.from(sheet.positions, (value, i) => value + (i % 3 ? 0 : 5e4));
    expectNear(at(sheet.meshAt(0).positions, 0), [5e4 - 0.5, 0.5, 0], 0.005);
    run(world, 0.5);
    expectNear(sheet.centerOfMass, [5e4, 0, 0.5], 1e-3);
    expectNear(sub(sheet.positionOf(6), sheet.positionOf(0)), X, 1e-3);
  });

  test("an impulse anywhere changes the momentum by itself", () => {
    const part = fc.integer({ min: -9, max: 9 }).map((value) => value / 3);
    const vector = fc.tuple(part, part, part);
    const radius = fc.constantFrom(undefined, 0.2, 9);
    const { sheet } = floating();
    fc.assert(
      fc.property(vector, fc.option(vector, { nil: undefined }), radius, (impulse, ...where) => {
        sheet.velocity = Y;
        sheet.applyImpulse(impulse, ...where);
        expectNear(sheet.velocity, add(Y, scale(impulse, 1 / 2)), 1e-4);
      }),
      { seed: 9, numRuns: 40 },
    );
  });

  test("an impulse at a corner leaves the far corner still", () => {
    const { sheet } = floating();
    sheet.applyImpulse(Z, [-0.5, 0.5, 0]);
    expect(at(sheet.velocities, 0)[2]).toBeGreaterThan(1);
    expect(at(sheet.velocities, 48)).toEqual(ZERO);
  });

  test("forces add up, and act for one step", () => {
    const { world, sheet } = floating();
    sheet.applyForce([120, 0, 0]);
    sheet.applyForce([0, 0, 12], [0.2, 0.1, 0]);
    run(world, 0.1);
    expectNear(sheet.velocity, [1, 0, 0.1], 1e-3);
  });
});

describe("pins", () => {
  const pole = { name: "pole", type: "kinematic", shape: sphere(0.01), position: [0, 2, 0] };

  test("hold a part where it is then, in the carrier's axes", () => {
    const bodies = [{ ...pole, rotation: turn(Y, Math.PI / 2) }];
    const { world, sheet } = sheetIn({ gravity: ZERO, bodies }, { velocity: X });
    run(world, 1);
    sheet.pin({ select: "topLeft", body: "pole" });
    expect(sheet.pins).toMatchObject([{ particle: 0, body: world.body("pole") }]);
    expectNear(sheet.pins[0].anchor, [0, -1.5, 0.5], 1e-3);
    world.body("pole").velocity = Z;
    run(world, 0.5);
    expectNear(sheet.positionOf(0), [0.5, 0.5, 0.5], 1e-3);
  });

  test("unpin frees a part, and then all", () => {
    const { world, sheet } = sheetIn({}, { pins: [{ select: "top" }] });
    sheet.unpin([0, 1, 30]);
    expect(sheet.pins.map((pin) => pin.particle)).toEqual([2, 3, 4, 5, 6]);
    sheet.unpin();
    run(world, 0.5);
    expectNear(sheet.velocity, [0, -G / 2, 0], 1e-3);
  });

  test("removing a body drops what hung from it, and a rewind hangs it up again", () => {
    const { world, sheet } = sheetIn(
      { bodies: [pole] },
      { pins: [{ select: "top", body: "pole" }] },
    );
    run(world, 3);
    expect(sheet.asleep).toBe(true);
    const mark = world.checkpoint();
    world.remove(world.body("pole"));
    world.addBody({ ...pole, name: "heir" });
    run(world, 0.5);
    expect(sheet.pins).toEqual([]);
    expectNear(sheet.velocity, [0, -G / 2, 0], 1e-3);
    world.rewind(mark);
    expect(sheet.pins.map((pin) => pin.body.name)).toEqual(Array(7).fill("pole"));
  });
});

describe("the mesh", () => {
  test("is between the last two steps after advance", () => {
    const { world, sheet } = floating({ velocity: [6, 0, 0] });
    const { mesh } = sheet;
    world.advance(2.25 / 60);
    expect(sheet.mesh).toBe(mesh);
    expectNear(at(mesh.positions, 0), [-0.5 + 0.125, 0.5, 0], 1e-4);
    expectNear(at(sheet.meshAt(1).positions, 0), [-0.5 + 0.2, 0.5, 0], 1e-4);
  });

  test("has the normals of the sheet as it is turned", () => {
    const { normals } = floating({ rotation: turn(Y, 0.5) }).sheet.mesh;
    for (let i = 0; i < 49; i++)
      expectNear(at(normals, i), [Math.sin(0.5), 0, Math.cos(0.5)], 1e-5);
  });

  test("of a jelly and a balloon is where it was given, with its volume, far from the origin too", () => {
    const world = new World();
    const position = [900, 2, 0];
    const jelly = addSoftBody(world, {
      type: "jelly",
      shape: box(1, 2, 3),
      resolution: 3,
      position,
    });
    const balloon = addSoftBody(world, { type: "balloon", shape: sphere(2) });
    expectNear(jelly.volume, 6, 0.01);
    expectNear(balloon.volume / ((4 / 3) * Math.PI * 8), 1, 0.03);
    const { positions } = jelly.mesh;
    for (let i = 0; i < positions.length / 3; i++) {
      const [x, y, z] = sub(at(positions, i), position).map(Math.abs);
      expectNear(Math.max(x - 0.5, y - 1, z - 1.5), 0, 2e-4);
    }
    expect(dot(at(balloon.mesh.normals, 5), at(balloon.mesh.positions, 5))).toBeCloseTo(2, 1);
  });

  test("of a strand is a round tube, however the strand is bent", () => {
    const world = new World();
    const keys = { from: ZERO, to: X, segments: 24, radius: 0.01 };
    const rope = addSoftBody(world, { type: "strand", ...keys });
    const helix = (i) => [0.1 * Math.cos(i / 3), 0.1 * Math.sin(i / 3), 0.02 * i];
    rope.positions = Array.from({ length: 25 }, (_, i) => helix(i)).flat();
    const { positions, normals } = rope.mesh;
    let count = 0;
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      for (let i = 1; i < 24; i++) {
        const out = sub(at(positions, vertex), helix(i));
        if (length(out) > 0.015) continue;
        expectNear([length(out), dot(out, unit(sub(helix(i + 1), helix(i - 1))))], [0.01, 0], 1e-5);
        expect(dot(unit(out), at(normals, vertex))).toBeGreaterThan(0.95);
        count++;
      }
    }
    expect(count).toBeGreaterThanOrEqual(8 * 23);
  });

  test("a ray finds the nearest sheet, from either side", () => {
    const { world, sheet } = floating();
    const far = addSoftBody(world, { ...SHEET, name: "far", position: [0, 0, -2], layer: "back" });
    const ray = { origin: [1 / 3, 0.01, 3], direction: [0, 0, -5] };
    const front = { softBody: sheet, distance: expect.closeTo(3), particle: 26 };
    expect(world.raycastSoft(ray)).toMatchObject(front);
    expect(world.raycastSoft({ ...ray, layers: ["back"] }).softBody).toBe(far);
    expect(world.raycastSoft({ ...ray, maxDistance: 2.9 })).toBeUndefined();
    expect(world.raycastSoft({ ...ray, origin: [0.51, 0, 3] })).toBeUndefined();
    const back = world.raycastSoft({ origin: [0, 0, -1], direction: [0.2, 0, 1] });
    expectNear([...back.point, ...back.normal], [0.2, 0, 0, 0, 0, -1], 1e-6);
  });

  test("debug lines show each edge once, and a cross at each pin", () => {
    const { world } = floating({ pins: [{ select: "corners" }] });
    const lines = (options) => world.debugLines(options).positions.length / 6;
    expect(lines({ joints: false })).toBe(2 * 6 * 7 + 6 * 6);
    expect(lines({ shapes: false, bounds: true })).toBe(3 * 4 + 12);
  });
});

describe("in its world", () => {
  test.each([
    [{ type: "uniform", force: [4, 0, 0], bodies: ["sheet"] }, [2, 0, 0]],
    [{ type: "uniform", acceleration: [0, 3, 0] }, [0, 3, 0]],
    [{ type: "uniform", acceleration: [0, 3, 0], layers: ["other"] }, ZERO],
    [{ type: "radial", strength: 2, center: [0, 0, -1000] }, [0, 0, 2]],
    [{ type: "drag", linear: 2, wind: Z }, [0, 0, 1 - Math.exp(-1)]],
    [{ type: "function", force: () => X }, ZERO],
  ])("a second in the field %j gives the speed %j", (field, velocity) => {
    const { world, sheet } = floating();
    world.addField(field);
    run(world, 1);
    expectNear(sheet.velocity, velocity, 0.01);
  });

  test("it tells of sleep and waking once each, and a rewind tells nothing", () => {
    const { world, sheet } = floating();
    const told = [];
    for (const name of ["softSleep", "softWake"]) world.on(name, (body) => told.push([name, body]));
    const awake = world.checkpoint();
    run(world, 2);
    sheet.applyImpulse(X);
    run(world, 0.1);
    expect(told).toEqual([
      ["softSleep", sheet],
      ["softWake", sheet],
    ]);
    sheet.velocity = ZERO;
    run(world, 2);
    world.rewind(awake);
    world.step();
    expect(told).toHaveLength(3);
  });

  test("a change of gravity wakes it", () => {
    const { world, sheet } = floating();
    run(world, 2);
    world.gravity = [0, -2, 0];
    run(world, 0.5);
    expectNear(sheet.velocity, [0, -1, 0], 0.01);
  });

  test("the profile counts its time", () => {
    const { world } = floating();
    expect(world.profile.soft).toBe(0);
    world.step();
    expect(world.profile.soft).toBeGreaterThan(0);
  });

  test("adding, tearing, rewinding, restoring and removing ever new sheets does not grow memory", () => {
    const { world, bytes } = watchMemory(() => sheetIn({ bodies: [floor()] }, { position: Y }));
    const start = world.checkpoint();
    const churn = (count) => {
      for (let i = 0; i < count; i++) {
        const keys = {
          size: [1 + (count + i) / 99, 1],
          position: [5, 2, 0],
          pins: [{ select: 0 }],
        };
        const other = addSoftBody(world, { ...SHEET, ...keys, name: "other", tear: 0.1 });
        other.positions = other.positions.map((value, i) => (i % 3 ? value : 3 * value));
        other.pin({ select: ["left", "right"] });
        run(world, 2 / 60);
        expect(other.particleCount).toBeGreaterThan(49);
        if (i % 3 === 0) world.restore(world.snapshot());
        if (i % 2) world.remove(other);
        else world.rewind(start);
      }
    };
    churn(12);
    const settled = bytes();
    churn(36);
    expect(bytes()).toBe(settled);
  });
});

describe("a grab", () => {
  test.each([0.01, 50])("lifts a sheet of %f kg by its corner, and throws it", (mass) => {
    const { world, sheet } = sheetIn({}, { mass, stretch: 1e4 * mass, shear: 1e4 * mass });
    const grab = new Grab(world);
    grab.hold(sheet, [-0.5, 0.5, 0]);
    grab.move([1, 3, 0]);
    run(world, 1.5);
    expect([grab.held, sheet.pins]).toEqual(["sheet", []]);
    expectNear(sheet.positionOf(0), [1, 3, 0], 0.03);
    expectNear(sheet.centerOfMass, [1, 3, 0], Math.SQRT1_2 + 0.03);
    grab.release();
    const [, rising] = sheet.velocity;
    run(world, 0.5);
    expectNear(sheet.velocity[1], rising - G / 2, 1e-3);
  });

  test("cannot pull a sheet from its pins, or stretch it much", () => {
    const { world, sheet } = sheetIn({}, { mass: 0.2, pins: [{ select: "top" }] });
    const grab = new Grab(world);
    grab.hold(sheet, [0, -0.5, 0]);
    grab.move([0, 0.5, 30]);
    run(world, 1);
    expect(sheet.positionOf(3)).toEqual([0, 0.5, 0]);
    expectNear(sheet.positionOf(45), [0, 0.5, 1], 0.1);
  });

  test.each([
    ["jelly", { shape: box(0.4), resolution: 3 }],
    ["balloon", { shape: sphere(0.2), resolution: 4 }],
    ["cloth", { size: [0.4, 0.4], segments: [6, 6], plane: "xz" }],
  ])("lifts a %s, but cannot pull it through the floor", (type, keys) => {
    const world = new World({ bodies: [floor()] });
    const body = addSoftBody(world, { type, ...keys, position: [0, 0.21, 0] });
    const [grab, { volume }] = [new Grab(world), body];
    grab.hold(body, [0, 0.4, 0]);
    grab.move([0, -3, 0]);
    run(world, 0.4);
    expect(Math.min(...body.positions.filter((_, i) => i % 3 === 1))).toBeGreaterThan(-0.005);
    grab.move([0, 2, 0]);
    run(world, 1);
    expectNear(body.centerOfMass, [0, 2, 0], 0.45);
    expectNear(body.volume, volume, 0.1 * volume);
  });

  test("repeats after a rewind, and lets go of a body that is removed", () => {
    const { world, sheet } = sheetIn();
    const grab = new Grab(world);
    grab.hold(sheet, ZERO);
    grab.move([1, 1, 1]);
    const [mark, held] = [world.checkpoint(), JSON.stringify(grab.save())];
    const first = record(world, 0.2, () => world.hash());
    world.remove(sheet);
    world.step();
    expect(grab.held).toBeUndefined();
    world.rewind(mark);
    grab.restore(JSON.parse(held));
    expect(record(world, 0.2, () => world.hash())).toEqual(first);
  });
});
