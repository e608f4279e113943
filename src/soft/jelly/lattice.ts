import { areaNormal } from "../../geometry/points.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

export interface LatticeNode {
  position: Vec3;
  /** Where the grid put it. */
  readonly start: ReadonlyVec3;
  readonly tetrahedra: Set<Tetrahedron>;
}

/** The face opposite each corner, anticlockwise from outside. */
const FACES = [
  [1, 2, 3],
  [0, 3, 2],
  [0, 1, 3],
  [0, 2, 1],
];

export function meanOf(points: readonly ReadonlyVec3[]): Vec3 {
  return vec3.scale(points.reduce(vec3.add, vec3.ZERO), 1 / points.length);
}

export function volumeOf(
  a: ReadonlyVec3,
  b: ReadonlyVec3,
  c: ReadonlyVec3,
  d: ReadonlyVec3,
): number {
  return vec3.dot(areaNormal(a, b, c), vec3.subtract(d, a)) / 6;
}

export const positionsOf = (nodes: readonly LatticeNode[]): Vec3[] =>
  nodes.map(({ position }) => position);

export class Tetrahedron {
  /** In the order that gives a positive volume. */
  readonly nodes: readonly LatticeNode[];
  /** The one opposite each node. */
  readonly faces: readonly LatticeNode[][];
  readonly startVolume: number;
  /** Whether it stands for a part of the mesh that is thinner than a cell. */
  isNeeded = false;

  constructor([a, b, c, d]: readonly LatticeNode[]) {
    this.nodes =
      volumeOf(a.position, b.position, c.position, d.position) > 0 ? [a, b, c, d] : [b, a, c, d];
    this.faces = FACES.map((face) => face.map((corner) => this.nodes[corner]));
    this.startVolume = this.volume;
    for (const node of this.nodes) node.tetrahedra.add(this);
  }

  get volume(): number {
    const [a, b, c, d] = this.nodes;
    return volumeOf(a.position, b.position, c.position, d.position);
  }

  /** The share of its first volume that it has. */
  get plumpness(): number {
    return this.volume / this.startVolume;
  }

  get center(): Vec3 {
    return meanOf(positionsOf(this.nodes));
  }

  /** Those that no other tetrahedron shares. */
  openFaces(): LatticeNode[][] {
    return this.faces.filter(([a, b, c]) => {
      for (const other of a.tetrahedra) {
        if (other !== this && other.nodes.includes(b) && other.nodes.includes(c)) return false;
      }
      return true;
    });
  }

  /** Whether taking it away would leave the lattice as it was in its pieces, holes and smooth skin. */
  canBePeeled(): boolean {
    const open = this.openFaces();
    if (this.isNeeded || open.length === 0 || open.length === 4) return false;
    const hidden = this.nodes.filter((node) => open.some((face) => !face.includes(node)));
    const holdsAll = (nodes: readonly LatticeNode[]): boolean =>
      hidden.every((node) => nodes.includes(node));
    return ![...hidden[0].tetrahedra].some(
      (other) => holdsAll(other.nodes) && other.openFaces().some(holdsAll),
    );
  }
}

/** Tetrahedra that share their corners. */
export type Lattice = Set<Tetrahedron>;

export function nodesOf(tetrahedra: Iterable<Tetrahedron>): LatticeNode[] {
  const found = new Set<LatticeNode>();
  for (const { nodes } of tetrahedra) for (const node of nodes) found.add(node);
  return [...found];
}

export const facesOf = (lattice: Lattice): LatticeNode[][] =>
  [...lattice].flatMap((tetrahedron) => tetrahedron.openFaces());

/** Takes away as many of the candidates as can be, the first ones first. */
export function peel(lattice: Lattice, candidates: readonly Tetrahedron[]): void {
  for (let before = Infinity; lattice.size < before;) {
    before = lattice.size;
    for (const tetrahedron of candidates) {
      if (!lattice.has(tetrahedron) || !tetrahedron.canBePeeled()) continue;
      lattice.delete(tetrahedron);
      for (const node of tetrahedron.nodes) node.tetrahedra.delete(tetrahedron);
    }
  }
}
