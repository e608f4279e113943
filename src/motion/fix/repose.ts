import type { Take } from "../../clip/take.ts";
import { quat, vec3, type ReadonlyVec3 } from "../../math/index.ts";
import { vectorAt } from "../body/series.ts";
import { toLocal, toWorld } from "./affine.ts";
import type { Correction } from "./correction.ts";
import { withPoses } from "./edit.ts";
import { footworkOf, limbHeadroom, type Carry, type Footwork } from "./footwork.ts";
import { limbsOf, type Limb } from "./limbs.ts";
import { pinsOf, type Pins } from "./pins.ts";
import type { Plan } from "./plan.ts";
import { Posture, topmost } from "./posture.ts";
import { reach } from "./reach.ts";
import { rootCorrection, STRETCH } from "./root-path.ts";
import type { Bounds } from "./smoothest.ts";
import { spinCorrection } from "./spin.ts";
import { framesOf } from "./timeline.ts";

/** Bending the legs moves the centre of mass. Each pass allows for what the last one did. */
const MAX_PASSES = 5;
/** Metres by which a pass may move the centre of mass and be the last. */
const SETTLED = 2e-4;
/** Metres or radians of correction that are rounding error, and change no key. */
const NOTHING = 1e-9;

/** The take with its root on the arcs and its feet held, on the same frames. */
export function repose(plan: Plan): Take {
  const poser = new Poser(plan);
  const { timeline, analysis } = plan;
  const { take, centerOfMass } = analysis.kinematics;
  const margin = timeline.frames(STRETCH);
  const near = plan.leaps
    .flatMap(({ startFrame, endFrame }) =>
      framesOf({ startFrame: startFrame - margin, endFrame: endFrame + margin }),
    )
    .map((frame) => timeline.slot(frame));
  const centersUnder = (moves: Moves): Float64Array => {
    const centers = centerOfMass.slice();
    for (const slot of near) {
      centers.set(
        vec3.add(vectorAt(centerOfMass, slot), poser.shiftByLimbs(moves, slot)),
        3 * slot,
      );
    }
    return centers;
  };
  let assumed = centerOfMass;
  let moves = poser.solve(assumed);
  let found = centersUnder(moves);
  const isSettled = (): boolean =>
    found.every((value, i) => Math.abs(value - assumed[i]) < SETTLED);
  for (let pass = 1; pass < MAX_PASSES && !isSettled(); pass++) {
    assumed = found;
    moves = poser.solve(assumed);
    found = centersUnder(moves);
  }
  // What is still missed is made up in the air, by moving the feet too.
  const missed = (frame: number): ReadonlyVec3 =>
    vec3.subtract(timeline.point(assumed, frame), timeline.point(found, frame));
  for (const leap of plan.leaps) {
    const { startFrame, endFrame } = leap;
    for (const frame of framesOf(leap).slice(1, -1)) {
      const share = (frame - startFrame) / (endFrame - startFrame);
      const chord = vec3.lerp(missed(startFrame), missed(endFrame), share);
      moves.root.set(frame, vec3.add(moves.root.at(frame), vec3.subtract(missed(frame), chord)));
    }
  }
  return withPoses(take, (frame) => {
    if (frame < timeline.first) return undefined;
    const posture = poser.carried(moves, frame);
    poser.placeLimbs(moves, frame, posture);
    return posture.edits;
  });
}

interface Moves {
  readonly root: Correction;
  /** By limb. */
  readonly feet: readonly Footwork[];
}

class Poser {
  readonly #plan: Plan;
  readonly #limbs: readonly Limb[];
  readonly #pins: readonly Pins[];
  readonly #turns: Correction;
  readonly #carriers: readonly number[];

  constructor(plan: Plan) {
    const { take, root, outside } = plan.analysis.kinematics;
    this.#plan = plan;
    this.#limbs = limbsOf(plan);
    this.#pins = this.#limbs.map((limb) => pinsOf(plan, limb));
    this.#turns = spinCorrection(plan);
    const limbNodes = this.#limbs.flatMap(({ chain }) => chain.carried[0]);
    this.#carriers = topmost(take.clip.nodes, [root, ...outside, ...limbNodes]);
  }

  solve(centers: Float64Array): Moves {
    const pinned = this.#pins.flatMap((pins) => [...pins.keys()]);
    const root = rootCorrection(
      this.#plan,
      centers,
      (slot, offset) => this.#headroom(slot, offset),
      pinned,
    );
    const carry: Carry = (slot, point) => vec3.add(this.#swing(slot, point), root.at(slot));
    const feet = this.#limbs.map((limb, i) =>
      footworkOf(this.#plan, limb, this.#pins[i], carry, this.#turns),
    );
    return { root, feet };
  }

  /** A frame with the whole body turned and moved. */
  carried({ root }: Moves, frame: number): Posture {
    const { take, space, centerOfMass } = this.#plan.analysis.kinematics;
    const posture = new Posture(take.clip.nodes, frame, space);
    const [turn, offset] = [this.#turns.at(frame), root.at(frame)];
    if (matters(turn)) posture.turn(this.#carriers, vectorAt(centerOfMass, frame), turn);
    if (matters(offset)) for (const node of this.#carriers) posture.move(node, offset);
    return posture;
  }

  placeLimbs({ feet }: Moves, frame: number, posture: Posture): void {
    feet.forEach(({ offsets, turns }, i) => {
      const [offset, turn] = [offsets.at(frame), turns.at(frame)];
      if (matters(offset) || matters(turn)) reach(posture, this.#limbs[i].chain, offset, turn);
    });
  }

  shiftByLimbs(moves: Moves, slot: number): ReadonlyVec3 {
    const bent = ({ offsets, turns }: Footwork): boolean =>
      matters(offsets.at(slot)) || matters(turns.at(slot));
    if (!moves.feet.some(bent)) return vec3.ZERO;
    const { take, space, parts } = this.#plan.analysis.kinematics;
    const posture = new Posture(take.clip.nodes, slot, space);
    const locals = parts.map(({ node, centers }) =>
      toLocal(posture.world(node), vectorAt(centers, slot)),
    );
    const center = (posed: Posture): ReadonlyVec3 =>
      parts.reduce(
        (sum, { node, share }, i) =>
          vec3.addScaled(sum, toWorld(posed.world(node), locals[i]), share),
        vec3.ZERO,
      );
    const moved = this.carried(moves, slot);
    const before = center(moved);
    this.placeLimbs(moves, slot, moved);
    return vec3.subtract(center(moved), before);
  }

  /** How far the body's turn takes a point. */
  #swing(slot: number, point: ReadonlyVec3): ReadonlyVec3 {
    const turn = this.#turns.at(slot);
    if (!matters(turn)) return vec3.ZERO;
    const arm = vec3.subtract(point, vectorAt(this.#plan.analysis.kinematics.centerOfMass, slot));
    return vec3.subtract(quat.rotate(quat.fromRotationVector(turn), arm), arm);
  }

  #headroom(slot: number, [x, , z]: ReadonlyVec3): Bounds {
    let [low, high] = [-Infinity, Infinity];
    this.#limbs.forEach(({ chain, held }, i) => {
      const pin = this.#pins[i].get(slot);
      if (!held[slot] && !pin) return;
      const { world } = this.#plan.analysis.kinematics;
      const points = chain.joints.map((joint) => vectorAt(world(joint).positions, slot));
      const hip = vec3.add(this.#swing(slot, points[0]), [x, 0, z]);
      const bounds = limbHeadroom(points, vec3.subtract(hip, pin ?? vec3.ZERO));
      [low, high] = [Math.max(low, bounds[0]), Math.min(high, bounds[1])];
    });
    return [Math.min(low, high), high];
  }
}

function matters(correction: ReadonlyVec3): boolean {
  return vec3.length(correction) > NOTHING;
}
