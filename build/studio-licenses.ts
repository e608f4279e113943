import { writeFileSync } from "node:fs";
import type { Plugin } from "vite";
import { licenseOf } from "./license-of.ts";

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

export function writeLicenses(file: string): void {
  writeFileSync(file, [...folders].map(licenseOf).sort().join("\n"));
}
