// three.js as an independent reader.

import { MeshoptDecoder } from "meshoptimizer/decoder";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect } from "vitest";
import { sampleWorldPoint } from "../../../src/clip/sample.ts";

/** A point off a node's origin, which shows its rotation and scale too. */
const POINT = [0.003, 0.002, 0.001];

/** Node has no `ProgressEvent`, which three.js needs to fetch a data URI. */
function withoutFetching(parser) {
  const { loadBuffer } = parser;
  parser.loadBuffer = async (index) => {
    const { uri } = parser.json.buffers[index];
    return uri
      ? Uint8Array.from(Buffer.from(uri.split(",")[1], "base64")).buffer
      : loadBuffer.call(parser, index);
  };
  return { name: "without-fetching", loadTexture: () => Promise.resolve(null) };
}

export async function play(bytes, animation = 0) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(withoutFetching);
  const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const objects = await parser.getDependencies("node");
  const { nodes } = parser.json;
  const under = (node) => [node, ...(nodes[node].children ?? []).flatMap(under)];
  const roots = [...nodes.keys()].filter(
    (node) => !nodes.some(({ children }) => children?.includes(node)),
  );
  const order = roots.flatMap(under);
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[animation]).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  return {
    objects,
    duration: animations[animation].duration,
    /** The vertices of all meshes, before any animation. */
    restVertices() {
      const vertices = [];
      scene.updateMatrixWorld(true);
      scene.traverse((mesh) => {
        for (let i = 0; i < mesh.geometry?.attributes.position.count; i++) {
          vertices.push(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())).toArray());
        }
      });
      return vertices;
    },
    /** For each node, depth first. */
    pointsAt(time, point = POINT) {
      action.reset().play();
      mixer.setTime(time);
      scene.updateMatrixWorld(true);
      return order.map((node) => objects[node].localToWorld(new Vector3(...point)).toArray());
    },
  };
}

export function gap(points, others) {
  const numbers = others.flat();
  expect(points.flat()).toHaveLength(numbers.length);
  return points.flat().reduce((most, value, i) => Math.max(most, Math.abs(value - numbers[i])), 0);
}

/** How far, at most, a take is from what three.js shows just after each of its frames. */
export function gapFrom(player, { clip, frameCount }, { start = 0, point = POINT } = {}) {
  let most = 0;
  for (let frame = 0; frame < frameCount; frame++) {
    const own = clip.nodes.map((node) => sampleWorldPoint(clip, node, frame / clip.fps, point));
    most = Math.max(most, gap(own, player.pointsAt(start + frame / clip.fps + 1e-6, point)));
  }
  return most;
}
