// Draws a cage's skin onto the mesh, so that what collides is what is shown (after Molino et al. 2003).
import { areaNormal } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import {
  facesOf,
  type Lattice,
  type LatticeNode,
  meanOf,
  nodesOf,
  peel,
  positionsOf,
  type Tetrahedron,
} from "./lattice.ts";
import { SurfaceTree } from "./surface-tree.ts";

/** Of its first volume: what a squeezed tetrahedron swells back to, and the least that it may keep. */
const PLUMPNESS = { wanted: 0.25, least: 0.15 };
/** A flap that the fit has squeezed to this is only in the way. */
const SPENT_PLUMPNESS = 0.4;
const ROUNDS = 5;
const SWELLINGS = 6;
/** In cells. What stands out of the skin by more is a corner or a ridge, and draws a node to it. */
const SHARP = 0.12;
/** A flat triangle's mean distance from a smooth surface, over the distance at its centre. */
const MEAN_GAP = 0.75;

/** Moves its corners by the least that gives it the wanted volume. */
function swell(tetrahedron: Tetrahedron): void {
  const lack = PLUMPNESS.wanted * tetrahedron.startVolume - tetrahedron.volume;
  if (lack <= 0) return;
  const areas = tetrahedron.faces.map(([a, b, c]) =>
    areaNormal(a.position, b.position, c.position),
  );
  const push =
    (-6 * lack) / areas.reduce((sum, area) => sum + vec3.dot(area, area), Number.MIN_VALUE);
  tetrahedron.nodes.forEach(
    (node, k) => (node.position = vec3.addScaled(node.position, areas[k], push)),
  );
}

/** Makes some moves, and then takes back as much as leaves no tetrahedron too flat for a substep. */
function reshape(lattice: Lattice, makeMoves: () => void): void {
  const before = new Map(nodesOf(lattice).map((node) => [node, node.position]));
  makeMoves();
  for (let i = 0; i < SWELLINGS; i++) lattice.forEach(swell);
  for (let share = 0.2; ; share = Math.min(1, share + 0.05)) {
    const flat = [...lattice].filter(({ plumpness }) => !(plumpness >= PLUMPNESS.least));
    if (flat.length === 0) return;
    for (const node of nodesOf(flat)) {
      node.position =
        share < 1 ? vec3.lerp(node.position, before.get(node)!, share) : before.get(node)!;
    }
  }
}

const shiftOf = ({ position, start }: LatticeNode): Vec3 => vec3.subtract(position, start);

/** Each node follows its neighbours, and one of the skin then goes to the surface. */
function relax(
  nodes: readonly LatticeNode[],
  skin: ReadonlySet<LatticeNode>,
  surface: SurfaceTree,
): void {
  for (const node of nodes) {
    const carried = vec3.add(node.start, meanOf(nodesOf(node.tetrahedra).map(shiftOf)));
    node.position = skin.has(node)
      ? surface.nearest(vec3.lerp(node.position, carried, 0.3)).point
      : carried;
  }
}

function reachCorners(
  faces: readonly LatticeNode[][],
  samples: readonly Vec3[],
  least: number,
): void {
  const corners = faces.flat();
  const skin = new SurfaceTree(
    positionsOf(corners).flat(),
    corners.map((_, corner) => corner),
  );
  const calls = new Map<LatticeNode, { sample: Vec3; distance: number }>();
  for (const sample of samples) {
    const { distance, triangle } = skin.nearest(sample);
    if (distance < least || skin.contains(sample)) continue;
    const [node] = faces[triangle].toSorted(
      (a, b) => vec3.distance(a.position, sample) - vec3.distance(b.position, sample),
    );
    if (distance > (calls.get(node)?.distance ?? 0)) calls.set(node, { sample, distance });
  }
  for (const [node, { sample }] of calls) node.position = sample;
}

/** With its nodes on a curved surface, the skin holds too little. This puts it as much out as in. */
function straddle(faces: readonly LatticeNode[][], surface: SurfaceTree): void {
  const gaps = new Map<LatticeNode, { sum: Vec3; area: number }>();
  for (const face of faces) {
    const [a, b, c] = positionsOf(face);
    const center = meanOf([a, b, c]);
    const gap = vec3.subtract(surface.nearest(center).point, center);
    const share = vec3.length(areaNormal(a, b, c));
    for (const node of face) {
      const { sum, area } = gaps.get(node) ?? { sum: vec3.ZERO, area: 0 };
      gaps.set(node, { sum: vec3.addScaled(sum, gap, share), area: area + share });
    }
  }
  for (const [node, { sum, area }] of gaps)
    node.position = vec3.addScaled(node.position, sum, MEAN_GAP / area);
}

export function fit(
  lattice: Lattice,
  surface: SurfaceTree,
  samples: readonly Vec3[],
  pitch: number,
): void {
  for (let round = 0; round < ROUNDS; round++) {
    peel(
      lattice,
      [...lattice].filter(
        (each) => each.plumpness < SPENT_PLUMPNESS && each.openFaces().length > 1,
      ),
    );
    reshape(lattice, () => relax(nodesOf(lattice), new Set(facesOf(lattice).flat()), surface));
  }
  const faces = facesOf(lattice);
  reshape(lattice, () => reachCorners(faces, samples, SHARP * pitch));
  reshape(lattice, () => straddle(faces, surface));
}
