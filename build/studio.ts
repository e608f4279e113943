import { build } from "vite";
import { inlineDraco } from "./inline-draco.ts";

await build({
  configFile: false,
  root: "studio",
  // Relative addresses, so that any folder of any static host can serve it.
  base: "./",
  logLevel: "warn",
  plugins: [inlineDraco],
  worker: { format: "es", plugins: () => [inlineDraco] },
  build: {
    outDir: "../dist/studio",
    emptyOutDir: true,
    target: "es2023",
    license: { fileName: "licenses.txt" },
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});
