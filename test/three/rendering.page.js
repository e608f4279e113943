/* global Blob, OffscreenCanvas */
import * as THREE from "three";
import { loadModel } from "aplomb/scene";
import { SceneView } from "aplomb/three";

const SIZE = 32;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const camera = new THREE.OrthographicCamera(-1, 1, 1, -1).translateZ(5);

function pixelsOf(object, light) {
  renderer.render(new THREE.Scene().add(object, light), camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** A sheared ball against a plain mesh, whose normals three.js works out by the inverse transpose. */
function shear() {
  const look = { color: "#ffffff", roughness: 1, metalness: 0, squash: "soft" };
  const view = new SceneView();
  view.show({
    objects: [{ name: "ball", shape: { type: "sphere", radius: 1 }, look, moves: true }],
    poses: new Float64Array([0, 0, 0, 0, 0, 0, 1, 1, 0.4, 1]),
    inner: new Float64Array([0.1, 0.5, -0.5, 0.7]),
  });
  const plain = new THREE.Mesh(view.children[0].geometry, new THREE.MeshStandardMaterial());
  plain.matrixAutoUpdate = false;
  plain.matrix.copy(view.follow("ball").matrix);
  const sun = new THREE.DirectionalLight("white", 3).translateX(1).translateZ(1);
  const [ours, theirs] = [view, plain].map((object) => pixelsOf(object, sun));
  view.dispose();
  plain.material.dispose();
  const lit = theirs.filter((value, i) => i % 4 === 0 && value > 50).length;
  return { lit, difference: Math.max(...ours.map((value, i) => Math.abs(value - theirs[i]))) };
}

/** The colours near the top and the bottom of a square whose image is red above blue. */
async function texture() {
  const canvas = new OffscreenCanvas(8, 8);
  const pen = canvas.getContext("2d");
  ["#c00000", "#0000c0"].forEach((color, half) => {
    pen.fillStyle = color;
    pen.fillRect(0, 4 * half, 8, 4);
  });
  const files = {
    "a.obj": `mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0
      vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4`,
    "a.mtl": "newmtl m\nKd 1 1 1\nmap_Kd a.png",
    "a.png": await canvas.convertToBlob(),
  };
  const read = async (name) => new Uint8Array(await new Blob([files[name]]).arrayBuffer());
  const shape = await loadModel("a.obj", { read, as: "mesh" });
  const view = new SceneView(
    { bodies: [{ type: "static", shape }] },
    { material: ({ map }) => new THREE.MeshBasicMaterial({ map }) },
  );
  await new Promise((resolve) => view.addEventListener("textureload", resolve));
  const pixels = pixelsOf(view, new THREE.AmbientLight());
  const held = { ...renderer.info.memory };
  view.dispose();
  const colorAt = (row) => [...pixels.subarray(4 * SIZE * row).subarray(0, 3)];
  const freed = (kind) => held[kind] - renderer.info.memory[kind];
  return { top: colorAt(24), bottom: colorAt(8), texturesFreed: freed("textures") };
}

globalThis.result = {
  shear: shear(),
  texture: await texture(),
  left: { geometries: renderer.info.memory.geometries, programs: renderer.info.programs.length },
};
