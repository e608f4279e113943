import { SIDES } from "../../anatomy/roles.ts";
import { intoBasis } from "../../clip/basis.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import type { Kinematics, TouchPoint } from "../body/kinematics.ts";
import { vectorAt } from "../body/series.ts";
import type { Part } from "../contacts/analysis.ts";
import type { Plan } from "./plan.ts";
import { hangsFrom, Posture, topmost } from "./posture.ts";
import type { Chain } from "./reach.ts";

/** A leg, or an arm that bears weight at some time. */
export interface Limb {
  readonly chain: Chain;
  readonly part: Part;
  /** Heel and toe, paw or hand. */
  readonly points: readonly TouchPoint[];
  /** 1 on each frame on which its end must stay where it is. */
  readonly held: Uint8Array;
}

/** Seconds by which a hold outlasts a contact on the ground, as a contact's ends are uncertain. */
const MARGIN = 0.1;
/** The longest, in seconds, between the end of the last contact and the start of a flight. */
const PUSH = 0.3;
/** A foot that is within this share of the body's height of where it stood is still held. */
const GRAZING = 0.02;

export function limbsOf(plan: Plan): Limb[] {
  const { analysis } = plan;
  const body = analysis.kinematics;
  const { nodes } = body.take.clip;
  const { roles } = body;
  const arms = SIDES.map((side) =>
    (["UpperArm", "LowerArm", "Hand"] as const).flatMap((bone) => roles[`${side}${bone}`] ?? []),
  );
  const candidates = [
    ...body.legs.map(({ hip, knee, ankle, toes, name }) => ({
      joints: [hip, knee, ankle],
      tip: toes ?? ankle,
      name,
    })),
    ...arms.map((joints, i) => ({ joints, tip: joints[2], name: `${SIDES[i]}Hand` })),
  ];
  return candidates.flatMap(({ joints, tip, name }) => {
    if (new Set(joints).size < 3) return [];
    const points = body.touchPoints.filter(({ part }) => part === name);
    const part = analysis.parts.find(
      ({ kind, nodes: members }) =>
        kind !== "body" &&
        members.some((node) => node === tip || hangsFrom(nodes, node, joints[2])),
    );
    if (!part || (part.kind === "hand" && !part.touching.includes(1))) return [];
    const held = holdsOf(plan, part, points);
    const carried = joints.map((_, i) => topmost(nodes, [...joints.slice(i), tip]));
    return [
      { chain: { joints, carried, hinges: [hingeOf(body, joints, tip)] }, part, points, held },
    ];
  });
}

/** A part's contacts, and the frames beside them on which it grazes the ground, pushes off or lands. */
function holdsOf(
  { analysis, timeline, airborne }: Plan,
  part: Part,
  points: readonly TouchPoint[],
): Uint8Array {
  const held = part.touching.map((touching, frame) => (airborne[frame] ? 0 : touching));
  const [margin, push] = [MARGIN, PUSH].map((seconds) => timeline.frames(seconds));
  const isBorne = (slot: number): boolean => analysis.parts.some(({ touching }) => touching[slot]);
  for (const { startFrame, endFrame } of timeline.runs((slot) => held[slot] === 1)) {
    for (const [edge, away] of [
      [startFrame, -1],
      [endFrame, 1],
    ]) {
      for (let i = 1; i <= push; i++) {
        const slot = timeline.slot(edge + i * away);
        const lift = Math.abs(
          soleHeight({ points }, slot) - soleHeight({ points }, timeline.slot(edge)),
        );
        const isClear = i > margin && lift > GRAZING * analysis.kinematics.height;
        if (airborne[slot] || (isClear && isBorne(slot))) break;
        held[slot] = 1;
      }
    }
  }
  return held;
}

/** The height of the skin at a limb's lowest point. */
export function soleHeight({ points }: Pick<Limb, "points">, frame: number): number {
  return Math.min(...points.map(({ positions, radius }) => positions[3 * frame + 1] - radius));
}

/** The sine of the least bend that shows which way a knee goes. */
const CLEAR_BEND = 0.15;

/** The knee's axis where it is most bent. One that never bends is taken to point where the toes do. */
function hingeOf(body: Kinematics, joints: readonly number[], tip: number): Vec3 {
  const [hip, knee, ankle, toes] = [...joints, tip].map((node) => body.world(node).positions);
  const along = (from: Float64Array, to: Float64Array, frame: number): Vec3 =>
    vec3.normalize(vec3.subtract(vectorAt(to, frame), vectorAt(from, frame)));
  let best = { frame: body.firstFrame, axis: vec3.ZERO };
  for (let frame = body.firstFrame; frame < body.frameCount; frame++) {
    const axis = vec3.cross(along(hip, knee, frame), along(knee, ankle, frame));
    if (vec3.length(axis) > vec3.length(best.axis)) best = { frame, axis };
  }
  const { frame } = best;
  const byToes = vec3.cross(along(ankle, toes, frame), along(hip, ankle, frame));
  const axis = [best.axis, byToes].find((v) => vec3.length(v) > CLEAR_BEND) ?? best.axis;
  const { basis } = new Posture(body.take.clip.nodes, frame, body.space).world(joints[0]);
  return intoBasis(basis, vec3.normalize(axis, vec3.X));
}
