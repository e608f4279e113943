import { type ClipNode, IDENTITY_POSE } from "../../clip/clip.ts";
import type { Take } from "../../clip/take.ts";
import { type ReadonlyVec3, vec3 } from "../../math/index.ts";
import { type BvhDocument, type Columns, layOut } from "./document.ts";
import { turnAbout } from "./euler.ts";

/** Whole rates come first: a short frame time fits both 24 and 23.976. */
const USUAL_RATES = [12, 15, 24, 30, 48, 60, 72, 90, 96, 120, 144, 180, 240, 360, 480].concat(
  [24, 30, 60, 120].map((rate) => rate / 1.001),
);

/**
 * Whether position channels add to a joint's offset. As a rule they replace it, but some programs
 * write the movement alone, and then the rule would shrink every bone to nothing.
 */
export function addsToOffsets({ joints, values }: BvhDocument): boolean {
  const { layout } = layOut(joints);
  let [limbs, stillLimbs] = [0, 0];
  joints.forEach(({ parent, offset }, joint) => {
    const { axes, columns } = layout[joint].position;
    const length = Math.hypot(...axes.map((axis) => offset[axis]));
    if (parent === undefined || length === 0) return;
    limbs++;
    if (Math.hypot(...columns.map((column) => values[column])) < length / 4) stillLimbs++;
  });
  return limbs > 1 && stillLimbs > limbs / 2;
}

export function toTake(document: BvhDocument, name: string): Take {
  const { joints, frameCount } = document;
  const { layout } = layOut(joints);
  const fps = rateOf(document.frameTime);
  const times = Float64Array.from({ length: frameCount }, (_, frame) => frame / fps);
  const adds = addsToOffsets(document);
  const nodes = joints.map(({ name, parent, offset }, joint): ClipNode => {
    const { position, rotation, scale } = layout[joint];
    const tracks: { -readonly [Part in keyof ClipNode["tracks"]]: ClipNode["tracks"][Part] } = {};
    if (position.axes.length > 0) {
      const values = vectors(document, position, offset, adds ? offset : vec3.ZERO);
      tracks.position = { times, values };
    }
    if (rotation.axes.length > 0) tracks.rotation = { times, values: turns(document, rotation) };
    if (scale.axes.length > 0) {
      tracks.scale = { times, values: vectors(document, scale, IDENTITY_POSE.scale, vec3.ZERO) };
    }
    return { name, parent, rest: { ...IDENTITY_POSE, position: offset }, tracks };
  });
  const indices = [...joints.keys()];
  return {
    name,
    clip: { duration: (frameCount - 1) / fps, fps, nodes },
    frameCount,
    bones: indices.filter((joint) => !joints[joint].isEndSite),
    tips: indices.filter((joint) => joints[joint].isEndSite),
    stated: {},
  };
}

/** The rate that a rounded frame time stands for: 0.008333 is 120 fps. */
function rateOf(frameTime: number): number {
  const rate = 1 / frameTime;
  if (Math.abs(rate - Math.round(rate)) < 1e-5 * rate) return Math.round(rate);
  const lastDigit = 10 ** -(String(frameTime).split(".")[1]?.length ?? 0);
  const slack = Math.min(Math.max(lastDigit, 1e-5 * frameTime), 0.025 * frameTime);
  return USUAL_RATES.find((usual) => Math.abs(1 / usual - frameTime) < slack) ?? rate;
}

function vectors(
  { values, frameCount }: BvhDocument,
  { axes, columns }: Columns,
  rest: ReadonlyVec3,
  origin: ReadonlyVec3,
): Float64Array {
  const width = values.length / frameCount;
  const keys = new Float64Array(3 * frameCount);
  for (let axis = 0; axis < 3; axis++) {
    const column = columns[axes.indexOf(axis)];
    for (let frame = 0; frame < frameCount; frame++) {
      keys[3 * frame + axis] =
        column === undefined ? rest[axis] : origin[axis] + values[frame * width + column];
    }
  }
  return keys;
}

function turns({ values, frameCount }: BvhDocument, { axes, columns }: Columns): Float64Array {
  const width = values.length / frameCount;
  const keys = new Float64Array(4 * frameCount);
  for (let frame = 0; frame < frameCount; frame++) {
    const at = 4 * frame;
    keys[at + 3] = 1;
    for (let turn = 0; turn < axes.length; turn++) {
      turnAbout(keys, at, axes[turn], values[frame * width + columns[turn]]);
    }
    // Of a rotation's two signs, the one next to the key before.
    let agreement = 0;
    for (let part = at; frame > 0 && part < at + 4; part++)
      agreement += keys[part] * keys[part - 4];
    for (let part = at; agreement < 0 && part < at + 4; part++) keys[part] = -keys[part];
  }
  return keys;
}
