import { Document, Format, type GLTF, type Node, WebIO } from "@gltf-transform/core";
import type { Clip } from "../clip/index.ts";
import type { GltfParts } from "./gltf-animation.ts";
import { openingPose } from "./gltf-channels.ts";
import { Wardrobe } from "./gltf-wardrobe.ts";

/** A clip's nodes, in the clip's order, with their meshes and materials but no animation. */
export async function sceneParts(clip: Clip): Promise<GltfParts> {
  const document = new Document();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const wardrobe = new Wardrobe(document);
  const nodes: Node[] = [];
  for (const clipNode of clip.nodes) {
    const { position, rotation, scale } = openingPose(clipNode);
    const node = document
      .createNode(clipNode.name)
      .setTranslation([...position])
      .setRotation([...rotation])
      .setScale([...scale]);
    if (clipNode.appearance) node.setMesh(wardrobe.mesh(clipNode.appearance));
    if (clipNode.mesh) node.setMesh(wardrobe.ownMesh(clipNode.name, clipNode.mesh));
    if (clipNode.mesh?.skin) node.setSkin(wardrobe.skin(clipNode.mesh.skin, nodes));
    (clipNode.parent === undefined ? scene : nodes[clipNode.parent]).addChild(node);
    nodes.push(node);
  }

  const { json, resources } = await new WebIO().writeJSON(document, { format: Format.GLB });
  json.asset.generator = "Aplomb";
  // The library writes an empty list of nodes, which glTF forbids.
  if (nodes.length === 0) json.scenes = [{} as GLTF.IScene];
  const binary = Object.values(resources);
  return { json, binary, byteLength: binary[0]?.byteLength ?? 0 };
}
