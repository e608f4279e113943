import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { ROOT, linkedProject } from "../package/helpers.ts";
import { linkPackages } from "../package/pages.ts";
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

export const programs = pages.flatMap(programsOf);

export const fileOf = ({ place, language }) => `${place.replaceAll(/\W/g, "-")}.${language}`;

/** The program as JavaScript. */
export function plainly(program) {
  const { outputText } = ts.transpileModule(program.code, {
    compilerOptions: { target: "esnext" },
  });
  return { ...program, code: outputText, language: "js" };
}

export function projectWith(...blocks) {
  const project = linkedProject();
  linkPackages(project, "three", "@types/three");
  cpSync(join(ROOT, "examples"), join(project, "examples"), { recursive: true });
  for (const block of blocks) writeFileSync(join(project, fileOf(block)), block.code);
  return project;
}
