import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

async function brokenRules(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.for([
  ["src/math/a.ts", 'import "../schema/index.ts";'],
  ["src/world/deep/a.ts", 'export * from "../../scene/index.ts";'],
  ["src/world/a.ts", 'await import("../formats/index.ts");'],
  ["src/world/a.ts", 'export type A = import("../scene/index.ts").Scene;'],
  ["src/world/a.ts", 'import "aplomb/scene";'],
  ["src/index.ts", 'export * from "./scene/index.ts";'],
  ["src/soft/a.ts", 'import "../particles/index.ts";'],
  ["src/cli/a.ts", 'import "../../bench/main.ts";'],
  ["src/unlisted/a.ts", "export {};"],
  ["kernel/a.ts", 'import "../src/math/index.ts";'],
])("%s may not say %s", async ([file, code]) => {
  expect(await brokenRules(file, code)).toEqual(["aplomb/import-direction"]);
});

test.for([
  ["src/world/a.ts", "Math.random()"],
  ["src/scene/a.ts", "Math.sin(1)"],
  ["src/math/a.ts", "Math.hypot(1, 2)"],
  ["src/rules/a.ts", "1.1 ** 3"],
  ["src/simulation/a.ts", "performance.now()"],
  ["kernel/a.ts", "Date.now()"],
])("%s may not depend on %s", async ([file, code]) => {
  const broken = await brokenRules(file, `export const a = ${code};`);
  expect(broken).toEqual([expect.stringMatching(/^no-restricted-/)]);
});

test.for([
  ["src/scene/a.ts", 'import "../world/world.ts";'],
  ["src/world/deep/a.ts", 'import "../soft/a.ts";'],
  ["src/world/a.ts", "export const a = Math.sqrt(2 ** 32);"],
  ["src/formats/a.ts", "export const a = Math.sin(1);"],
  ["kernel/a.ts", "@unmanaged export class A { a: u64 = 0xcbf29ce484222325; }"],
])("%s may say %s", async ([file, code]) => {
  expect(await brokenRules(file, code)).toEqual([]);
});
