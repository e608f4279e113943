// `npm run api` writes the report and the reference again.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readCommands } from "../../build/api/commands.ts";
import { referenceOf } from "../../build/api/reference.ts";
import { reportOf } from "../../build/api/report.ts";
import { readSurface } from "../../build/api/surface.ts";

const surface = readSurface();
const sections = [...surface.sections, await readCommands()];
const items = sections.flatMap((section) => section.items);
const report = reportOf(sections);

test("api-report.txt is the public surface", async () => {
  await expect(report).toMatchFileSnapshot("../../api-report.txt");
});

test("docs/api is what the doc comments say", async () => {
  const pages = referenceOf(sections);
  for (const [file, text] of pages)
    await expect.soft(text).toMatchFileSnapshot(`../../docs/api/${file}`);
  expect(readdirSync("docs/api").filter((file) => !pages.has(file))).toEqual([]);
});

test("every entry and every export has a doc comment", () => {
  const bare = [
    ...sections.filter(({ comment }) => !comment.text),
    ...items.filter(({ heads }) => !heads[0].comment.text),
  ];
  expect(bare.map(({ name }) => name)).toEqual([]);
});

test("every class and interface that a public type names is exported", () => {
  expect(surface.unexported).toEqual([]);
});

test("a name means one thing in all entries", () => {
  const names = items
    .filter(({ heads }) => !heads[0].text.startsWith("export"))
    .map((it) => it.name);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("no public type has decayed to any", () => {
  expect(report.match(/^.*[ <(]any\b(?!").*$/gm)).toBeNull();
});

test("the report shows signatures, keys, defaults and flags, and nothing internal", () => {
  expect(report).toContain("  raycast(ray: RayQuery): Hit | undefined\n");
  expect(report).toContain("  rate?: number = 60\n");
  expect(report).toContain("  -o, --output <path> (required)\n");
  expect(report).not.toMatch(/\b(bodyStore|createKernel|skipTo)\b/);
});
