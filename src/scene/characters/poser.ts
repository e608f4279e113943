import { rotationOnto } from "../../clip/basis.ts";
import type { ClipNode, Pose as NodePose } from "../../clip/clip.ts";
import { samplePose } from "../../clip/sample.ts";
import { quat, smoothstep, vec3, type Vec3 } from "../../math/index.ts";
import { spaceOf, usageOf } from "../../particles/sources/character-source.ts";
import { framesOf, type NodeFrame } from "../../particles/sources/skinning.ts";
import type { Pose } from "../pose.ts";
import type { CharacterSettings } from "./format.ts";
import type { Performer } from "./performer.ts";

/** Every node's frame in the world, at a time since the character came. */
export type Poser = (time: number) => readonly NodeFrame[];

/** Without the frame's scale, shear and mirroring. Y is kept, since most bones lie along it. */
export function poseOfFrame({ basis, origin }: NodeFrame): Pose {
  const y = vec3.normalize(basis[1], vec3.Y);
  const x = vec3.normalize(vec3.cross(y, basis[2]), vec3.X);
  return { position: origin, rotation: rotationOnto([x, y, vec3.cross(x, y)]) };
}

/** `pose`, with a share of the change that leads from `from` to `to`. */
function shifted(pose: NodePose, from: NodePose, to: NodePose, share: number): NodePose {
  const turn = quat.multiply(to.rotation, quat.conjugate(from.rotation));
  return {
    position: vec3.addScaled(pose.position, vec3.subtract(to.position, from.position), share),
    rotation: quat.multiply(quat.slerp(quat.IDENTITY, turn, share), pose.rotation),
    scale: vec3.addScaled(pose.scale, vec3.subtract(to.scale, from.scale), share),
  };
}

/** Poses depend on the time alone, so there is nothing to rewind. */
export function poserOf(performer: Performer, settings: CharacterSettings): Poser {
  const { clip, root } = performer;
  const { position, rotation, timeScale, loop, travel, leadIn } = settings;
  const usage = usageOf(performer, settings);
  const { from, to } = usage;
  const length = to - from;
  const space = spaceOf(usage);
  const basis = spaceOf(usage, rotation).basis;
  const footing = (poseOf: (node: ClipNode) => NodePose): Vec3 => {
    const [x, , z] = framesOf(clip, poseOf, space)[root].origin;
    return quat.rotate(rotation, [x, 0, z]);
  };
  const [first, last] = [from, to].map((time) => (node: ClipNode) => samplePose(node, time));
  const [atRest, start, end] = [(node: ClipNode) => node.rest, first, last].map(footing);
  const stride = vec3.subtract(end, start);
  // A jump from the last pose to the first would fling whatever the limbs touch.
  const mendFrom = length - Math.min(settings.blend * timeScale, length / 2);

  function leadingIn(time: number): NodeFrame[] {
    const share = smoothstep(time, 0, leadIn);
    const origin = vec3.subtract(position, vec3.lerp(atRest, start, share));
    const poseOf = (node: ClipNode) => shifted(node.rest, node.rest, first(node), share);
    return framesOf(clip, poseOf, { basis, origin });
  }

  function playing(played: number): NodeFrame[] {
    const loops = loop && length > 0 ? Math.floor(played / length) : 0;
    const at = Math.min(played - loops * length, length);
    const mend = loop && at > mendFrom ? smoothstep(at, mendFrom, length) : 0;
    const strides = mend + (travel ? loops : length > 0 ? -at / length : 0);
    const origin = vec3.addScaled(vec3.subtract(position, start), stride, strides);
    const poseOf = (node: ClipNode): NodePose => {
      const pose = samplePose(node, from + at);
      return mend > 0 ? shifted(pose, last(node), first(node), mend) : pose;
    };
    return framesOf(clip, poseOf, { basis, origin });
  }

  // Every limb asks in turn for a step's end and its start.
  const recent = new Map<number, NodeFrame[]>();
  return (time) => {
    let frames = recent.get(time);
    if (frames) return frames;
    frames = time < leadIn ? leadingIn(time) : playing((time - leadIn) * timeScale);
    if (recent.size === 3) recent.delete(recent.keys().next().value!);
    recent.set(time, frames);
    return frames;
  };
}
