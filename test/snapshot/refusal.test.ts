import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "../world/kit.ts";
import { busyWorld, edited, restored, seal } from "./kit.ts";

const bytes = busyWorld().snapshot();
const world = restored(bytes);
run(world, 0.1);
const before = world.snapshot();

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
