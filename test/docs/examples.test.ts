import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT, linkedProject, run, typeCheck } from "../package/helpers.ts";
import { blocksIn, pages } from "./pages.ts";

/** A block with no import continues the one before it. */
function programsOf(page) {
  const programs = [];
  for (const block of blocksIn(page, "ts", "js")) {
    if (programs.length === 0 || /^import /m.test(block.code)) programs.push({ ...block });
    else programs.at(-1).code += block.code;
  }
  return programs;
}

const programs = pages.flatMap(programsOf);
const scenes = pages.flatMap((page) => blocksIn(page, "json", "jsonc"));

const fileOf = ({ place, language }) => `${place.replaceAll(/\W/g, "-")}.${language}`;

function projectWith(...blocks) {
  const project = linkedProject();
  cpSync(join(ROOT, "examples"), join(project, "examples"), { recursive: true });
  for (const block of blocks) writeFileSync(join(project, fileOf(block)), block.code);
  return project;
}

test("the docs have programs and scenes to check", () => {
  expect(programs.length).toBeGreaterThan(0);
  expect(scenes.length).toBeGreaterThan(0);
});

test("the TypeScript examples compile strictly", async () => {
  const options = {
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
    skipLibCheck: true,
  };
  expect(await typeCheck(projectWith(...programs), options)).toBe("");
});

test.for(programs)("the program at $place runs", async (program) => {
  const { outputText } = ts.transpileModule(program.code, {
    compilerOptions: { target: "esnext" },
  });
  const plain = { ...program, code: outputText, language: "js" };
  await expect(run(projectWith(plain), process.execPath, fileOf(plain))).resolves.toBeTypeOf(
    "string",
  );
});

test.for(scenes)("the scene at $place bakes", async (scene) => {
  const command = [join(ROOT, "dist/cli.js"), "bake", fileOf(scene), "-o", "scene.glb"];
  expect(await run(projectWith(scene), process.execPath, ...command)).toContain("scene.glb");
});
