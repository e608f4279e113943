import { World } from "../../src/index.ts";
import { Random } from "../../src/math/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";

export const G = 9.81;

/** A world with one cloth in it, which passes through itself. */
export function clothIn(keys, worldKeys = {}) {
  const world = new World(worldKeys);
  const cloth = addSoftBody(world, { type: "cloth", name: "cloth", selfCollision: false, ...keys });
  const run = (seconds, afterStep = () => {}) => {
    for (let step = Math.round(seconds * world.rate); step > 0; step--) {
      world.step();
      afterStep();
    }
  };
  return { world, cloth, run };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function deviation(values) {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

/** Of the particles that a selector names, along one axis. */
export const meanOf = (cloth, select, axis) =>
  mean(cloth.select(select).map((particle) => cloth.positionOf(particle)[axis]));

/** An upright rectangle of uneven triangles, none of them right-angled but by its sides. */
export function unevenMesh([width, height], [across, down], seed = 1) {
  const random = new Random(seed);
  const [positions, indices] = [[], []];
  for (let row = 0; row <= down; row++) {
    for (let column = 0; column <= across; column++) {
      const x = column % across ? (row % 2) / 2 - 0.25 + random.between(-0.15, 0.15) : 0;
      const y = row % down ? random.between(-0.15, 0.15) : 0;
      positions.push(((column + x) / across - 0.5) * width, (0.5 - (row + y) / down) * height, 0);
      if (row === down || column === across) continue;
      const a = row * (across + 1) + column;
      const [b, c, d] = [a + across + 1, a + across + 2, a + 1];
      indices.push(...(row % 2 ? [a, b, c, a, c, d] : [a, b, d, b, c, d]));
    }
  }
  return { positions, indices };
}

export const meshOf = ({ attributes, index }) => ({
  positions: attributes.position.array,
  indices: index?.array,
  uvs: attributes.uv.array,
});

/** How many triangles each piece of a mesh has, the largest first. */
export function piecesOf({ description: { indices } }) {
  const leaders = [];
  const leaderOf = (vertex) => (leaders[vertex] === undefined ? vertex : leaderOf(leaders[vertex]));
  indices.forEach((vertex, corner) => {
    const [own, first] = [leaderOf(vertex), leaderOf(indices[corner - (corner % 3)])];
    if (own !== first) leaders[Math.max(own, first)] = Math.min(own, first);
  });
  const sizes = new Map();
  for (const leader of indices.map(leaderOf)) sizes.set(leader, (sizes.get(leader) ?? 0) + 1);
  return [...sizes.values()].map((corners) => corners / 3).sort((a, b) => b - a);
}
