import { dirname, resolve } from "node:path";
import { Rolldown } from "tsdown";
import { inlineDraco } from "./inline-draco.ts";
import { pureConstants } from "./pure-constants.ts";

const SUFFIX = /\?script$/;
const PREFIX = "\0script:";

/** Makes `import text from "./file.ts?script"` give that file and all its imports as one script. */
export const inlineScript: Rolldown.Plugin = {
  name: "inline-script",
  resolveId: {
    order: "pre",
    filter: { id: SUFFIX },
    handler: (id, importer) =>
      `${PREFIX}${resolve(dirname(importer!), id.replace(/\.ts\?script$/, ""))}.js`,
  },
  async load(id) {
    if (!id.startsWith(PREFIX)) return null;
    const { output } = await Rolldown.build({
      input: id.slice(PREFIX.length).replace(/\.js$/, ".ts"),
      platform: "browser",
      resolve: { mainFields: ["module", "main"] },
      // glTF-Transform and V-HACD import these on paths that a browser never takes.
      external: [/^(node:)?(fs|path)$/],
      plugins: [inlineDraco, pureConstants],
      checks: { pluginTimings: false },
      write: false,
      output: { format: "iife", minify: true, codeSplitting: false },
    });
    return `export default ${JSON.stringify(output[0].code)};`;
  },
};
