import { build } from "tsdown";

// One build for all entries, so that they share one copy of each class.
await build({
  config: false,
  entry: {
    index: "src/index.ts",
    math: "src/math/index.ts",
    clip: "src/clip/index.ts",
    formats: "src/formats/index.ts",
    scene: "src/scene/index.ts",
    cli: "src/cli/main.ts",
  },
  // Keeps the bundler's own helpers from importing anything of Node's.
  platform: "neutral",
  deps: { neverBundle: [/^node:/], onlyBundle: ["zod"] },
  copy: [{ from: "node_modules/zod/LICENSE", rename: "zod.LICENSE" }],
  dts: true,
  logLevel: "warn",
  checks: { pluginTimings: false },
});
