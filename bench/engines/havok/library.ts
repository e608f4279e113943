import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import initHavok, { type HP_BodyId, type Result } from "@babylonjs/havok";
import type { Pose } from "../../vectors.ts";

const wasmFile = createRequire(import.meta.url).resolve(
  "@babylonjs/havok/lib/esm/HavokPhysics.wasm",
);

export const H = await initHavok({ wasmBinary: new Uint8Array(readFileSync(wasmFile)).buffer });

export function value<T>([result, answer]: [Result, T]): T {
  if (result !== H.Result.RESULT_OK)
    throw new Error(`Havok answered with ${result.constructor.name}`);
  return answer;
}

export function poseOf(body: HP_BodyId): Pose {
  const [position, rotation] = value(H.HP_Body_GetQTransform(body));
  return { position, rotation };
}
