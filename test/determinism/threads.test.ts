import { expect, onTestFinished, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { createThreadedWorld } from "../../src/threads/index.ts";
import { playAll } from "./scenes.js";

const expected = playAll(new World(), addSoftBody);

test.each([1, 2, 3, 5])("the pinned scenes have the same hashes on %i threads", async (threads) => {
  const world = await createThreadedWorld({}, { threads });
  onTestFinished(() => world.close());
  expect(playAll(world, addSoftBody)).toEqual(expected);
});
