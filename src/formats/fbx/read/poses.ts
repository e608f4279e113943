import type { ClipNode, Track } from "../../../clip/clip.ts";
import { quatAt } from "../../../clip/packed.ts";
import { nearestSign } from "../../../clip/rotation-reducer.ts";
import { type ReadonlyQuat, vec3 } from "../../../math/index.ts";
import type { Part } from "../channels.ts";
import type { RigNode } from "./rig.ts";
import { combine, isUniform, ONES, type Series, seriesOf, valueAt } from "./series.ts";
import type { Stack } from "./stack.ts";
import { firstFrames, ticksOf, type Timing } from "./timing.ts";
import { INHERITS, over, times, type Transform } from "./transform.ts";

/** A node as a clip has it, and what is needed to go back to the file's terms. */
export interface PosedNode {
  readonly node: ClipNode;
  readonly scaling: Series;
  /**
   * A clip's nodes pass on their scale as matrices do. An uneven one that FBX passes on in another
   * way is left out of the clip's node, and put into its children's positions and scales.
   */
  readonly withheld: Series;
}

export function poseRig(rig: readonly RigNode[], stack: Stack, timing: Timing): PosedNode[] {
  const frames = firstFrames(timing.frameCount);
  const ticks = ticksOf(timing, frames);
  const seconds = frames.map((frame) => frame / timing.fps);
  const trackOf = (values?: Float64Array): Track | undefined =>
    values && { times: seconds, values };
  const posed: PosedNode[] = [];
  for (const rigNode of rig) {
    const { model, transform, parent, children } = rigNode;
    const sample = (part: Part): Series =>
      seriesOf(transform.still[part], stack.sample(rigNode, part, ticks));
    const [angles, scaling] = [sample("rotation"), sample("scale")];
    const rotation = transform.rotation(angles.rest);
    const rotations = angles.frames && rotationsOf(transform, angles, frames.length);

    const shifts =
      transform.hasPivots && (rotations ?? scaling.frames)
        ? new Float64Array(3 * frames.length)
        : undefined;
    for (let frame = 0; shifts && frame < frames.length; frame++) {
      const turn = rotations ? quatAt(rotations, 4 * frame) : rotation;
      shifts.set(transform.shift(turn, valueAt(scaling, frame)), 3 * frame);
    }
    const shift = { rest: transform.shift(rotation, scaling.rest), frames: shifts };
    let position = combine(sample("position"), shift, vec3.add);
    let scale = scaling;
    const above = parent === undefined ? undefined : posed[parent];
    if (above && above.withheld !== ONES) {
      position = combine(position, above.withheld, times);
      scale = combine(scale, above.withheld, times);
    }
    if (above && transform.inherits === INHERITS.notFromParent) {
      scale = combine(scale, above.scaling, over);
    }
    const withholds =
      children.some((child) => rig[child].transform.inherits !== INHERITS.asMatrix) &&
      !isUniform(scale);
    const shown = withholds ? ONES : scale;
    const node = {
      name: model.name,
      parent,
      rest: { position: position.rest, rotation, scale: shown.rest },
      tracks: {
        position: trackOf(position.frames),
        rotation: trackOf(rotations),
        scale: trackOf(shown.frames),
      },
    };
    posed.push({ node, scaling, withheld: withholds ? scale : ONES });
  }
  return posed;
}

function rotationsOf(transform: Transform, angles: Series, frameCount: number): Float64Array {
  const rotations = new Float64Array(4 * frameCount);
  let last: ReadonlyQuat = transform.rotation(angles.rest);
  for (let frame = 0; frame < frameCount; frame++) {
    last = nearestSign(transform.rotation(valueAt(angles, frame)), last);
    rotations.set(last, 4 * frame);
  }
  return rotations;
}
