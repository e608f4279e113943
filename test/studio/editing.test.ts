import { readdirSync, readFileSync } from "node:fs";
import { signal } from "@preact/signals";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { chartsOf } from "../../studio/curves/charts.ts";
import { outlineOf } from "../../studio/ui/outline.ts";
import { dottedSamples, ghostSamples } from "../../studio/curves/frames.ts";
import { EditHistory } from "../../studio/editor/history.ts";
import { treeOf, withValue } from "../../studio/editor/jsonc.ts";
import { amountOf, controlOf, itemsOf, membersOf } from "../../studio/inspector/fields.ts";
import { SCENE_SCHEMA } from "../../studio/inspector/schema.ts";
import { setField } from "../../studio/inspector/set-field.ts";
import { rangeFor, shareOf, valueAtShare } from "../../studio/inspector/slider-range.ts";
import { recordTrace } from "../../studio/session/trace.ts";

function* fieldsIn(field) {
  const control = controlOf(field);
  yield { field, control };
  if (!control.form || field.path.length > 6) return;
  const inner =
    control.type === "group" ? membersOf(field, control.form) : itemsOf(field, control).slice(0, 4);
  for (const each of inner) yield* fieldsIn(each);
}

const fieldsOf = (text) => [
  ...fieldsIn({ path: [], label: "", help: "", schema: SCENE_SCHEMA, value: parse(text) }),
];

const set = (text, path, value) =>
  setField(text, fieldsOf(text).find(({ field }) => field.path.join(".") === path).field, value);

test("an edit keeps comments, line ends and layout", () => {
  const text = '\uFEFF{\r\n  "a": { "b": 1 }, // first\r\n  "c": [1, 2] // last\r\n}';
  expect(withValue(text, ["c", 1], 5)).toBe(text.replace("2]", "5]"));
  expect(withValue(text, ["a", "d", "e"], [3, 4])).toBe(
    text.replace("1 }", '1, "d": { "e": [3, 4] } }'),
  );
  expect(withValue(text, ["f"], 0)).toBe(text.replace(" // last", ', // last\r\n  "f": 0'));
  expect(withValue(withValue(text, ["f"], 0), ["f"], undefined)).toBe(text);
});

test("setting and removing keys gives the same data as on an object, in any layout", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " // note, }\n", " /* note, */ ");
  const key = fc.constantFrom("a", "b", "c", 'd"');
  const edit = fc.tuple(key, fc.option(fc.integer(), { nil: undefined }));
  const layout = fc.tuple(fc.uniqueArray(key), fc.infiniteStream(gap), fc.boolean());
  fc.assert(
    fc.property(layout, fc.array(edit), ([keys, gaps, trailing], edits) => {
      const space = () => gaps.next().value;
      const members = keys.map((name) => `${space()}${JSON.stringify(name)}: 1${space()}`);
      let text = `{${members.join(",")}${trailing && keys.length > 0 ? "," : ""}${space()}}`;
      const [data, notes] = [parse(text), text.split("note").length];
      for (const [name, value] of edits) {
        text = withValue(text, [name], value);
        data[name] = value;
        expect(treeOf(text), text).toBeDefined();
        expect([parse(text), text.split("note").length]).toEqual([data, notes]);
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a control writes a whole vector or object, and removes the key that it replaces", () => {
  const shape = { type: "sphere", radius: 1 };
  let text = JSON.stringify({ bodies: [{ shape, density: 5 }] });
  text = set(text, "gravity.0", 2);
  text = set(text, "bodies.0.mass", 3);
  text = set(text, "bodies.0.rotation.y", "90deg");
  expect(parse(text)).toEqual({
    bodies: [{ shape, mass: 3, rotation: { y: "90deg" } }],
    gravity: [2, -9.81, 0],
  });
  parseScene(text);
  expect(parse(set(text, "bodies.0.rotation.y", undefined)).bodies).toEqual([{ shape, mass: 3 }]);
});

test("every number of every example has a slider that holds it and stays within its limits", () => {
  const folder = new URL("../../examples/", import.meta.url);
  const faults = [];
  let count = 0;
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    for (const { field, control } of fieldsOf(readFileSync(new URL(file, folder), "utf8"))) {
      if (typeof field.value !== "number") continue;
      count++;
      const { quantity } = control;
      const amount = amountOf(field.value, quantity);
      const range = rangeFor(quantity, Math.abs(amount));
      const [low, high] = [valueAtShare(range, 0), valueAtShare(range, 1)];
      const miss = Math.abs(valueAtShare(range, shareOf(range, amount)) - amount);
      const isGood = low >= quantity.minimum && high <= quantity.maximum && low < high;
      if (!(isGood && miss <= (high - low) / 100)) faults.push([file, field.path, range]);
    }
  }
  expect(faults).toEqual([]);
  expect(count).toBeGreaterThan(500);
});

test("a drag is one step of undo, and a text from elsewhere has none", () => {
  const text = signal("a 1 z");
  const history = new EditHistory({ text, edit: (next) => (text.value = next) });
  for (const value of [2, 35, 4]) history.edit(`a ${value} z`, "drag");
  history.endGesture();
  history.edit("a 5 z", "drag");
  const seen = ["undo", "undo", "undo", "redo"].map((move) => (history[move](), text.value));
  expect(seen).toEqual(["a 4 z", "a 1 z", "a 1 z", "a 4 z"]);
  text.value = "other";
  expect([history.canUndo, history.canRedo]).toEqual([false, false]);
});

test("the curves, dots and ghosts of a fall", () => {
  const scene = { rate: 120, duration: 1, rules: [{ type: "fall", name: "stone", height: 20 }] };
  const trace = recordTrace(playScene(scene), "stone");
  const speed = chartsOf(trace).find(({ label }) => label === "Speed");
  expect(speed.curves[0].values[60]).toBeCloseTo(9.81 * 0.5, 6);
  expect(dottedSamples(trace)).toHaveLength(61);
  expect(ghostSamples(trace, 30)).toEqual([20, 10, 0]);
});

test("a long curve is drawn with few points, and keeps its peak and its gap", () => {
  const values = new Float64Array(100_000).fill(NaN, 500, 900);
  values[54_321] = 1;
  const outline = outlineOf(values, [0, 1]);
  expect(outline.match(/L/g).length).toBeLessThan(2000);
  expect(outline.match(/M/g)).toHaveLength(2);
  expect(outline).toContain("L54321 0.00");
});
