import { TOUCH } from "../thresholds.ts";
import { spansWhere } from "./spans.ts";
import type { Limb, Trace } from "./trace.ts";

/** Marks the contacts of limbs that are not at rest: those that slide, roll or brush the ground. */
export function markGlides(trace: Trace, floor: number, flying: Uint8Array): void {
  const { limbs, last, size } = trace;
  for (const limb of limbs) {
    if (limb.kind === "foot") extendFlat(limb, trace);
  }
  // Outside a flight something bears the body, and the ground is the likeliest.
  const isUnborne = (f: number): boolean => !flying[f] && !limbs.some((limb) => limb.touching[f]);
  for (const { startFrame, endFrame } of spansWhere(0, last, isUnborne)) {
    for (let f = startFrame; f <= endFrame; f++) {
      const low = limbs.filter((limb) => limb.low[f] < floor + TOUCH.unevenness * size);
      const slowest = Math.min(...low.map((limb) => limb.speed[f]));
      for (const limb of low) {
        const isWithIt = limb.speed[f] < slowest + TOUCH.restSpeed * Math.sqrt(size);
        if (isWithIt) limb.touching[f] = 1;
      }
    }
    carryAcross(startFrame, endFrame, trace, flying);
  }
  for (const { touching } of limbs) {
    for (let f = 0; f <= last; f++) if (flying[f]) touching[f] = 0;
  }
}

/** Lengthens a foot's contacts for as long as heel and toe both stay at the height that they had. */
function extendFlat({ paths, touching }: Limb, { last, size }: Trace): void {
  for (const { startFrame, endFrame } of spansWhere(0, last, (f) => touching[f] === 1)) {
    for (const [edge, step] of [
      [startFrame, -1],
      [endFrame, 1],
    ]) {
      const isFlat = (f: number): boolean =>
        paths.every(([, y]) => Math.abs(y[f] - y[edge]) < TOUCH.glide * size);
      for (let f = edge + step; touching[f] === 0 && isFlat(f); f += step) touching[f] = 1;
    }
  }
}

/** Above the floor, a limb that bears the body just before or after these frames still does. */
function carryAcross(
  from: number,
  to: number,
  { limbs, fps, size }: Trace,
  flying: Uint8Array,
): void {
  if (to - from >= TOUCH.hangTime * fps) return;
  const edge = flying[from - 1] === 0 ? from - 1 : to + 1;
  const bearers = limbs.filter(({ touching }) => touching[edge]);
  for (let f = from; f <= to; f++) {
    if (limbs.some(({ touching }) => touching[f])) continue;
    for (const { touching, low } of bearers) {
      if (Math.abs(low[f] - low[edge]) < TOUCH.unevenness * size) touching[f] = 1;
    }
  }
}
