import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/index.ts";
import { run } from "../world/kit.ts";
import { busyWorld, edited, fromAnotherRelease, future, open, restored, seal } from "./kit.ts";

const bytes = busyWorld().snapshot();
const world = restored(bytes);
run(world, 0.1);
const before = world.snapshot();
const check = (property) => fc.assert(property, { seed: 4, numRuns: 300, endOnFailure: true });

function expectRefused(input, message = /./) {
  const { bodies } = world;
  expect(() => world.restore(input)).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) }),
  );
  expect(world.bodies).toBe(bodies);
  expect(Buffer.compare(world.snapshot(), before)).toBe(0);
}

const withContent = (change) => edited(bytes, ({ content }) => change(content));

test.each([
  ["nothing", undefined, /takes the Uint8Array/],
  ["a list of numbers", [...bytes.subarray(0, 99)], /takes the Uint8Array/],
  ["no bytes", new Uint8Array(0), /is empty/],
  ["a scene file", Buffer.from('{ "bodies": [] }'), /not an Aplomb snapshot/],
  ["half a header", bytes.subarray(0, 12), /cut short/],
  ["one byte less", bytes.subarray(0, -1), /cut short: it has \d+ bytes/],
  ["one byte more", Buffer.concat([bytes, Buffer.of(0)]), /after its end/],
  ["a newer version", bytes.with(8, 2), /format version 2, which needs a newer Aplomb/],
  ["a changed byte", bytes.with(500, bytes[500] ^ 1), /altered/],
  ["deep nesting", seal({ lists: [], text: "[".repeat(1e5) + "]".repeat(1e5) }), /damaged/],
  ["a bad shape", withContent((c) => (c.shapes[1].size[0] = -1)), /shapes\[1\]\.size\[0\]/],
  [
    "a shape within itself",
    withContent((c) => (c.shapes[0] = { type: "compound", children: [{ shape: 0 }] })),
    /no shape 0/,
  ],
  ["a repeated name", withContent((c) => (c.bodies[2].name = "floor")), /bodies\[2\]\.name/],
  [
    "a joint to nothing",
    withContent((c) => (c.joints[0].settings.bodies[0] = "x")),
    /no body is named "x"/,
  ],
  ["a list past the end", withContent((c) => (c.exact.image.bytes = 1e9)), /damaged/],
  [
    "layers that disagree",
    edited(bytes, ({ content, view }) => view(content.table.position)[3]++),
    /do not hold together/,
  ],
])("%s is refused, and the world is as it was", (_, input, message) =>
  expectRefused(input, message),
);

test("every cut and every changed bit is refused", () => {
  const place = fc.oneof(fc.nat(31), fc.nat(bytes.length - 1));
  fc.assert(
    fc.property(place, fc.nat(7), (at, bit) => {
      expectRefused(bytes.subarray(0, at));
      expectRefused(bytes.with(at, bytes[at] ^ (1 << bit)));
    }),
    { seed: 4, numRuns: 60 },
  );
});

const target = restored(bytes);

/** Either it is refused, or the world that it gives takes steps, questions and edits. */
function expectHarmless(input) {
  target.restore(bytes);
  const hash = target.hash();
  try {
    target.restore(input);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(target.hash()).toBe(hash);
    return;
  }
  future(target, 3 / target.rate);
  target.raycastAll({ origin: [9, 9, 0], direction: [0, -1, 0] });
  target.gravity = [0, -5, 0];
  future(target, 2 / target.rate);
  for (const body of target.bodies) target.remove(body);
  target.step();
  expect([target.bodies, target.joints]).toEqual([[], []]);
}

const index = fc.noBias(fc.nat());

test("nonsense in the text, under a right checksum, does no harm", () => {
  const pathsIn = (value) =>
    typeof value === "object" && value
      ? Object.keys(value).flatMap((key) => [
          [key],
          ...pathsIn(value[key]).map((path) => [key, ...path]),
        ])
      : [];
  const paths = pathsIn(open(bytes).content);
  const value = fc.oneof(
    fc.constantFrom(
      undefined,
      null,
      true,
      false,
      0,
      1,
      -1,
      1e29,
      1e-30,
      "static",
      "kinematic",
      "floor",
      [],
      {},
    ),
    fc.nat(40),
    fc.jsonValue({ maxDepth: 2 }),
  );
  check(
    fc.property(index, value, fc.boolean(), (at, value, isForeign) => {
      const path = paths[at % paths.length];
      const change = ({ content }) =>
        (path.slice(0, -1).reduce((owner, key) => owner[key], content)[path.at(-1)] = value);
      expectHarmless(edited(isForeign ? fromAnotherRelease(bytes) : bytes, change));
    }),
  );
});

const word = fc.oneof(
  fc.integer({ min: -3, max: 70 }),
  fc.noBias(fc.integer()),
  fc
    .constantFrom(NaN, Infinity, -Infinity, 1e38, -1e38, 1e11)
    .map((value) => new Int32Array(Float32Array.of(value).buffer)[0]),
);

test("nonsense in the exact layer, under a right checksum, does no harm", () => {
  check(
    fc.property(index, word, (at, word) => {
      const change = ({ content, view }) => {
        const image = view(content.exact.image);
        image[at % image.length] = word;
      };
      expectHarmless(edited(bytes, change));
    }),
  );
});

test("nonsense in the lists of another release, under a right checksum, does no harm", () => {
  const foreign = fromAnotherRelease(bytes);
  const words = open(foreign).content.exact.image.at / 4;
  check(
    fc.property(index, word, (at, word) => {
      expectHarmless(
        edited(foreign, ({ lists }) => (new Int32Array(lists.buffer)[at % words] = word)),
      );
    }),
  );
});
