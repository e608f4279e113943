import { build, type Rolldown } from "vite";
import { inlineDraco } from "./inline-draco.ts";
import { notePackages, writeLicenses } from "./studio-licenses.ts";

const rolldownOptions: Rolldown.InputOptions = {
  checks: { pluginTimings: false },
  onLog(level, log, handle) {
    // glTF-Transform and V-HACD import Node's modules on paths that a browser never takes.
    if (!/externalized for browser.*node_modules/.test(log.message)) handle(level, log);
  },
};

await build({
  configFile: false,
  root: "studio",
  // Relative addresses, so that any folder of any static host can serve it.
  base: "./",
  logLevel: "warn",
  plugins: [inlineDraco, notePackages],
  worker: { format: "es", plugins: () => [inlineDraco, notePackages], rolldownOptions },
  build: {
    outDir: "../dist/studio",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions,
  },
});
writeLicenses("dist/studio/licenses.txt");
