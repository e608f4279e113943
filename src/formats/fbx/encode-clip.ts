import type { Clip } from "../../clip/clip.ts";
import { encodeBinary } from "./records/encode-binary.ts";
import { NewScene } from "./write/new-scene.ts";
import { Wardrobe } from "./write/wardrobe.ts";

/** A clip of rigid objects, with their meshes, as a binary file. */
export function encodeClip(clip: Clip): Uint8Array {
  const scene = new NewScene("bake", clip);
  const wardrobe = new Wardrobe(scene.list);
  for (const node of clip.nodes) {
    const model = scene.addNode(node, (node.appearance ?? node.mesh) ? "Mesh" : "Null");
    if (node.appearance) wardrobe.dress(model, node.appearance);
    if (node.mesh) wardrobe.dressInOwn(model, node.name, node.mesh);
  }
  return encodeBinary(scene.finish({ metersPerUnit: 1, up: "y" }));
}
