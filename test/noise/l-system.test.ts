import fc from "fast-check";
import { expect, test } from "vitest";
import { lSystem, lSystemWord } from "../../src/noise/index.ts";
import { bake, playScene } from "../../src/scene/index.ts";
import { distance, place } from "../bake/geometry.ts";
import { openGlb } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";
import { near } from "../scene/parts.ts";

const lengthOf = ({ start, end }) => distance(start, end);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const minus = (a, b) => a.map((part, i) => part - b[i]);

test.each([0, 1, 2, 5])("Koch's curve of order %i has 4ⁿ segments and (4/3)ⁿ of length", (n) => {
  const { segments } = lSystem({ preset: "koch", iterations: n });
  expect(segments).toHaveLength(4 ** n);
  expect(sum(segments.map(lengthOf))).toBeCloseTo((4 / 3) ** n, 9);
  expect(segments.at(-1).end).toEqual(near([1, 0, 0]));
});

test("Koch's snowflake closes round 8/5 − 3/5 (4/9)ⁿ of its triangle's area", () => {
  const { segments } = lSystem({ preset: "koch", axiom: "F--F--F", iterations: 3, step: 1 / 27 });
  const area = sum(segments.map(({ start, end }) => end[0] * start[1] - start[0] * end[1])) / 2;
  expect(area).toBeCloseTo((Math.sqrt(3) / 4) * (8 / 5 - (3 / 5) * (4 / 9) ** 3), 9);
});

test("Lindenmayer's algae grow as Fibonacci's numbers, up to the last that fits", () => {
  const algae = (iterations) => lSystemWord({ axiom: "A", rules: { A: "AB", B: "A" }, iterations });
  expect(algae(4)).toBe("ABAABABA");
  expect([0, 1, 2, 3, 10, 20].map((n) => algae(n).length)).toEqual([1, 2, 3, 5, 144, 17711]);
  expect(() => algae(1e9)).toThrow(
    "iterations: iteration 30 can make 2178309 symbols; the limit is 2000000. Use at most 29.",
  );
});

test("random rules follow their weights and their seed", () => {
  const rules = { A: ["x", { to: "y", weight: 3 }] };
  const word = (seed) => lSystemWord({ axiom: "A".repeat(10_000), rules, seed });
  const deviation = Math.sqrt(10_000 * 0.25 * 0.75);
  expect(Math.abs(word(1).replaceAll("x", "").length - 7500)).toBeLessThan(4 * deviation);
  expect(word(1)).toBe(word(1));
  expect(word(1)).not.toBe(word(2));
});

test("the turtle turns, pitches, rolls, branches, narrows and puts leaves", () => {
  const { segments, leaves } = lSystem({ axiom: "F [+F] [−'!F~] [&F] [^F] [/&F] [\\&F] f|G" });
  // prettier-ignore
  const ends = [[0, 1, 0], [-1, 1, 0], [0.8, 1, 0], [0, 1, 1], [0, 1, -1], [1, 1, 0], [-1, 1, 0], [0, 1, 0]];
  expect(segments.map(({ end }) => end)).toEqual(ends.map((end) => near(end)));
  expect(segments.map(({ parent }) => parent)).toEqual([-1, 0, 0, 0, 0, 0, 0, 0]);
  expect(segments.slice(1, 4).map(({ width }) => width)).toEqual(near([0.1, 0.07, 0.1]));
  expect(leaves).toMatchObject([{ position: near([0.8, 1, 0]), length: 0.5, parent: 2 }]);
});

test("a segment's mesh is closed, faces out, and holds a prism and two pyramids", () => {
  const { positions, indices } = lSystem({ axiom: "F", width: 0.2 }).mesh();
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * indices[at + k]));
    const term = (i, j, k) => a[i] * (b[j] * c[k] - b[k] * c[j]);
    volume += (term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1)) / 6;
  }
  expect(volume).toBeCloseTo(2 * Math.SQRT2 * 0.1 ** 2 * (1 + 0.2 / 3), 7);
});

test.each([
  [{ preset: "koch", iterations: 1e9 }, /iteration 9 can make 262144 segments.* at most 8\./],
  [{ axiom: "F", rules: { F: "G", G: "F" }, iterations: 1e9 }, /too many. Use at most 1000\./],
  [{ axiom: "F", iterations: 1e15 }, /too many/],
  [{ axiom: "FA", rules: { A: "A" + "x".repeat(999) }, iterations: 999 }, /symbols in all/],
  [{ axiom: "F", rules: { F: ["F", "FF"] }, iterations: 17 }, /131072 segments/],
  [{ axiom: "F [F]]" }, 'axiom: the "]" at character 6 closes no "[".'],
  [{ axiom: "F", rules: { F: "F[[F]" } }, 'rules.F: the "[" at character 2 is never closed.'],
  [{ axiom: "F", rules: { F: ["F", "]["] } }, 'rules.F[1]: the "]" at character 1'],
  [{ axiom: "F", rules: { F: [{ to: "[", weight: 1 }] } }, 'rules.F[0].to: the "["'],
  [{ axiom: "F", rules: { FF: "F" } }, "rules.FF: a rule is for one symbol"],
  [{ axiom: "F", rules: { F: 3 } }, "rules.F: must be text, or a list of choices."],
  [{ axiom: "A" }, "draws: the grown word draws nothing"],
  [{ axiom: "FA", rules: { A: "'FA" }, shortening: 2, iterations: 900 }, "grows to over"],
  [{ axiom: "F", step: 1, size: 1 }, "not both"],
  [{ preset: "fren" }, 'Did you mean "fern"?'],
  [{}, "axiom: is missing"],
])("bad L-system %# is refused with its place", (options, message) => {
  expect(() => lSystem(options)).toThrow(message);
});

test("in wind, at any time, each limb starts on the one that bears it, unstretched", () => {
  const tree = lSystem({ preset: "tree", iterations: 3, wind: { limbs: 1000, bend: 0.5 } });
  const limbs = tree.limbs();
  expect(limbs).toHaveLength(tree.segments.length);
  const property = fc.property(fc.double({ min: 0, max: 86_400, noNaN: true }), (time) => {
    const poses = tree.posesAt(time);
    const tips = limbs.map(({ segment, joint }, i) =>
      place(poses[i], minus(tree.segments[segment].end, joint)),
    );
    const errors = limbs.flatMap(({ segment, parent }, i) => [
      distance(poses[i].position, tips[parent] ?? [0, 0, 0]),
      Math.abs(distance(poses[i].position, tips[i]) - lengthOf(tree.segments[segment])),
    ]);
    expect(Math.max(...errors)).toBeLessThan(1e-12);
  });
  fc.assert(property, { seed: 8, numRuns: 20 });
  expect(
    distance(tree.posesAt(1).at(-1).position, tree.posesAt(2).at(-1).position),
  ).toBeGreaterThan(0.01);
});

test("a steady wind curves a pole downwind as dθ/ds = bend · cos θ", () => {
  const wind = { bend: 0.5, gusts: 0, direction: [0, 0, 1], limbs: 200 };
  const [x, , , w] = lSystem({ axiom: "F".repeat(200), wind })
    .posesAt(3)
    .at(-1).rotation;
  expect(2 * Math.atan2(x, w)).toBeCloseTo(Math.atan(Math.sinh(0.5)), 3);
});

test("limbs hold every triangle, however few of them bend", () => {
  for (const wind of [undefined, { limbs: 3 }]) {
    const fern = lSystem({ preset: "fern", iterations: 5, wind });
    const triangles = fern.limbs().map(({ mesh }) => mesh.indices.length);
    expect(sum(triangles)).toBe(fern.mesh().indices.length);
  }
});

test("a scene's tree bakes to the poses that the API gives, where it stands", async () => {
  const options = { preset: "tree", iterations: 2, wind: { limbs: 9 } };
  const root = { position: [1, 2, 3], rotation: [0, 0.6, 0, 0.8] };
  const rules = [{ type: "lSystem", name: "oak", ...options, ...root }];
  const glb = await openGlb(
    await bytesOf(bake(playScene({ duration: 1, rules }), { format: "glb" })),
  );
  lSystem(options)
    .posesAt(0.75)
    .forEach(({ position }, i) => {
      expect(distance(glb.pose(`oak_${i}`, 0.75).position, place(root, position))).toBeLessThan(
        1e-3,
      );
    });
  expect(() => playScene({ rules: [{ ...rules[0], iterations: 1e9 }] })).toThrow(
    "rules[0].iterations:",
  );
});

test("a plant that is shortened to nothing is refused", () => {
  expect(() => lSystem({ axiom: `${"'".repeat(400)}F`, shortening: 0.01 })).toThrow("shortening:");
});
