import type { Rolldown } from "tsdown";
import { licenseOf } from "./license-of.ts";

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

export const bundledPackages: Rolldown.Plugin = {
  name: "bundled-packages",
  // Its NodeIO, which is not used here, imports Node's modules, and a browser's bundler warns of them.
  transform: {
    filter: { id: /@gltf-transform[\\/]core/ },
    handler: (code) => code.replaceAll(/import\("node:\w+"\)/g, "undefined"),
  },
  generateBundle() {
    // Draco comes in by way of `inlineDraco`.
    const names = [...BUNDLED_PACKAGES, "draco3dgltf"];
    const source = names.map((name) => licenseOf(`node_modules/${name}`)).join("\n");
    this.emitFile({ type: "asset", fileName: "third-party.LICENSE", source });
  },
};
