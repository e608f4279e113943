// Nonsense under a right checksum, in the snapshots of a world with every shape and joint, and of
// one with every kind of soft body.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError, World } from "../../src/index.ts";
import { busyWorld, edited, fromAnotherRelease, future, open, restored } from "../snapshot/kit.ts";
import { capped, effort } from "./capped.ts";

const index = fc.noBias(fc.nat());
const oneOf = (values) => fc.noBias(fc.constantFrom(...values));

const value = fc.oneof(
  oneOf([undefined, null, true, false, 0, 1, -1, 0.5, 1e29, 1e-30, 2 ** 31, 1e7, [], {}]),
  oneOf(["static", "kinematic", "floor", "cloth", "balloon", "jelly", "strand"]),
  fc.nat(40),
  fc.jsonValue({ maxDepth: 2 }),
);

const FLOATS = Float32Array.of(NaN, Infinity, -Infinity, 1e38, -1e38, 1e11, 1e7, 1e-20, 1e-40);
const word = fc.oneof(
  fc.integer({ min: -3, max: 70 }),
  fc.noBias(fc.integer()),
  oneOf(new Int32Array(FLOATS.buffer)),
);

const pathsIn = (value) =>
  typeof value === "object" && value
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((at) => [key, ...at])])
    : [];
const follow = (content, path) => path.reduce((owner, key) => owner[key], content);

function useAndEmpty(world) {
  for (const body of world.softBodies) body.wake();
  future(world, 2 / world.rate);
  world.raycastAll({ origin: [9, 9, 0], direction: [0, -1, 0] });
  world.raycastSoft({ origin: [0, 9, 0], direction: [0, -1, 0] });
  world.gravity = [0, -5, 0];
  future(world, 2 / world.rate);
  for (const thing of [...world.bodies, ...world.softBodies]) world.remove(thing);
  world.step();
  expect([world.bodies, world.softBodies, world.joints]).toEqual([[], [], []]);
}

describe.each([
  ["rigid bodies and joints", busyWorld, 300],
  ["soft bodies", () => restored(readFileSync("test/stored/version-1-soft.snapshot")), 80],
])("a snapshot of %s is refused or does no harm", (_, makeWorld, runs) => {
  const bytes = makeWorld().snapshot();
  const foreign = fromAnotherRelease(bytes);
  const { content } = open(bytes);
  const paths = pathsIn(content);
  const world = new World();
  world.restore(bytes);
  const [sound, hash] = [world.checkpoint(), world.hash()];

  function expectHarmless(input) {
    world.rewind(sound);
    capped(() => {
      try {
        world.restore(input);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return expect(world.hash()).toBe(hash);
      }
      useAndEmpty(world);
    });
  }

  const withWord = (input, { at, bytes: size }, place, word) =>
    edited(input, ({ lists }) => {
      new Int32Array(lists.buffer)[at / 4 + (place % Math.ceil(size / 4))] = word;
    });

  test("with nonsense in its text", () => {
    const property = fc.property(index, value, fc.boolean(), (at, value, isForeign) => {
      const path = paths[at % paths.length];
      const change = ({ content }) => (follow(content, path.slice(0, -1))[path.at(-1)] = value);
      expectHarmless(edited(isForeign ? foreign : bytes, change));
    });
    fc.assert(property, effort(4, runs));
  });

  test("with nonsense in its exact layer", () => {
    const property = fc.property(index, word, (place, word) =>
      expectHarmless(withWord(bytes, content.exact.image, place, word)),
    );
    fc.assert(property, effort(4, runs));
  });

  test("with nonsense in any other list", () => {
    const lists = paths
      .map((path) => follow(content, path))
      .filter((list) => list?.$ && list.bytes > 0 && list !== content.exact.image);
    const property = fc.property(fc.boolean(), oneOf(lists), index, word, (isForeign, ...harm) =>
      expectHarmless(withWord(isForeign ? foreign : bytes, ...harm)),
    );
    fc.assert(property, effort(4, runs));
  });
});
