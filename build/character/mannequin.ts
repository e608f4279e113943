import type { Skin, Take } from "../../src/clip/take.ts";
import { quat, type ReadonlyVec3, vec3 } from "../../src/math/index.ts";
import { INDEX, JOINTS, REST, SIDES } from "./skeleton.ts";

/** Half the width and half the depth of a piece, in metres. */
type Girth = readonly [number, number];
type Piece = readonly [from: string, to: string, start: Girth, end: Girth, shift?: ReadonlyVec3];

const PIECES: Piece[] = [
  ["Hips", "Spine", [0.16, 0.11], [0.15, 0.1], [0, -0.07, 0]],
  ["Spine", "Spine1", [0.14, 0.1], [0.14, 0.1], [0, -0.04, 0]],
  ["Spine1", "Spine2", [0.15, 0.105], [0.17, 0.12], [0, -0.02, 0]],
  ["Spine2", "Neck", [0.175, 0.12], [0.16, 0.09], [0, -0.01, 0]],
  ["Neck", "Head", [0.045, 0.045], [0.045, 0.045]],
  ["Head", "Head_end", [0.07, 0.085], [0.085, 0.1], [0, 0, 0.01]],
  ...SIDES.flatMap(({ side }): Piece[] => [
    [`${side}Arm`, `${side}ForeArm`, [0.05, 0.05], [0.04, 0.04]],
    [`${side}ForeArm`, `${side}Hand`, [0.04, 0.04], [0.028, 0.03]],
    [`${side}Hand`, `${side}Hand_end`, [0.02, 0.04], [0.012, 0.035]],
    [`${side}UpLeg`, `${side}Leg`, [0.08, 0.085], [0.055, 0.06]],
    [`${side}Leg`, `${side}Foot`, [0.055, 0.06], [0.036, 0.04]],
    [`${side}Foot`, `${side}ToeBase`, [0.04, 0.05], [0.045, 0.02], [0, 0.01, -0.01]],
    [`${side}ToeBase`, `${side}ToeBase_end`, [0.045, 0.017], [0.04, 0.012], [0, 0.017, 0]],
  ]),
];

const CORNERS = 8;
/** Along a piece, and the share of its girth there: the ends are closed and rounded. */
// prettier-ignore
const RINGS = [[-0.06, 0], [-0.04, 0.6], [0.1, 1], [0.9, 1], [1.04, 0.6], [1.06, 0]];

/** The take of a generated character, with a wooden figure's mesh on its bones. */
export function withMannequin(take: Take): Take {
  const size = take.clip.nodes[0].rest.position[1] / JOINTS[0].offset[1];
  const [positions, indices, nodes]: number[][] = [[], [], []];
  for (const [from, to, start, end, shift = vec3.ZERO] of PIECES) {
    const [base, tip] = [from, to].map((name) => vec3.add(REST.points[INDEX[name]], shift));
    const aim = quat.between(vec3.Y, vec3.subtract(tip, base));
    const first = positions.length / 3;
    RINGS.forEach(([along, girth], ring) => {
      const [width, depth] = start.map((half, i) => girth * (half + (end[i] - half) * along));
      for (let corner = 0; corner < CORNERS; corner++) {
        const angle = (2 * Math.PI * corner) / CORNERS;
        const out = quat.rotate(aim, [width * Math.sin(angle), 0, depth * Math.cos(angle)]);
        positions.push(...vec3.scale(vec3.add(vec3.lerp(base, tip, along), out), size));
        nodes.push(INDEX[from], 0, 0, 0);
        const [a, b] = [corner, (corner + 1) % CORNERS].map((at) => first + ring * CORNERS + at);
        if (ring > 1) indices.push(a - CORNERS, b - CORNERS, b);
        if (ring > 0 && ring < RINGS.length - 1) indices.push(a - CORNERS, b, a);
      }
    });
  }
  const skin: Skin = {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    nodes: Uint32Array.from(nodes),
    weights: Float32Array.from(nodes, (_, at) => (at % 4 === 0 ? 1 : 0)),
  };
  return { ...take, skin: async () => skin };
}
