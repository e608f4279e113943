import type { ClipNode, Pose, Track } from "../../clip/clip.ts";
import type { Take } from "../../clip/take.ts";
import { formatPath, InputError, quote } from "../../schema/input-error.ts";
import type { Asset } from "./asset.ts";
import { ChannelReader, PARTS } from "./channels.ts";
import { type Curve, isConstant, sampleCurve, valueOffset } from "./curve.ts";
import { type Hierarchy, readHierarchy } from "./hierarchy.ts";
import { findSkeleton, readHumanoid } from "./skeleton.ts";
import { findTiming, framesOfKeys, type Timing } from "./timing.ts";

/** In all the tracks of a file. Ten minutes of 300 turning bones at 120 fps need 86 million. */
const MAX_NUMBERS = 200_000_000;
const MAX_FRAMES = 2_000_000;
/** Exporters key every part of every bone, most of them with the rest pose and rounding errors. */
const STILL = 1e-6;

/** Where in its file a take came from. */
export interface Origin {
  readonly animation: number;
  readonly timing: Timing;
}

export interface GltfTakes {
  readonly hierarchy: Hierarchy;
  readonly origins: ReadonlyMap<Take, Origin>;
  readonly warnings: string[];
}

interface Keys {
  readonly animation: number;
  readonly name: string;
  readonly curves: { node: number; part: keyof Pose; curve: Curve }[];
  readonly times: Float64Array[];
}

function staysAt(curve: Curve, rest: readonly number[]): boolean {
  const first = valueOffset(curve, 0);
  return (
    rest.every((value, k) => Math.abs(curve.values[first + k] - value) <= STILL) &&
    isConstant(curve, STILL)
  );
}

async function readKeys(
  asset: Asset,
  { nodes, fromFile }: Hierarchy,
  animation: number,
  warnings: string[],
): Promise<Keys | undefined> {
  const { name: written, channels } = asset.json.animations![animation];
  if (!channels.some(({ target }) => PARTS.has(target.path) && target.node !== undefined))
    return undefined;
  const name = written || `animation_${animation}`;
  const reader = new ChannelReader(asset, animation);
  const times = new Set<Float64Array>();
  const curves: Keys["curves"] = [];
  for (const [channel, { target }] of channels.entries()) {
    times.add(await reader.times(channel));
    const part = PARTS.get(target.path);
    if (!part || target.node === undefined) continue;
    asset.item("nodes", target.node, [
      "animations",
      animation,
      "channels",
      channel,
      "target",
      "node",
    ]);
    const [node, curve] = [fromFile[target.node], await reader.curve(channel)];
    if (!staysAt(curve, nodes[node].rest[part])) curves.push({ node, part, curve });
  }
  if (reader.damage) {
    const { path, key, count } = reader.damage;
    const others = count > 1 ? `, as are ${count - 1} more in ${quote(name)}` : "";
    warnings.push(
      `${formatPath(path)}: key ${key} is NaN, infinite or a rotation of all zeros. It is left out${others}.`,
    );
  }
  return { animation, name, curves, times: [...times] };
}

/** An animation that is damaged is left out, as long as another is sound. */
async function readAllKeys(
  asset: Asset,
  hierarchy: Hierarchy,
  warnings: string[],
): Promise<Keys[]> {
  const sound: Keys[] = [];
  let firstFault: InputError | undefined;
  for (const [index, { name }] of (asset.json.animations ?? []).entries()) {
    try {
      const keys = await readKeys(asset, hierarchy, index, warnings);
      if (keys) sound.push(keys);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      firstFault ??= error;
      warnings.push(
        `${formatPath(error.path)}: ${error.reason} The animation ${name ? quote(name) : index} is left out.`,
      );
    }
  }
  if (sound.length > 0) return sound;
  throw (
    firstFault ??
    asset.fault([], "it has no animation that moves a node. Export it with its animations.")
  );
}

function sampleNodes(nodes: readonly ClipNode[], { curves }: Keys, timing: Timing): ClipNode[] {
  const frames = new Float64Array(timing.frameCount).map((_, frame) => frame);
  const times = frames.map((frame) => frame / timing.fps);
  const tracks = nodes.map((): Partial<Record<keyof Pose, Track>> => ({}));
  for (const { node, part, curve } of curves) {
    tracks[node][part] = {
      times,
      values: sampleCurve(curve, framesOfKeys(curve.times, timing), frames),
    };
  }
  return nodes.map((node, index) => ({ ...node, tracks: tracks[index] }));
}

/** The rate of the animation that has most keys, which those with few probably share. */
function likelyRate(all: readonly Keys[]): number | undefined {
  const count = ({ times }: Keys): number =>
    times.reduce((most, { length }) => Math.max(most, length), 0);
  const fullest = all.reduce((most, keys) => (count(keys) > count(most) ? keys : most));
  return all.length > 1 ? findTiming(fullest.times, {}).fps : undefined;
}

export async function readTakes(asset: Asset, fps?: number): Promise<GltfTakes> {
  const warnings = [...asset.warnings];
  const hierarchy = readHierarchy(asset);
  const humanoid = readHumanoid(asset, hierarchy, warnings);
  const skeleton = findSkeleton(asset, hierarchy, humanoid);
  const all = await readAllKeys(asset, hierarchy, warnings);
  if (skeleton.bones.length === 0) {
    throw asset.fault(
      [],
      "it has no skeleton: neither a skin nor animated nodes inside one another.",
    );
  }
  const skin = asset.json.nodes!.some(({ mesh }) => mesh !== undefined)
    ? async () => (await import("./read-skin.ts")).readSkin(asset, hierarchy, skeleton.bones)
    : undefined;

  const rates = { given: fps, likely: likelyRate(all) };
  const origins = new Map<Take, Origin>();
  let numbers = 0;
  for (const keys of all) {
    const { animation, name, curves } = keys;
    const timing = findTiming(keys.times, rates);
    const { start, frameCount } = timing;
    numbers += frameCount * curves.reduce((sum, { curve }) => sum + curve.width, 2);
    if (frameCount > MAX_FRAMES || numbers > MAX_NUMBERS) {
      const limits = `${MAX_FRAMES} frames in a take, and ${MAX_NUMBERS} numbers in all takes`;
      throw asset.fault(
        ["animations", animation],
        `its ${frameCount} frames are too many. The limits are ${limits}.`,
      );
    }
    if (Math.abs(start * timing.fps) > 1.5) {
      warnings.push(`${quote(name)} starts at ${+start.toFixed(3)} s, which counts as frame 0.`);
    }
    const nodes = sampleNodes(hierarchy.nodes, keys, timing);
    const clip = { duration: (frameCount - 1) / timing.fps, fps: timing.fps, nodes };
    const stated = { metersPerUnit: 1, up: "y" as const, humanoid };
    origins.set({ name, clip, frameCount, ...skeleton, stated, skin }, { animation, timing });
  }
  return { hierarchy, origins, warnings };
}
