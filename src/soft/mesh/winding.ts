import { type Edges, triangleOf, twinOf } from "../../geometry/edges.ts";

/** The triangles that face against most of the piece that they are in. */
export function findReversed(triangles: Uint32Array, edges: Edges): number[] {
  const facing = new Int8Array(triangles.length / 3);
  const reversed: number[] = [];
  for (let first = 0; first < facing.length; first++) {
    if (facing[first] !== 0) continue;
    facing[first] = 1;
    const piece = [first];
    let votes = 0;
    for (const triangle of piece) {
      votes += facing[triangle];
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const twin = twinOf(edges, corner);
        if (twin < 0 || facing[triangleOf(twin)] !== 0) continue;
        // Neighbours that agree run along their edge in opposite directions.
        facing[triangleOf(twin)] =
          facing[triangle] * (triangles[twin] === triangles[corner] ? -1 : 1);
        piece.push(triangleOf(twin));
      }
    }
    const minority = votes < 0 ? 1 : -1;
    for (const triangle of piece) if (facing[triangle] === minority) reversed.push(triangle);
  }
  return reversed;
}
