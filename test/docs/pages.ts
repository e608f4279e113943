import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../package/helpers.ts";

const FENCE = /^ *```(\w*)(.*)\n([^]*?)^ *```$/gm;

const files = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
];

export const pages = files
  .filter((file) => file.endsWith(".md"))
  .map((file) => {
    const text = readFileSync(join(ROOT, file), "utf8").replaceAll("\r\n", "\n");
    const blocks = [...text.matchAll(FENCE)].map(({ 1: language, 2: mark, 3: code, index }) => ({
      place: `${file}:${text.slice(0, index).split("\n").length}`,
      language,
      inBrowser: mark.trim() === "browser",
      code,
    }));
    return { file, blocks, prose: text.replaceAll(FENCE, "") };
  });

export const blocksIn = (page, ...languages) =>
  page.blocks.filter(({ language }) => languages.includes(language));
