import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SCENE_LIMITS, SCENE_TEXT } from "../../src/scene/limits.ts";
import { parseScene } from "../../src/scene/scene.ts";
import { readJsonc } from "../../src/schema/text/read-jsonc.ts";
import { Source } from "../../src/schema/text/source.ts";
import { InputError } from "../../src/schema/index.ts";

const CLEAN = `{
  "bodies": [
    { "name": "frame", "shape": { "type": "box", "size": [1, 2, 3] } }
  ],
  "timeline": [
    { "time": 1, "type": "remove", "body": "frame" }
  ]
}`;

const read = (text) => parseScene(text, { file: "door.json" });

const SPELLINGS = [
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["old Mac line ends", (text) => text.replaceAll("\n", "\r")],
  ["line comments", (text) => text.replaceAll("\n", ' // a "note" {\n')],
  ["block comments", (text) => text.replaceAll("\n", " /* ] */\n")],
  ["trailing commas", (text) => text.replaceAll("}\n", "},\n").replace("]\n}", "],\n}")],
];

test.each(SPELLINGS)("%s changes neither the scene nor an error's place", (_, respell) => {
  expect(read(respell(CLEAN)).world).toEqual(read(CLEAN).world);
  expect(() => read(respell(CLEAN.replace('"body": "frame"', '"body": "frme"')))).toThrow(
    'door.json:6:36  timeline[0].body: no body is named "frme". Did you mean "frame"?',
  );
});

test.each(
  [
    ["2, 3", "-2, 3", "3:62  bodies[0].shape.size[1]: must be positive"],
    ["2, 3", "1e999, 3", "3:62  bodies[0].shape.size[1]: must be a finite number, not Infinity."],
    ["2, 3", "NaN, 3", "3:62  bodies[0].shape.size[1]: must be a finite number, not NaN."],
    [
      "2, 3",
      "Infinity, 3",
      "3:62  bodies[0].shape.size[1]: must be a finite number, not Infinity.",
    ],
    [
      "2, 3",
      "-Infinity, 3",
      "3:62  bodies[0].shape.size[1]: must be a finite number, not -Infinity",
    ],
    ["2, 3", ".5, 3", '3:62  bodies[0].shape.size[1]: write ".5" with a digit first'],
    ["2, 3", "2., 3", "3:62  bodies[0].shape.size[1]: this number is unfinished."],
    ["2, 3", "2 3", "3:64  bodies[0].shape.size[2]: a comma or a closing bracket is missing"],
    [
      "2, 3",
      "2,5, 3",
      "3:50  bodies[0].shape.size: must be 3 numbers, [x, y, z], not a list of 4.",
    ],
    ["2, 3", "2,\u00a03", "3:64  bodies[0].shape.size[2]: this is a no-break or wide space"],
    ["2, 3", "2,\u200b3", "3:64  bodies[0].shape.size[2]: the character"],
    ["2, 3", "0,05, 3", "3:65  bodies[0].shape.size[3]: write a decimal point, not a comma"],
    ['"time": 1', '"time": 1,5', "6:17  timeline[0]: write a decimal point, not a comma"],
    ["2, 3", "02, 3", "3:63  bodies[0].shape.size[2]: a number has no zero before its other"],
    ["2, 3", "2 cm, 3", "3:64  bodies[0].shape.size[2]: write a plain number, in metres"],
    ["2, 3", "1/2, 3", "3:63  bodies[0].shape.size[2]: write a plain number"],
    ["2, 3", "2; 3", "3:63  bodies[0].shape.size[2]: write commas between entries"],
    ["[1, 2, 3]", "(1, 2, 3)", "3:58  bodies[0].shape.size: a list goes in square brackets"],
    ['"size"', '"sise"', '3:50  bodies[0].shape.sise: unknown key "sise". Did you mean "size"?'],
    ['"size"', "size", '3:50  bodies[0].shape: "size" is not JSON.'],
    ['"box"', "“box”", "3:43  bodies[0].shape.type: text and keys take straight double quotes"],
    ['"box",', '"box", "type": "box",', '3:50  bodies[0].shape.type: "type" is given twice.'],
    ['"time": 1, ', "", "6:5  timeline[0].time: is missing."],
    ['"name"', '"__proto__"', '3:7  bodies[0].__proto__: unknown key "__proto__".'],
    ["]\n}", "]\n", '8:1  a closing "}" is missing.'],
    ["]\n}", "]\n} {}", "8:3  there is more text after the scene's end."],
  ].map(([good, bad, message]) => [bad, good, message]),
)("%j in place of %j gives %s", (bad, good, message) => {
  expect(() => read(CLEAN.replace(good, bad))).toThrow(`door.json:${message}`);
});

test.each([
  ["", "1:1  there is no scene here."],
  ["// nothing\n", "1:1  there is no scene here."],
  ["```json\n{}\n```", "1:1  this is a Markdown code fence."],
  ["[]", "1:1  must be an object, not a list of 0."],
  ['{ "aplomb": 2 }', "1:3  aplomb: format version 2 needs a newer Aplomb."],
  [Buffer.from(CLEAN, "utf16le").toString(), "1:2  this is not UTF-8 text."],
  ["[".repeat(100_000), "1:65  lists and objects may be nested at most 64 deep."],
])("text that is no scene is refused (%#)", (text, message) => {
  expect(() => read(text)).toThrow(`door.json:${message}`);
});

test("text over the size limit is refused", () => {
  expect(() => read(" ".repeat(SCENE_LIMITS.characters + 1))).toThrow(
    "at most 67108864 characters",
  );
});

test("a checked scene can still place an error, for what plays or bakes it", () => {
  expect(read(CLEAN).errorAt(["timeline", 0], "too late.").message).toBe(
    "door.json:6:5  timeline[0]: too late.",
  );
});

test("plain JSON reads as JSON.parse reads it", () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 6 }), (text) => {
      expect(JSON.stringify(readJsonc(new Source(text, ""), SCENE_TEXT))).toBe(
        JSON.stringify(JSON.parse(text)),
      );
    }),
    { seed: 4, numRuns: 500 },
  );
});

test("a scene damaged anywhere is either read or refused with a place", () => {
  const examples = ["demolition", "mixer", "tower"].map((name) =>
    readFileSync(`examples/${name}.json`, "utf8"),
  );
  const scrap = fc.constantFrom("", "-", "0", '"', ",", "{", "]", "null", "e", "[]", "/*");
  fc.assert(
    fc.property(
      fc.constantFrom(...examples),
      fc.nat(),
      fc.nat(12),
      scrap,
      (text, at, cut, patch) => {
        const start = at % text.length;
        try {
          read(text.slice(0, start) + patch + text.slice(start + cut));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^door\.json:\d+:\d+ {2}(?!.*Invalid input)/);
        }
      },
    ),
    { seed: 5, numRuns: 1000 },
  );
});
