import type { Skin, Take } from "../../clip/take.ts";
import { cos, quat, sin, vec3 } from "../../math/index.ts";
import { FILE_SPACE, framesOf } from "./skinning.ts";

/** A capsule's radius, as a share of its bone's length and at most of the longest bone's. */
const GIRTH = { own: 0.45, longest: 0.14 };

/** Far coarser than a capsule that is drawn, since every step poses them all. */
const SIDES = 10;
const LATITUDES = [-2, -1, 0, 0, 1, 2].map((eighths) => (eighths * Math.PI) / 4);

/** A body for a bare skeleton: a capsule from each bone to each of its children. */
export function capsuleSkin({ clip, bones, tips }: Pick<Take, "clip" | "bones" | "tips">): Skin {
  const frames = framesOf(clip, (node) => node.rest, FILE_SPACE);
  const joints = new Set([...bones, ...tips]);
  const links = [...joints].flatMap((node) => {
    const { parent } = clip.nodes[node];
    if (parent === undefined || !joints.has(parent)) return [];
    const span = vec3.subtract(frames[node].origin, frames[parent].origin);
    return [{ parent, span, length: vec3.length(span), slides: slides(node) }];
  });
  /** A joint that leaves its parent, as hips leave a root on the floor, has no flesh between. */
  function slides(node: number): boolean {
    const { rest, tracks } = clip.nodes[node];
    const room = 0.2 * vec3.length(rest.position);
    const values = tracks.position?.values;
    return values?.some((value, i) => Math.abs(value - rest.position[i % 3]) > room) ?? false;
  }
  const limbs = links.filter(({ length, slides }) => length > 0 && !slides);
  const longest = limbs.reduce((most, { length }) => Math.max(most, length), 0);

  const [positions, indices, nodes]: number[][] = [[], [], []];
  for (const { parent, span, length } of limbs) {
    const radius = Math.min(GIRTH.own * length, GIRTH.longest * longest);
    const aim = quat.between(vec3.Y, span);
    LATITUDES.forEach((latitude, ring) => {
      const center = vec3.addScaled(
        frames[parent].origin,
        span,
        2 * ring < LATITUDES.length ? 0 : 1,
      );
      const [first, width] = [positions.length / 3, cos(latitude)];
      for (let side = 0; side < SIDES; side++) {
        const angle = (2 * Math.PI * side) / SIDES;
        const out = quat.rotate(aim, [width * sin(angle), sin(latitude), width * cos(angle)]);
        positions.push(...vec3.addScaled(center, out, radius));
        nodes.push(parent, 0, 0, 0);
        const [a, b] = [first + side, first + ((side + 1) % SIDES)];
        if (ring > 1) indices.push(a - SIDES, b - SIDES, b);
        if (ring > 0 && ring < LATITUDES.length - 1) indices.push(a - SIDES, b, a);
      }
    });
  }
  return {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    nodes: Uint32Array.from(nodes),
    weights: Float32Array.from(nodes, (_, slot) => (slot % 4 === 0 ? 1 : 0)),
  };
}
