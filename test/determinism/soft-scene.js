// The pinned scene with soft bodies. Like `scenes.js`, it imports nothing.

const sphere = (radius) => ({ type: "sphere", radius });
const box = (side) => ({ type: "box", size: [side, side, side] });

const bodies = [
  { name: "ground", type: "static", shape: { type: "plane" } },
  { name: "globe", type: "static", shape: sphere(0.2), position: [0, 0.2, 0] },
  {
    name: "pole",
    type: "kinematic",
    shape: sphere(0.02),
    position: [3, 3, 0],
    velocity: [0, 0, 1],
  },
  { name: "crate", shape: box(0.3), position: [6, 1.2, 0], mass: 3 },
  { name: "weight", shape: box(0.1), position: [13, 2, 0], mass: 2 },
];

/** `detail` is the number of cells along a side of the largest sheet. */
function softBodies(detail) {
  const sheet = (name, position, keys) => ({
    ...{ type: "cloth", name, position, size: [1, 1], segments: [5, 5] },
    ...keys,
  });
  const lying = { plane: "xz", airDensity: 0 };
  return [
    sheet("drape", [0.05, 0.45, 0], { ...lying, segments: [detail / 2, detail / 2] }),
    sheet("napkin", [0.1, 0.48, 0], { ...lying, size: [0.4, 0.4], layer: "linen" }),
    sheet("flag", [3, 2, 0], {
      segments: [detail, detail],
      selfCollision: false,
      wind: [6, 0, 1],
      look: { color: "red" },
      pins: [{ select: "left", body: "pole" }],
    }),
    sheet("hammock", [6, 1, 0], { ...lying, pins: [{ select: "corners" }] }),
    sheet("rag", [9, 2, 0], {
      ...{ material: "rubber", mass: 60, tear: 0.1 },
      pins: [{ select: "topLeft" }, { select: "topRight" }],
    }),
    sheet("rug", [-3, 0.01, 0], { ...lying, thickness: 0.02, ignore: ["linen"] }),
    {
      type: "balloon",
      pressure: 100,
      name: "balloon",
      shape: sphere(0.2),
      resolution: 4,
      position: [-6, 0.22, 0],
    },
    {
      type: "jelly",
      name: "jelly",
      shape: box(0.3),
      resolution: 2,
      position: [-9, 0.25, 0],
      rotation: [1, 0, 2, 9],
    },
    {
      ...{ type: "strand", name: "rope", from: [12, 2, 0], to: [13, 2, 0], segments: 8 },
      pins: [{ select: "start" }, { select: "end", body: "weight" }],
    },
  ];
}

/** Resets a world to the scene. With the default `detail`, its loops are shared among threads. */
export function fillSoft(world, addSoftBody, detail = 32) {
  world.reset({ bodies, fields: [{ type: "vortex", strength: 1, layers: ["linen"] }] });
  for (const definition of softBodies(detail)) addSoftBody(world, definition);
}
