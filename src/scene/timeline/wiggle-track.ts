import { vec3 } from "../../math/index.ts";
import { createWiggle, wiggleRate, type WiggleSettings } from "../../noise/wiggle.ts";
import { InputError, LIMITS, type Path } from "../../schema/index.ts";
import type { Track } from "./track.ts";

/** Refuses a wiggle that a body could not keep up with. `path` is the body's. */
export function checkWiggleSpeed(settings: WiggleSettings, rate: number, path: Path): void {
  // Over half a turn in one step would be taken the other way round.
  const fastestSpin = { max: Math.min(LIMITS.angularVelocity.max, 3 * rate), unit: "rad/s" };
  for (const [key, { max, unit }] of [
    ["position", LIMITS.velocity],
    ["rotation", fastestSpin],
  ] as const) {
    const speed = vec3.length(settings[key] ?? [0, 0, 0]) * wiggleRate(settings);
    if (speed <= max) continue;
    const reason = `it could reach ${Number(speed.toPrecision(3))} ${unit}, and the limit is ${max}. Lower it, or the frequency.`;
    throw new InputError([...path, "wiggle", key], reason);
  }
}

export function wiggleTrack(track: Track, settings: WiggleSettings, name: string): Track {
  const wiggle = createWiggle(settings, name);
  return (time) => wiggle.at(time, track(time));
}
