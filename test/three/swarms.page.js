/* global document */
import * as THREE from "three";
import { SceneView } from "aplomb/three";

const SIZE = 64;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const camera = new THREE.OrthographicCamera(-1, 1, 1, -1).translateZ(5);
const scene = new THREE.Scene().add(new THREE.DirectionalLight("white", 3).translateZ(1));
const view = new SceneView();
scene.add(view);

const DISC = { type: "billboard", sprite: "disc", blending: "normal", sort: false, stretch: 0 };

function render() {
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const cell = (along) => Math.floor(((along + 1) / 2) * SIZE);
  return (x = 0, y = 0) => [...pixels.subarray(4 * (cell(y) * SIZE + cell(x)))].slice(0, 3);
}

/** Gives a way to read the picture's colour at a point. */
function draw(drawing, colors, lists = {}) {
  const count = colors.length;
  const given = { positions: Array(3 * count).fill(0), sizes: Array(count).fill(1), ...lists };
  const swarm = {
    description: { name: "swarm", drawing, capacity: count },
    count,
    colors: new Uint8Array(colors.flat()),
    ...Object.fromEntries(Object.entries(given).map(([key, all]) => [key, new Float32Array(all)])),
  };
  view.show({ objects: [], poses: new Float64Array(), swarms: [swarm] });
  return render();
}

const [RED, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
const result = {};

result.color = draw(DISC, [[200, 100, 30, 255]])();
result.half = draw(DISC, [[200, 100, 30, 128]])();
const nearFirst = { positions: [0, 0, 1, 0, 0, -1] };
result.unsorted = draw(DISC, [RED, BLUE], nearFirst)();
result.sorted = draw({ ...DISC, sort: true }, [RED, BLUE], nearFirst)();
camera.rotateY(Math.PI).position.z = -5;
result.sortedFromBehind = render()();
camera.rotateY(Math.PI).position.z = 5;
result.added = draw({ ...DISC, blending: "additive", cover: 0 }, [RED, BLUE])();
scene.background = new THREE.Color("white");
result.fireOnWhite = draw({ ...DISC, blending: "additive", cover: 0.5 }, [RED, RED, RED])();
scene.background = null;

const streak = draw({ ...DISC, stretch: 0.1 }, [RED], { sizes: [0.2], velocities: [8, 0, 0] });
result.streak = [streak(-0.7, 0), streak(0.3, 0), streak(-0.4, 0.3)];

const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
["#ff0000", "#00ff00", "#0000ff", "#ffffff"].forEach((color, cell) => {
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: color });
  pen.fillRect(8 * (cell % 2), 8 * (cell >> 1), 8, 8);
});
async function drawPicture(drawing, ...rest) {
  draw({ ...DISC, sprite: canvas.toDataURL(), ...drawing }, ...rest);
  await new Promise((resolve) => view.addEventListener("textureload", resolve));
  return render();
}
const sheet = await drawPicture(
  { sheet: { columns: 2, rows: 2, cycles: 1 } },
  Array(4).fill(WHITE),
  {
    positions: [-0.75, 0, 0, -0.25, 0, 0, 0.25, 0, 0, 0.75, 0, 0],
    sizes: Array(4).fill(0.4),
    ages: [0.1, 0.3, 0.6, 1],
  },
);
result.sheet = [-0.75, -0.25, 0.25, 0.75].map((x) => sheet(x));
result.spun = (await drawPicture({}, [WHITE], { spins: [Math.PI / 2] }))(-0.25, 0.25);

// A turned box against a plain mesh.
const turn = new THREE.Quaternion(0.1, 0.5, -0.5, 0.7);
const box = { type: "shape", shape: { type: "box", size: [1, 2, 1] }, roughness: 1, metalness: 0 };
const ours = draw(box, [[200, 100, 30, 255]], { sizes: [0.6], rotations: turn.toArray() });
draw(box, Array(1000).fill(RED), { sizes: Array(1000).fill(0.01) });
result.calls = [renderer.info.render.calls];
draw({ ...DISC, sort: true }, Array(1000).fill(RED), { sizes: Array(1000).fill(0.01) });
result.calls.push(renderer.info.render.calls);
const { textures } = renderer.info.memory;
view.dispose();
result.left = {
  geometries: renderer.info.memory.geometries,
  programs: renderer.info.programs.length,
  texturesFreed: textures - renderer.info.memory.textures,
};
const material = new THREE.MeshStandardMaterial({ color: "rgb(200,100,30)" });
scene.add(new THREE.Mesh(new THREE.BoxGeometry(0.6, 1.2, 0.6), material));
scene.children.at(-1).quaternion.copy(turn);
const theirs = render();
const points = [-0.4, -0.2, 0, 0.2, 0.4].flatMap((x, _, all) => all.map((y) => [x, y]));
result.box = [ours, theirs].map((picture) => points.flatMap((point) => picture(...point)));

globalThis.result = result;
