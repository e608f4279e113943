// A snapshot of a sound world must never be taken for a damaged one.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { EXAMPLES, playExample } from "../bake/example-scenes.ts";
import { ball, box, floor, make, run } from "../world/kit.ts";
import { fromAnotherRelease, future, restored } from "./kit.ts";

test.each(readdirSync(EXAMPLES).filter((file) => file.endsWith(".json")))(
  "%s goes on with the same bits in a second player",
  async (name) => {
    const [{ world }, { world: copy }] = [await playExample(name), await playExample(name)];
    // A character's walk is not in the world, so the second player has to get there by itself.
    for (const seconds of [0, 1]) {
      for (const each of [world, copy]) run(each, seconds);
      copy.restore(world.snapshot());
      expect(future(copy, 0.2)).toEqual(future(world, 0.2));
    }
    expect(restored(fromAnotherRelease(world.snapshot())).bodies).toHaveLength(world.bodies.length);
  },
);

test("more contacts on one body than there are colours, and boxes of every scale, restore", () => {
  const balls = Array.from({ length: 100 }, (_, i) =>
    ball({ name: `ball${i}`, position: [1.1 * (i % 10), 1.5, 1.1 * Math.floor(i / 10)] }),
  );
  const { world } = make([floor(), { shape: box(30, 1, 30), position: [0, 0.5, 0] }, ...balls]);
  for (let i = 0; i < 100; i++) {
    world.addBody({
      type: "static",
      shape: box(1e-3 * 1.15 ** i),
      position: [1e-2 * 1.2 ** i, -2000, 0],
    });
    world.step();
    if (i % 20 === 1) expect(restored(world.snapshot()).hash()).toBe(world.hash());
  }
});

test("a snapshot taken by a handler, as a joint breaks, restores", () => {
  const joints = [{ type: "fixed", bodies: ["floor", "ball"], breakForce: 1 }];
  const { world } = make([floor(), ball({ position: [0, 3, 0] })], { joints });
  let bytes;
  world.on("jointBreak", () => (bytes = world.snapshot()));
  world.step();
  expect(future(restored(bytes))).toEqual(future(world));
});
