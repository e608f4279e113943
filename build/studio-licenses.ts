import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** The folders of the packages in the page and in its workers, which Vite's own list leaves out. */
const folders = new Set<string>();

export const notePackages: Plugin = {
  name: "note-packages",
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) {
      const [folder] =
        /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/")) ?? [];
      if (folder) folders.add(folder);
      // `inlineDraco` gives the decoder an id of its own.
      else if (id === "\0draco") folders.add("node_modules/draco3dgltf");
    }
  },
};

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map(read);
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}

export function writeLicenses(file: string): void {
  writeFileSync(file, [...folders].map(noticeOf).sort().join("\n\n"));
}
