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
import { SurfaceTree } from "../solid/surface-tree.ts";

/** Of its first volume: what a squeezed tetrahedron swells back to, and the least that it may keep. */
const PLUMPNESS = { wanted: 0.15, least: 0.05 };
/** A flap that the fit has squeezed to this is only in the way. */
const SPENT_PLUMPNESS = 0.4;
const ROUNDS = 4;
const CORNER_ROUNDS = 3;
const SWELLINGS = 8;
const FREE_SWELLINGS = 2;
/** In cells. What stands out of the skin by more is a corner or a ridge, and draws a node to it. */
const SHARP = 0.17;
/** A flat triangle's mean distance from a smooth surface, over the distance at its centre. */
const MEAN_GAP = 0.75;

type Skin = ReadonlySet<LatticeNode>;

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
function reshape(lattice: Lattice, surface: SurfaceTree, makeMoves: (skin: Skin) => void): void {
  const before = new Map(nodesOf(lattice).map((node) => [node, node.position]));
  const skin = new Set(facesOf(lattice).flat());
  makeMoves(skin);
  let suspects: Iterable<Tetrahedron> = lattice;
  for (let left = SWELLINGS; left > 0; left--) {
    const squeezed: Tetrahedron[] = [...suspects].filter(
      ({ plumpness }) => plumpness < PLUMPNESS.wanted,
    );
    squeezed.forEach(swell);
    const moved = nodesOf(squeezed);
    // The skin may slide to make room, but only the last swellings may lift it.
    for (const node of left > FREE_SWELLINGS ? moved : []) {
      if (skin.has(node)) node.position = surface.nearest(node.position).point;
    }
    suspects = new Set(moved.flatMap(({ tetrahedra }) => [...tetrahedra]));
  }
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
function relax(nodes: readonly LatticeNode[], skin: Skin, surface: SurfaceTree): void {
  for (const node of nodes) {
    const carried = vec3.add(node.start, meanOf(nodesOf(node.tetrahedra).map(shiftOf)));
    node.position = skin.has(node)
      ? surface.nearest(vec3.lerp(node.position, carried, 0.3)).point
      : carried;
  }
}

/** Sends a node to each of the samples that stand farthest out. Gives all that stood out. */
function reachCorners(
  faces: readonly LatticeNode[][],
  samples: readonly Vec3[],
  least: number,
  taken: Set<LatticeNode>,
): Vec3[] {
  const corners = faces.flat();
  const skin = new SurfaceTree(
    positionsOf(corners).flat(),
    corners.map((_, corner) => corner),
  );
  const calls = samples
    .filter((sample) => !skin.contains(sample))
    .map((sample) => ({ sample, ...skin.nearest(sample) }))
    .filter(({ distance }) => distance > least)
    .sort((a, b) => b.distance - a.distance);
  const answered = new Set<LatticeNode>();
  for (const { sample, triangle } of calls) {
    const [node] = faces[triangle]
      .filter((corner) => !taken.has(corner))
      .sort((a, b) => vec3.distance(a.position, sample) - vec3.distance(b.position, sample));
    if (!node || faces[triangle].some((corner) => answered.has(corner))) continue;
    answered.add(node);
    taken.add(node);
    node.position = sample;
  }
  return calls.map(({ sample }) => sample);
}

/** With its nodes on a curved surface, the skin holds too little. This puts it as much out as in. */
function straddle(faces: readonly LatticeNode[][], surface: SurfaceTree): void {
  const gaps = new Map<LatticeNode, Vec3[]>();
  for (const face of faces) {
    const center = meanOf(positionsOf(face));
    const gap = vec3.subtract(surface.nearest(center).point, center);
    for (const node of face) gaps.set(node, [...(gaps.get(node) ?? []), gap]);
  }
  for (const [node, around] of gaps) {
    // The median, so that a face that cuts a corner does not lift a node off a flat side.
    const median = around.map(vec3.length).sort((a, b) => a - b)[(around.length - 1) >> 1];
    node.position = vec3.addScaled(
      node.position,
      vec3.clampLength(meanOf(around), median),
      MEAN_GAP,
    );
  }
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
    reshape(lattice, surface, (skin) => relax(nodesOf(lattice), skin, surface));
  }
  const faces = facesOf(lattice);
  reshape(lattice, surface, () => straddle(faces, surface));
  const taken = new Set<LatticeNode>();
  for (let [round, left] = [0, samples]; round < CORNER_ROUNDS && left.length > 0; round++) {
    reshape(lattice, surface, () => (left = reachCorners(faces, left, SHARP * pitch, taken)));
  }
}
