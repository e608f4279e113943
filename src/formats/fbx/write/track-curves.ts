import type { ClipNode, Span, Track } from "../../../clip/clip.ts";
import { vec3At } from "../../../clip/packed.ts";
import { sampleVector } from "../../../clip/sample.ts";
import { ABSENT } from "../../gltf-channels.ts";
import type { Part } from "../channels.ts";
import { CONSTANT, type Curve } from "../read/curve.ts";
import { TICKS_PER_SECOND } from "../settings.ts";
import { angleCurves } from "./angle-curves.ts";
import { Keys } from "./keys.ts";
import { STEP_LEAD, VectorKeys } from "./vector-keys.ts";

/** For X, Y and Z of each part of a node's pose that changes. */
export function curvesOf(node: ClipNode, fps: number): Record<Part, Curve[] | undefined> {
  const { position, rotation, scale } = node.tracks;
  const still = { times: Float64Array.of(0), values: Float64Array.from(node.rest.scale) };
  return {
    position: position && vectorCurves(position),
    rotation: rotation && angleCurves(rotation, fps),
    scale: node.presence
      ? interruptedScale(scale ?? still, node.presence, fps)
      : scale && vectorCurves(scale),
  };
}

export function visibilityCurve(presence: readonly Span[]): Curve {
  const keys = new Keys();
  if (presence[0]?.start !== 0) keys.add(0, 0, CONSTANT);
  for (const { start, end } of presence) {
    keys.add(start * TICKS_PER_SECOND, 1, CONSTANT);
    if (end < Infinity) keys.add(end * TICKS_PER_SECOND, 0, CONSTANT);
  }
  return keys.finish();
}

function vectorCurves({ times, values }: Track): Curve[] {
  const keys = new VectorKeys();
  times.forEach((time, key) => keys.add(time, vec3At(values, 3 * key)));
  return keys.finish();
}

/** Many importers drop visibility, so an absent node is also scaled to almost nothing. */
function interruptedScale(scale: Track, presence: readonly Span[], fps: number): Curve[] {
  const keys = new VectorKeys();
  const lead = STEP_LEAD / fps;
  if (presence[0]?.start !== 0) keys.add(0, ABSENT, CONSTANT);
  let key = 0;
  for (const { start, end } of presence) {
    if (start > 0) keys.add(start - lead, ABSENT, CONSTANT);
    keys.add(start, sampleVector(scale, start));
    for (; scale.times[key] < end - lead; key++) {
      keys.add(scale.times[key], vec3At(scale.values, 3 * key));
    }
    if (end === Infinity) break;
    keys.add(end - lead, sampleVector(scale, end - lead), CONSTANT);
    keys.add(end, ABSENT, CONSTANT);
  }
  return keys.finish();
}
