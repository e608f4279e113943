import { quatAt, vec3At } from "../../../clip/packed.ts";
import type { EditedTake } from "../../../clip/take.ts";
import { type ReadonlyQuat, vec3, type Vec3 } from "../../../math/index.ts";
import type { Part } from "../channels.ts";
import { ONES, type Series, valueAt } from "../read/series.ts";
import type { Origin } from "../read/takes.ts";
import { ticksOf } from "../read/timing.ts";
import { over } from "../read/transform.ts";

/** A node's translation or angles after an edit. */
export interface EditedChannel {
  readonly part: Part;
  /** Three numbers a frame, and what the source has at the same frames. */
  readonly values: Float64Array;
  readonly before: Float64Array;
}

/** Degrees by which angles may be from the source's, and still be those angles. */
const SAME_ANGLE = 1e-4;

/** The channels of a node that an edit or a retiming may have changed, in the file's terms. */
export function editedChannels(origin: Origin, edited: EditedTake, node: number): EditedChannel[] {
  const { rig, stack, timing, posed } = origin;
  const { sourceFrames } = edited;
  const { transform, parent } = rig[node];
  const { tracks, rest } = edited.clip.nodes[node];
  const changes = edited.changes.get(node);
  const isBetween = (frame: number): boolean => !Number.isInteger(sourceFrames[frame]);
  const isRetimed = !sourceFrames.every(Number.isInteger);
  const ticks = ticksOf(timing, sourceFrames);
  const sample = (part: Part, at = ticks): Float64Array =>
    stack.sample(rig[node], part, at) ??
    new Float64Array(3 * ticks.length).map((_, i) => transform.still[part][i % 3]);
  const rotationAt = (frame: number): ReadonlyQuat =>
    tracks.rotation ? quatAt(tracks.rotation.values, 4 * frame) : rest.rotation;
  const channels: EditedChannel[] = [];

  if (changes?.rotation || (isRetimed && tracks.rotation)) {
    const before = sample("rotation");
    const values = before.slice();
    // Between two frames, the source's angles may be halfway through a wrap.
    const guide = isRetimed
      ? sample("rotation", ticksOf(timing, sourceFrames.map(Math.round)))
      : before;
    // Angles follow the source's at a distance that changes slowly. So they keep its windings, and
    // if an edit ends on another winding, the frames after it go on from there without a jump.
    let distance: Vec3 = [0, 0, 0];
    for (let frame = 0; frame < ticks.length; frame++) {
      const isChanged = changes?.rotation?.[frame] || isBetween(frame);
      if (!isChanged && vec3.length(distance) === 0) continue;
      const own = vec3At(guide, 3 * frame);
      const angles = transform.angles(rotationAt(frame), vec3.add(own, distance));
      distance = vec3.subtract(angles, own);
      if (vec3.length(distance) < SAME_ANGLE && !isBetween(frame)) distance = [0, 0, 0];
      else values.set(angles, 3 * frame);
    }
    channels.push({ part: "rotation", values, before });
  }

  const swings = transform.hasPivots ? changes?.rotation : undefined;
  if (changes?.position || swings || (isRetimed && tracks.position)) {
    const before = sample("position");
    const values = before.slice();
    const withheld = parent === undefined ? ONES : posed[parent].withheld;
    sourceFrames.forEach((source, frame) => {
      if (!changes?.position?.[frame] && !swings?.[frame] && !isBetween(frame)) return;
      const position = tracks.position ? vec3At(tracks.position.values, 3 * frame) : rest.position;
      const shift = transform.shift(rotationAt(frame), between(posed[node].scaling, source));
      values.set(vec3.subtract(over(position, between(withheld, source)), shift), 3 * frame);
    });
    channels.push({ part: "position", values, before });
  }
  return channels;
}

function between(series: Series, frame: number): Vec3 {
  const [before, after] = [Math.floor(frame), Math.ceil(frame)];
  return vec3.lerp(valueAt(series, before), valueAt(series, after), frame - before);
}
