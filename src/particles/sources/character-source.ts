import * as z from "zod/mini";
import { childBasis, IDENTITY_BASIS } from "../../clip/basis.ts";
import type { Clip } from "../../clip/clip.ts";
import { samplePose } from "../../clip/sample.ts";
import type { Skin, Take, UpAxis } from "../../clip/take.ts";
import { turnToYUp } from "../../clip/up-vectors.ts";
import { clamp, quat, vec3, type Vec3 } from "../../math/index.ts";
import { fileSpaceKeys } from "../../schema/file-space.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { InputError, parse } from "../../schema/index.ts";
import { numberIn, time } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";
import type { ParticleSource } from "../hooks.ts";
import { capsuleSkin } from "./capsule-skin.ts";
import { type Patchwork, patchworkOf, placeBirth } from "./patchwork.ts";
import { framesOf, type NodeFrame, skinner } from "./skinning.ts";

/** Poses a second. Vertices go straight between them, which strays by 3 mm at 10 g. */
const POSE_RATE = 60;
/** A step's births fall between no more poses than this, unless the take is sped up a lot. */
const KEPT_POSES = 6;

export const characterKeys = {
  ...fileSpaceKeys,
  from: optional(time, "Where in the animation to start, in seconds."),
  to: optional(time, "Where in the animation to end, in seconds. Default: at its end."),
  timeScale: defaulted(numberIn({ min: 0, max: 100 }), 1, "How fast it plays."),
  loop: defaulted(z.boolean(), true, "Whether it starts again, or holds its last pose."),
  travel: defaulted(
    z.boolean(),
    true,
    "Whether each loop goes on from where the last ended. If not, it stays on the spot.",
  ),
};

const optionsSchema = z.strictObject(characterKeys);

/** What `characterSource()` takes. */
export type CharacterSourceOptions = z.input<typeof optionsSchema>;
type Settings = z.output<typeof optionsSchema>;

interface Usage {
  readonly metersPerUnit: number;
  readonly up: UpAxis;
  readonly from: number;
}

/** All of a take that births need, as plain data. */
export interface Figure {
  readonly clip: Clip;
  readonly skin: Skin;
  /** False if the skin is only capsules round the bones. */
  readonly hasMesh: boolean;
  /** What the options are where they are left out. */
  readonly usual: Usage;
}

export function checkTake(take: Take): void {
  if (Array.isArray(take?.clip?.nodes)) return;
  throw new InputError(["take"], mustBe("one of the takes that readAnimation() gives", take));
}

export async function figureOf(take: Take): Promise<Figure> {
  const own = await take.skin?.();
  const skin = own?.indices.length ? own : capsuleSkin(take);
  if (skin.indices.length === 0) {
    throw new InputError([], "the animation has no mesh, and no bones of any length.");
  }
  const { metersPerUnit = 1, up = "y" } = take.stated;
  return { clip: take.clip, skin, hasMesh: skin === own, usual: { metersPerUnit, up, from: 0 } };
}

/** The mean of some points, dropped to the floor. */
function footing(positions: Float32Array): Vec3 {
  const sum: Vec3 = [0, 0, 0];
  for (let i = 0; i < positions.length; i++) if (i % 3 !== 1) sum[i % 3] += positions[i];
  return vec3.scale(sum, 3 / positions.length);
}

/** The options that the file has a say in, settled and checked. */
export function usageOf({ clip, usual }: Figure, settings: Settings): Usage & { to: number } {
  const { unit: metersPerUnit = usual.metersPerUnit, up = usual.up, from = usual.from } = settings;
  const { to = clip.duration } = settings;
  if (to > clip.duration + 0.5 / clip.fps || from > to) {
    const limit = from > to ? to : clip.duration;
    throw new InputError(
      [from > to ? "from" : "to"],
      `is past the end, at ${+limit.toFixed(3)} s.`,
    );
  }
  return { metersPerUnit, up, from, to };
}

/** The file's axes in the world's, in metres with Y up, and then turned. */
export function spaceOf({ metersPerUnit: unit, up }: Usage, turn = quat.IDENTITY): NodeFrame {
  const rotation = quat.multiply(turn, turnToYUp(up));
  const space = { position: vec3.ZERO, rotation, scale: [unit, unit, unit] as Vec3 };
  return { basis: childBasis(IDENTITY_BASIS, space), origin: vec3.ZERO };
}

/** It depends on the time alone, so there is nothing to rewind. */
export function figureSource(figure: Figure, settings: Settings): ParticleSource {
  const { clip, skin } = figure;
  const { timeScale, loop, travel } = settings;
  const usage = usageOf(figure, settings);
  const { from, to } = usage;
  const root = spaceOf(usage);
  const skinOn = skinner(clip, skin);
  const pose = (time: number, space: NodeFrame): Float32Array =>
    skinOn(framesOf(clip, (node) => samplePose(node, time), space));
  const length = to - from;
  // A whole number between frames, so that no frame's pose is cut off.
  const perFrame = Math.ceil(POSE_RATE / clip.fps - 1e-3);
  const spans = Math.max(Math.round(length * clip.fps * perFrame), 1);
  const start = footing(pose(from, root));
  const stride = vec3.subtract(footing(pose(to, root)), start);

  const poses = new Map<number, Patchwork>();
  function poseAt(index: number): Patchwork {
    let patchwork = poses.get(index);
    if (patchwork) return patchwork;
    const share = index / spans;
    const origin = travel ? vec3.ZERO : vec3.addScaled(vec3.scale(start, -1), stride, -share);
    patchwork = patchworkOf(pose(from + share * length, { ...root, origin }), skin.indices);
    if (poses.size === KEPT_POSES) poses.delete(poses.keys().next().value!);
    poses.set(index, patchwork);
    return patchwork;
  }

  const loopRate = length > 0 ? timeScale / length : 0;
  return {
    sample(batch) {
      for (let i = 0; i < batch.count; i++) {
        const played = batch.times[i] * loopRate;
        const loops = loop ? Math.floor(played) : 0;
        const at = spans * clamp(played - loops, 0, 1);
        const index = Math.min(Math.floor(at), spans - 1);
        const pace = loop || (played >= 0 && played < 1) ? spans * loopRate : 0;
        placeBirth({ from: poseAt(index), to: poseAt(index + 1), pace }, at - index, batch, i);
        if (travel) for (let k = 0; k < 3; k++) batch.positions[3 * i + k] += loops * stride[k];
      }
    },
  };
}

/**
 * Births on the skin of an animated character. A skeleton with no mesh gets capsules.
 *
 * @example
 * const { takes } = await readAnimation(await readFile("run.glb"));
 * new ParticleSystem({ preset: "spray", emitter: await characterSource(takes[0]) });
 */
export async function characterSource(
  take: Take,
  options: CharacterSourceOptions = {},
): Promise<ParticleSource> {
  checkTake(take);
  const settings = parse(optionsSchema, options);
  return figureSource(await figureOf(take), settings);
}
