import { readFileSync } from "node:fs";
import { AnimationMixer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { loadScene } from "../../src/scene/index.ts";

export const RUNNER = "examples/models/runner.glb";
export const CLIPS = process.env.APLOMB_CLIPS;

/** A scene with one character, "hero". `files` are read in place of those on the disk. */
export function sceneOf(character = {}, others = {}, files = {}) {
  const characters = [{ name: "hero", file: RUNNER, ...character }];
  return loadScene(JSON.stringify({ characters, ...others }, null, 1), {
    file: "shot.json",
    read: async (path) => files[path] ?? readFileSync(path),
  });
}

/** A glTF's character as three.js plays it, which is the tests' independent account. */
export async function inThree(file = RUNNER, clip = 0) {
  // Node cannot decode images.
  const loader = new GLTFLoader().register(() => ({ name: "bare", loadTexture: async () => null }));
  const bytes = typeof file === "string" ? readFileSync(file) : file;
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[clip]).play();
  mixer.update(0);
  const placeOf = (name) => scene.getObjectByName(name).getWorldPosition(new Vector3()).toArray();
  function vertices(root = scene) {
    scene.updateMatrixWorld(true);
    return root
      .getObjectsByProperty("isMesh", true)
      .flatMap((mesh) =>
        Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
          mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())).toArray(),
        ),
      );
  }
  return { scene, mixer, action, placeOf, vertices, duration: animations[clip].duration };
}

/** How far some points lie outside the world's bodies, in rising order. */
export const gapsOf = (world, points) =>
  points.map((point) => world.closestPoint({ point }).distance).sort((a, b) => a - b);

export const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, i) => [...numbers.slice(3 * i, 3 * i + 3)]);

export function run(simulation, steps, each) {
  for (let step = 0; step < steps; step++) {
    simulation.step();
    each?.();
  }
}
