import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { sceneJsonSchema } from "../../src/scene/format/json-schema.ts";
import { parseScene } from "../../src/scene/scene.ts";

const ajv = new Ajv({ keywords: ["allowComments", "allowTrailingCommas"] });
const stored = JSON.parse(readFileSync("scene.schema.json", "utf8"));
// Ajv compiles one schema object only once.
const validator = () => ajv.compile(stored);

// `npx vitest run test/scene/json-schema.test.ts --update` writes the file again.
test("scene.schema.json is what the scene format generates", async () => {
  const options = { ...(await resolveConfig("scene.schema.json")), parser: "json" };
  const text = await format(JSON.stringify(sceneJsonSchema()), options);
  await expect(text).toMatchFileSnapshot("../../scene.schema.json");
});

test.each(readdirSync("examples").filter((file) => file.endsWith(".json")))(
  "an independent validator accepts examples/%s",
  (file) => {
    const validate = validator();
    validate(parse(readFileSync(`examples/${file}`, "utf8")));
    expect(validate.errors).toBeNull();
  },
);

const shape = { type: "sphere", radius: 1 };

test.each([
  ["a misspelt key", { bodies: [{ shape, postion: [0, 0, 0] }] }],
  ["no shape", { bodies: [{}] }],
  ["no radius", { bodies: [{ shape: { type: "sphere" } }] }],
  ["a negative size", { bodies: [{ shape: { type: "box", size: [1, -1, 1] } }] }],
  ["a short vector", { gravity: [0, -9.81] }],
  ["an angle with no unit", { bodies: [{ shape, rotation: { y: "90" } }] }],
  ["a colour that is none", { bodies: [{ shape, look: { color: "#12" } }] }],
  ["half a copy", { bodies: [{ shape, repeat: { type: "tower", levels: 2.5 } }] }],
  ["an event with no time", { timeline: [{ type: "add", body: { shape } }] }],
  ["a newer version", { aplomb: 2 }],
])("the JSON Schema and the reader both refuse %s", (_, scene) => {
  expect(validator()(scene)).toBe(false);
  expect(() => parseScene(JSON.stringify(scene))).toThrow(/^scene:1:\d+ {2}/);
});

test("every key has help for editors to show", () => {
  const schema = sceneJsonSchema();
  const resolve = ({ allOf, $ref = allOf?.[0].$ref }) =>
    $ref && schema.definitions[$ref.split("/").at(-1)];
  const keys = [];
  JSON.stringify(schema, (name, value) => {
    if (name === "properties") keys.push(...Object.entries(value));
    return value;
  });
  const unexplained = keys.filter(([, key]) => !(key.description ?? resolve(key)?.description));
  expect(keys.length).toBeGreaterThan(100);
  expect(unexplained).toEqual([]);
});
