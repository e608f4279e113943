import { describe, expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { Drawing } from "../../src/schema/shape-drawing.ts";
import {
  ball,
  box,
  boxHull,
  compound,
  crate,
  floor,
  heap,
  make,
  run,
  terrain,
  watchMemory,
} from "../world/kit.ts";
import { callAtRandom } from "../world/random-calls.ts";
import {
  busyWorld,
  fairground,
  fromAnotherRelease,
  future,
  open,
  readings,
  restored,
} from "./kit.ts";

test("a new world reads the same, and goes on with the same bits", () => {
  const world = busyWorld();
  const copy = restored(world.snapshot());
  expect(copy.hash()).toBe(world.hash());
  expect(readings(copy)).toEqual(readings(world));
  expect(future(copy, 3)).toEqual(future(world, 3));
});

test("a world goes back to its own snapshot, whatever was done since", () => {
  const world = busyWorld();
  const bytes = world.snapshot();
  const expected = future(world);
  world.reset({ rate: 30, solver: "exact", bodies: heap(40) });
  run(world, 1);
  world.restore(bytes);
  expect(future(world)).toEqual(expected);
});

test("one history gives one string of bytes, also after a restore", () => {
  const bytes = busyWorld().snapshot();
  expect(Buffer.compare(busyWorld().snapshot(), bytes)).toBe(0);
  expect(Buffer.compare(restored(bytes).snapshot(), bytes)).toBe(0);
});

test("the same edits after a restore give the same names, indices and bits", () => {
  const edit = (world) => {
    world.body("hammer").rescale(1.5);
    world.joint("ball").set({ motor: { target: [0, 1, 0, 1] } });
    const added = [
      world.addBody({ shape: box(1), layer: "new" }),
      world.addField({ type: "drag" }),
    ];
    return [added.map(({ name, index }) => [name, index]), future(world)];
  };
  const world = busyWorld();
  expect(edit(restored(world.snapshot()))).toEqual(edit(world));
});

test("it carries the clock, so advance() takes the same steps", () => {
  const { world } = make([ball()]);
  Object.assign(world, { timeScale: 0.5, maxElapsed: 2 });
  world.advance(0.06);
  const copy = restored(world.snapshot());
  expect(copy.transforms[1]).toBeCloseTo(world.transforms[1], 6);
  expect([copy.advance(0.01), copy.advance(9)]).toEqual([1, 60]);
});

test("an empty world, an ArrayBuffer and bytes at an odd offset all restore", () => {
  const world = busyWorld();
  const bytes = world.snapshot();
  const odd = Buffer.concat([Buffer.of(0), bytes]).subarray(1);
  expect([restored(bytes.buffer).hash(), restored(odd).hash()]).toEqual([
    world.hash(),
    world.hash(),
  ]);
  world.restore(new World().snapshot());
  expect([world.bodies, world.joints, world.fields, world.rate]).toEqual([[], [], [], 60]);
});

test("a body that has flown past what a definition can say is restored", () => {
  const { world } = make([ball({ position: [1e6, 0, 0], velocity: [900, 0, 0] })]);
  run(world, 1);
  for (const bytes of [world.snapshot(), fromAnotherRelease(world.snapshot())]) {
    expect(restored(bytes).body("ball").position[0]).toBeCloseTo(1e6 + 900, -1);
  }
});

test("a shape is stored once, with its lists in binary", () => {
  const shape = terrain("mesh", 10, 40);
  const bodies = [0, 1, 2].map((i) => ({ type: "static", shape: i ? shape : compound({ shape }) }));
  const bytes = new World({ bodies }).snapshot();
  expect(open(bytes).content.shapes).toHaveLength(2);
  expect(bytes.length).toBeLessThan(8 * shape.positions.length + 4 * shape.indices.length + 8000);
});

test("a model's drawing comes back, textures and all", () => {
  const textures = { color: { image: Buffer.of(1, 2, 3), mimeType: "image/png" } };
  const finish = {
    name: "paint",
    color: [1, 0, 0],
    opacity: 1,
    alphaMode: "OPAQUE",
    roughness: 1,
    metalness: 0,
    emission: [0, 0, 0],
    doubleSided: false,
    textures,
  };
  const surface = {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
    indices: Uint32Array.of(0, 1, 2),
    finish,
  };
  const mass = {
    volume: 0.5,
    center: [0, 0.1, 0],
    gyration: [1, 2, 2],
    principalAxes: [0, 0, 0, 1],
  };
  const { world } = make([
    crate({ shape: { ...boxHull(1), drawing: new Drawing([surface], mass) } }),
  ]);
  const { drawing } = restored(world.snapshot()).body("crate").shape;
  expect(drawing.mass).toEqual(mass);
  expect(drawing.surfaces()[0].positions).toEqual(surface.positions);
  expect([...drawing.surfaces()[0].finish.textures.color.image]).toEqual([1, 2, 3]);
});

test.each([
  { solver: "iterative", seed: 5 },
  { solver: "exact", seed: 6 },
])("restoring amid random calls with the $solver solver changes no bit", (options) => {
  let restores = 0;
  class Restless extends World {
    advance(seconds) {
      const steps = super.advance(seconds);
      // A step first, so that no event is waiting.
      if (steps > 0 && this.stepCount % 3 === 0) this.restore((restores++, this.snapshot()));
      return steps;
    }
  }
  const calls = { ...options, count: 1500 };
  expect(callAtRandom(Restless, calls)).toEqual(callAtRandom(World, calls));
  expect(restores).toBeGreaterThan(30);
});

describe.each([
  ["with its exact layer", (bytes) => bytes],
  ["from another release", fromAnotherRelease],
])("handles, %s", (_, convert) => {
  test("stay, with their userData, also those removed since", () => {
    const world = busyWorld();
    const things = [world.body("ball"), world.body("bob0"), world.joint("hinge"), world.fields[0]];
    things[1].userData = "mine";
    const { position } = things[1];
    const bytes = convert(world.snapshot());
    world.remove(things[1]);
    world.remove(things[3]);
    const newcomer = world.addBody(crate());
    world.restore(bytes);
    const found = [world.body("ball"), world.body("bob0"), world.joint("hinge"), world.fields[0]];
    found.forEach((thing, i) => expect(thing).toBe(things[i]));
    expect([things[1].userData, things[1].position, newcomer.removed]).toEqual([
      "mine",
      position,
      true,
    ]);
    expect(() => newcomer.position).toThrow(/not in this world/);
  });

  test("follow their names to other indices and looks, and a rewind brings those back", () => {
    const source = make([
      floor(),
      ball({ look: { color: "red" } }),
      crate({ position: [5, 9, 0] }),
    ]);
    const { world, ...own } = make([ball({ look: { color: "blue" } }), crate({ type: "static" })]);
    const mark = world.checkpoint();
    world.restore(convert(source.world.snapshot()));
    expect([own.ball.index, own.ball.look.color, own.crate.removed]).toEqual([1, "#ff0000", true]);
    expect(world.transforms[7 * own.ball.index + 1]).toBe(0.5);
    world.rewind(mark);
    expect([own.ball.index, own.ball.look.color, own.crate.removed]).toEqual([0, "#0000ff", false]);
  });

  test("and handlers stay, and hear nothing of the restore itself", () => {
    const { world } = make([floor(), crate(), ball({ position: [5, 1.5, 0] })]);
    const heard = [];
    world.on("contactBegin", ({ bodies }) => heard.push(bodies[1].name));
    run(world, 0.1);
    world.restore(convert(world.snapshot()));
    run(world, 1);
    expect(heard).toEqual(["crate", "ball"]);
  });
});

test("a function field is taken from this world by its name, or the snapshot is refused", () => {
  const lift = { name: "lift", type: "function", force: ({ mass }) => [0, 20 * mass, 0] };
  const { world } = make([ball()], { fields: [lift] });
  const bytes = world.snapshot();
  const expected = future(world);
  const other = new World();
  expect(() => other.restore(bytes)).toThrow(/field "lift" is a function/);
  other.addField(lift);
  other.restore(bytes);
  expect(future(other)).toEqual(expected);
  world.remove(world.field("lift"));
  world.restore(bytes);
  expect(future(world)).toEqual(expected);
});

test("restore() and reset() are refused during a step", () => {
  for (const call of [(world) => world.restore(world.snapshot()), (world) => world.reset()]) {
    const { world } = make([ball()]);
    world.on("afterStep", call);
    expect(() => world.step()).toThrow(/during a step/);
  }
});

describe("reset()", () => {
  test("gives the bits of a new world, and ends the old handles", () => {
    const world = busyWorld();
    const old = world.body("ball");
    world.reset(fairground());
    const fresh = new World(fairground());
    expect(readings(world)).toEqual(readings(fresh));
    expect(future(world, 2)).toEqual(future(fresh, 2));
    expect(old.removed).toBe(true);
  });

  test("refuses a bad definition and changes nothing", () => {
    const world = busyWorld();
    const hash = world.hash();
    expect(() => world.reset({ rate: 0 })).toThrow(/^rate: /);
    expect(world.hash()).toBe(hash);
  });

  test("and restore() need no more memory as they are repeated", () => {
    const { world, bytes } = watchMemory(() => ({ world: busyWorld() }));
    const snapshot = world.snapshot();
    const round = () => {
      world.reset({ bodies: [{ type: "static", shape: terrain("mesh", 9, 30) }, ...heap(20)] });
      world.step();
      world.restore(snapshot);
    };
    for (let i = 0; i < 3; i++) round();
    const before = bytes();
    for (let i = 0; i < 20; i++) round();
    expect(bytes()).toBe(before);
  });
});
