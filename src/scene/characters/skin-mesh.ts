import { smoothNormals } from "../../geometry/smooth-normals.ts";
import { TripleTable } from "../../geometry/triple-table.ts";
import { skinner } from "../../particles/sources/skinning.ts";
import type { DeformingMesh } from "../../simulation/mesh.ts";
import type { CharacterSettings } from "./format.ts";
import { CHARACTER_LOOK } from "./limbs.ts";
import type { Performer } from "./performer.ts";
import type { Poser } from "./poser.ts";

/** For each vertex, the first that is in the same place, so that seams do not show. */
function twinsOf(positions: Float32Array): Uint32Array {
  const bits = new Int32Array(positions.slice().buffer);
  const table = new TripleTable(bits.length / 3);
  const firsts: number[] = [];
  return new Uint32Array(bits.length / 3).map(
    (_, i) => (firsts[table.add(bits[3 * i], bits[3 * i + 1], bits[3 * i + 2])] ??= i),
  );
}

/** Gives a function that poses the character's mesh, in the same arrays each time. */
export function skinMesh(
  { clip, skin }: Performer,
  { name, look }: CharacterSettings,
  poser: Poser,
): (time: number) => DeformingMesh {
  const { indices } = skin;
  const [pose, twins] = [skinner(clip, skin), twinsOf(skin.positions)];
  const mesh = {
    description: { name, look: { ...CHARACTER_LOOK, ...look }, indices, moves: true },
    positions: new Float32Array(skin.positions.length),
    normals: new Float32Array(skin.positions.length),
  };
  let shown: number | undefined;
  return (time) => {
    if (time === shown) return mesh;
    shown = time;
    smoothNormals(pose(poser(time), mesh.positions), indices, mesh.normals, twins);
    return mesh;
  };
}
