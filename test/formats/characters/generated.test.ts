import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { exampleFiles } from "../../../build/character/files.ts";
import { handstand, hang, jump, run, topple, walk } from "../../../build/character/index.ts";
import { readAnimation } from "../../../src/formats/index.ts";
import { vec3 } from "../../../src/math/index.ts";
import { pointOf } from "./bvh-text.ts";

const framesOf = ({ startFrame, endFrame }) =>
  Array.from({ length: endFrame - startFrame + 1 }, (_, at) => startFrame + at);

const accelerationAt = ({ centers, take }, frame) =>
  [0, 1, 2].map((axis) => {
    const [before, now, after] = [-1, 0, 1].map((step) => centers[frame + step][axis]);
    return (before - 2 * now + after) * take.clip.fps ** 2;
  });

const driftOf = (take, name, frames) =>
  Math.max(
    ...frames.map((at) => vec3.distance(pointOf(take, name, at), pointOf(take, name, frames[0]))),
  );

test("the committed files are current (build/character/write-files.ts writes them)", async () => {
  // Numbers, not bytes: the last digit of a sine differs between machines.
  const contents = async (bytes) => {
    const [{ clip, skin }] = (await readAnimation(bytes)).takes;
    const keys = clip.nodes.flatMap(({ rest, tracks }) => [
      ...rest.position,
      ...Object.values(tracks).flatMap(({ values }) => [...values]),
    ]);
    const numbers = keys.concat([...((await skin?.())?.positions ?? [])]);
    return { names: clip.nodes.map(({ name }) => name), numbers };
  };
  for (const [name, bytes] of Object.entries(await exampleFiles())) {
    const path = new URL(`../../../examples/characters/${name}`, import.meta.url);
    const [made, kept] = [await contents(bytes), await contents(await readFile(path))];
    expect([kept.names, kept.numbers.length]).toEqual([made.names, made.numbers.length]);
    expect(kept.numbers.filter((value, at) => Math.abs(value - made.numbers[at]) > 1e-5)).toEqual(
      [],
    );
  }
});

test.for([
  [() => jump({ gravity: 4.5, steer: 1, height: 1.2, fps: 24 }), [1, -4.5, 0]],
  [() => run({ fps: 60, strides: 1 }), [0, -9.81, 0]],
])("flights have the acceleration asked for, with the feet in the air (%#)", ([make, expected]) => {
  const made = make();
  expect(made.flights.length).toBeGreaterThan(0);
  for (const frame of made.flights.flatMap((flight) => framesOf(flight).slice(1, -1))) {
    expect(vec3.distance(accelerationAt(made, frame), expected)).toBeLessThan(1e-6);
    expect(pointOf(made.take, "LeftToeBase", frame)[1]).toBeGreaterThan(0);
  }
});

test("what is planted stays where it is", () => {
  const leap = jump({ unit: 1 });
  const [{ startFrame, endFrame }] = leap.flights;
  const [hung, upturned, fallen] = [hang, handstand, topple].map((make) =>
    make({ unit: 1, fps: 12 }),
  );
  const drifts = [
    driftOf(leap.take, "LeftToeBase", framesOf(leap.action).slice(0, startFrame)),
    driftOf(leap.take, "RightToeBase", framesOf(leap.action).slice(endFrame + 1)),
    driftOf(hung.take, "LeftHand", framesOf(hung.action)),
    driftOf(upturned.take, "LeftHand", framesOf(upturned.action)),
    driftOf(fallen.take, "LeftToeBase", framesOf(fallen.action)),
  ];
  expect(Math.max(...drifts)).toBeLessThan(1e-6);
});

test("a walk on the spot ends as it starts", () => {
  const { take } = walk({ onTheSpot: true, strides: 1, unit: 1 });
  for (const { name } of take.clip.nodes) {
    expect(driftOf(take, name, [0, take.frameCount - 1])).toBeLessThan(1e-6);
  }
});
