import { relative } from "node:path";
import { build, type Rolldown } from "tsdown";
import { BUNDLED_PACKAGES, bundledPackages } from "./bundled-packages.ts";
import { inlineDraco } from "./inline-draco.ts";
import { inlineScript } from "./inline-script.ts";
import { pureConstants } from "./pure-constants.ts";

/** zod's declarations compile only with their comments that silence errors, and bundling drops those. */
function banner({ fileName, moduleIds }: Rolldown.RenderedChunk): string {
  const hasZod = moduleIds.some((id) => /[\\/]zod[\\/]/.test(id));
  return hasZod && fileName.endsWith(".d.ts") ? "// @ts-nocheck" : "";
}

/** The modules, but not the declarations, whose path from the project's root matches. */
const codeIn =
  (paths: RegExp) =>
  (id: string): boolean =>
    paths.test(relative(".", id).replaceAll("\\", "/")) && !/\.d\.[cm]?ts$/.test(id);

const CHUNKS = [
  // One character beyond Latin-1 in a file doubles the memory and time that all its text takes.
  { name: "kernel", test: codeIn(/^src\/world\/generated\/binary/) },
  { name: "effects-kernel", test: codeIn(/^src\/effects\/generated\/binary/) },
  // What `aplomb` shares with other entries. In a chunk each, it would take longer to import.
  { name: "math", test: codeIn(/^src\/math\//) },
  {
    name: "core",
    test: codeIn(
      /node_modules\/zod\/|^src\/(geometry|schema\/(?!text|swarm-drawing)|simulation\/clock|effects\/compile-kernel|world\/(generated\/layout|soft\/(select|shown|split-sheet)))/,
    ),
  },
  { name: "world", test: codeIn(/^src\/world\/(world|grab)\.ts/) },
];

// One build for all entries, so that they share one copy of each class.
await build({
  config: false,
  entry: {
    index: "src/index.ts",
    math: "src/math/index.ts",
    clip: "src/clip/index.ts",
    formats: "src/formats/index.ts",
    threads: "src/threads/index.ts",
    rollback: "src/rollback/index.ts",
    rules: "src/rules/index.ts",
    noise: "src/noise/index.ts",
    particles: "src/particles/index.ts",
    rigs: "src/rigs/index.ts",
    soft: "src/soft/index.ts",
    flocks: "src/flocks/index.ts",
    scene: "src/scene/index.ts",
    curves: "src/curves/index.ts",
    motion: "src/motion/index.ts",
    explore: "src/explore/index.ts",
    "job-thread": "src/explore/jobs/thread.ts",
    worker: "src/worker/index.ts",
    three: "src/three/index.ts",
    cli: "src/cli/main.ts",
  },
  // Keeps the bundler's own helpers from importing anything of Node's.
  platform: "neutral",
  deps: { neverBundle: [/^node:/], onlyBundle: BUNDLED_PACKAGES },
  // jsonc-parser's "main" is a UMD file whose own imports no bundler can follow.
  inputOptions: {
    resolve: { mainFields: ["module", "main"] },
    experimental: { attachDebugInfo: "none" },
  },
  plugins: [bundledPackages, inlineDraco, inlineScript, pureConstants],
  dts: true,
  outputOptions: {
    postBanner: banner,
    // Less to parse at start-up. Names of functions and classes stay, for stack traces, and so does
    // white space: the marks that let a user's bundler drop unused code would go with it.
    minify: {
      compress: false,
      mangle: { toplevel: false, keepNames: true },
      codegen: { removeWhitespace: false },
    },
    comments: { jsdoc: false, annotation: true },
    codeSplitting: { groups: CHUNKS },
  },
  logLevel: "warn",
  checks: { pluginTimings: false },
});
