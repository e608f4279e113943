import { create } from "../../src/formats/gltf-takes/codec.ts";
import { jump, run, toBvh, withMannequin } from "./index.ts";

/** The committed example files, by name. */
export async function exampleFiles(): Promise<Record<string, Uint8Array>> {
  const floaty = (unit: number) => jump({ gravity: 4.5, unit }).take;
  const target = { format: "glb", metersPerUnit: 1, up: "y" } as const;
  return {
    "floaty-jump.bvh": await toBvh(floaty(0.01)),
    "floaty-jump.glb": await create(withMannequin(floaty(1)), target),
    "../models/runner.glb": await create(withMannequin(run({ strides: 1, unit: 1 }).take), target),
  };
}
