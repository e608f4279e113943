import { type Edges, nextCorner, previousCorner, twinOf } from "../../geometry/edges.ts";
import { type Incidence, incidenceOf } from "./incidence.ts";

/** The corners of a sheet's triangles, by the particle that they are at. */
export class Fans {
  readonly #triangles: Uint32Array;
  readonly edges: Edges;
  readonly #corners: Incidence;

  constructor(triangles: Uint32Array, edges: Edges, particleCount: number) {
    this.#triangles = triangles;
    this.edges = edges;
    this.#corners = incidenceOf(triangles, particleCount);
  }

  cornersAt(particle: number): number[] {
    const { starts, places } = this.#corners;
    const corners: number[] = [];
    for (let at = starts[particle]; at < starts[particle + 1]; at++) corners.push(places[at]);
    return corners;
  }

  /** Its two edges, each with the corner at the same particle beyond it, or -1 on a border. */
  sidesOf(corner: number): { edge: number; beyond: number }[] {
    return [corner, previousCorner(corner)].map((from) => {
      const twin = twinOf(this.edges, from);
      const isSame = twin < 0 || this.#triangles[twin] === this.#triangles[corner];
      return { edge: this.edges.edgeOf[from], beyond: isSame ? twin : nextCorner(twin) };
    });
  }

  /** The edges that meet at a particle. */
  edgesAt(particle: number): number[] {
    const edges = new Set<number>();
    for (const corner of this.cornersAt(particle)) {
      edges.add(this.edges.edgeOf[corner]).add(this.edges.edgeOf[previousCorner(corner)]);
    }
    return [...edges];
  }

  /** A particle's corners, in the groups that hold together once some edges are cut. */
  piecesAt(particle: number, cuts: ReadonlySet<number>): number[][] {
    const left = new Set(this.cornersAt(particle));
    const pieces: number[][] = [];
    for (const first of left) {
      const piece = [first];
      left.delete(first);
      for (const corner of piece) {
        for (const { edge, beyond } of this.sidesOf(corner)) {
          if (!cuts.has(edge) && left.delete(beyond)) piece.push(beyond);
        }
      }
      pieces.push(piece);
    }
    return pieces;
  }
}
