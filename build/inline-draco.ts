import { readFileSync } from "node:fs";
import type { Rolldown } from "tsdown";

const ID = "\0draco";

const read = (name: string): Buffer => readFileSync(`node_modules/draco3dgltf/${name}`);

/**
 * Draco's package reads its WebAssembly with Node's `fs`, which a browser lacks and at which a
 * browser's bundler stops. So the decoder alone is bundled, with its WebAssembly inside.
 */
export const inlineDraco: Rolldown.Plugin = {
  name: "inline-draco",
  resolveId: { order: "pre", filter: { id: /^draco3dgltf$/ }, handler: () => ID },
  load(id) {
    if (id !== ID) return null;
    const glue = String(read("draco_decoder_gltf_nodejs.js"))
      .replaceAll("globalThis.process", "process")
      .replaceAll(/require\("node:\w+"\)/g, "undefined");
    return `
      /*! Draco's decoder, by the Draco authors. Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */
      export function createDecoderModule() {
        let process, require, module, exports, define, __filename, __dirname;
        ${glue};
        const binary = atob("${read("draco_decoder_gltf.wasm").toString("base64")}");
        return DracoDecoderModule({ wasmBinary: Uint8Array.from(binary, (c) => c.charCodeAt(0)) });
      }`;
  },
};
