import { triangleOf, twinOf } from "../../geometry/edges.ts";
import { boundsOf, normalOf, pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import type { WeldedMesh } from "./weld.ts";

/** Triangles that are joined edge to edge. */
interface Shell {
  readonly triangles: number[];
  /** Negative if it faces inward. */
  readonly volume: number;
  readonly low: Vec3;
  readonly high: Vec3;
}

function shellsOf({ points, triangles, edges }: WeldedMesh): Shell[] {
  const isFound = new Uint8Array(triangles.length / 3);
  const shells: Shell[] = [];
  for (let first = 0; first < isFound.length; first++) {
    if (isFound[first]++) continue;
    const own = [first];
    const corners: number[] = [];
    const apex = pointAt(points, triangles[3 * first]);
    let volume = 0;
    for (const triangle of own) {
      const point = pointAt(points, triangles[3 * triangle]);
      volume += vec3.dot(normalOf(points, triangles, triangle), vec3.subtract(point, apex)) / 6;
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        corners.push(...pointAt(points, triangles[corner]));
        const beside = triangleOf(twinOf(edges, corner));
        if (!isFound[beside]++) own.push(beside);
      }
    }
    shells.push({ triangles: own, volume, ...boundsOf(corners) });
  }
  return shells;
}

/** Only this many of the largest shells are tried as the ones that hold others. */
const MOST_HOLDERS = 64;

/**
 * The triangles to turn over so that a closed mesh faces outward, and its volume then. A shell in the
 * bounds of a larger one turns with it, since it may be the wall of a hollow.
 */
export function findInward(mesh: WeldedMesh): { inward: number[]; volume: number } {
  const shells = shellsOf(mesh).sort((a, b) => Math.abs(b.volume) - Math.abs(a.volume));
  const holders = shells.slice(0, MOST_HOLDERS);
  let volume = 0;
  const inward = shells.flatMap((shell) => {
    const holds = ({ low, high }: Shell): boolean =>
      low.every((least, k) => least < shell.low[k] && high[k] > shell.high[k]);
    const isInward = (holders.find(holds) ?? shell).volume < 0;
    volume += isInward ? -shell.volume : shell.volume;
    return isInward ? shell.triangles : [];
  });
  return { inward, volume };
}
