// Lives share nodes: one that is born takes over the node of one that has died, if they look alike.
import type { ClipNode, Pose, Track } from "../../clip/clip.ts";
import { TrackBuilder } from "../../clip/track-builder.ts";
import type { Life, Paint } from "./life.ts";
import { nearestOfFew } from "./palette.ts";

/** The lives of one node, in order. */
interface Tenancy {
  readonly paint: Paint;
  readonly lives: Life[];
}

/** A node is absent for a frame between two lives, so that it is never seen on its way. */
export function shareNodes(all: readonly Life[]): Tenancy[] {
  const byBirth = [...all].sort((a, b) => a.start - b.start);
  const byDeath = all.filter(({ end }) => end < Infinity).sort((a, b) => a.end - b.end);
  const paints = nearestOfFew(byBirth.map(({ paint }) => paint));
  const vacant = new Map(paints.map((paint) => [paint, [] as Tenancy[]]));
  const homes = new Map<Life, Tenancy>();
  let dead = 0;
  byBirth.forEach((life, i) => {
    while (byDeath[dead]?.end < life.start) {
      const home = homes.get(byDeath[dead++])!;
      vacant.get(home.paint)!.push(home);
    }
    const home = vacant.get(paints[i])!.pop() ?? { paint: paints[i], lives: [] };
    home.lives.push(life);
    homes.set(life, home);
  });
  return [...new Set(homes.values())];
}

export function motionOf(lives: readonly Life[]): Pick<ClipNode, "rest" | "tracks" | "presence"> {
  const [{ first, start, end }] = lives;
  return {
    rest: first,
    tracks: {
      position: joined(lives, "position"),
      rotation: joined(lives, "rotation"),
      scale: joined(lives, "scale"),
    },
    presence:
      start === 0 && end === Infinity ? undefined : lives.map(({ start, end }) => ({ start, end })),
  };
}

function joined(lives: readonly Life[], part: keyof Pose): Track | undefined {
  const keyCount = lives.reduce(
    (sum, { tracks }) => sum + (tracks[part]?.times.length ?? 1) + 1,
    0,
  );
  const keys = new TrackBuilder(keyCount);
  let last: readonly number[] = lives[0].first[part];
  for (const { start, end, first, tracks } of lives) {
    const { times, values } = tracks[part] ?? { times: [start], values: first[part] };
    const width = last.length;
    const agreement = last.reduce((sum, number, k) => sum + number * values[k], 0);
    const sign = part === "rotation" && agreement < 0 ? -1 : 1;
    for (let key = 0; key < times.length; key++) {
      keys.add(times[key], (last = last.map((_, k) => sign * values[key * width + k])));
    }
    // It stays where it was for as long as it is seen.
    if (end < Infinity) keys.add(end, last);
  }
  return keys.finish();
}
