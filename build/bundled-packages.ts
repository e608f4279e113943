import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

/**
 * Packages that go into `dist/`, so that a page with an import map need name only Aplomb to play,
 * load and bake scenes. Those with a large WebAssembly file stay imports, loaded on first use.
 */
export const BUNDLED_PACKAGES = [
  "zod",
  "jsonc-parser",
  "csv-stringify",
  "d3-array",
  "internmap",
  "earcut",
  "meshoptimizer",
  "@exodus/bytes",
  "@gltf-transform/core",
  "@gltf-transform/extensions",
  "property-graph",
  "ktx-parse",
];

function licenseOf(name: string): string {
  const folder = join("node_modules", name);
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!file) throw new Error(`${name} has no licence file, and cannot be bundled without one.`);
  return `# ${name}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

export const bundledPackages: Rolldown.Plugin = {
  name: "bundled-packages",
  // Its NodeIO, which is not used here, imports Node's modules, and a browser's bundler warns of them.
  transform: {
    filter: { id: /@gltf-transform[\\/]core/ },
    handler: (code) => code.replaceAll(/import\("node:\w+"\)/g, "undefined"),
  },
  generateBundle() {
    const source = BUNDLED_PACKAGES.map(licenseOf).join("\n");
    this.emitFile({ type: "asset", fileName: "third-party.LICENSE", source });
  },
};
