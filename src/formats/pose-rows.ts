import { nearestSign } from "../clip/rotation-reducer.ts";
import { quat, type ReadonlyQuat } from "../math/index.ts";
import { InputError, quote } from "../schema/index.ts";
import { readNestedPose } from "../simulation/poses.ts";
import type { Frame } from "../simulation/simulation.ts";
import { itemPose } from "../simulation/swarm.ts";

const POSE_COLUMNS = "time,name,x,y,z,qx,qy,qz,qw,sx,sy,sz".split(",");
const NESTED_COLUMNS = [...POSE_COLUMNS, "ix", "iy", "iz", "iw"];

export type PoseRow = readonly [time: number, name: string, ...pose: number[]];

/** For each frame, a row for each moving object and each item of a swarm. The first frame decides the columns. */
export async function* poseRows(
  frames: AsyncIterable<Frame & { readonly time: number }>,
): AsyncGenerator<{ columns: readonly string[]; rows: PoseRow[] }> {
  const [steadyOuter, steadyInner] = [steadier(), steadier()];
  let items = new Map<string, ReadonlyQuat>();
  let columns: readonly string[] | undefined;
  for await (const frame of frames) {
    columns ??= frame.inner ? NESTED_COLUMNS : POSE_COLUMNS;
    const rows: PoseRow[] = [];
    frame.objects.forEach(({ name, moves }, index) => {
      if (!moves) return;
      const { position, rotation, scale, inner } = readNestedPose(frame, index);
      if (inner && columns === POSE_COLUMNS) throw lateSquash(name);
      const rest = columns === POSE_COLUMNS ? [] : steadyInner(name, inner ?? quat.IDENTITY);
      rows.push([frame.time, name, ...position, ...steadyOuter(name, rotation), ...scale, ...rest]);
    });
    // Only the living are remembered, so that memory does not grow with the length of the bake.
    const before = items;
    items = new Map();
    const rest = columns === POSE_COLUMNS ? [] : quat.IDENTITY;
    for (const swarm of frame.swarms ?? []) {
      for (let i = 0; i < swarm.count; i++) {
        const name = `${swarm.description.name}#${swarm.ids[i]}`;
        const { position, rotation, scale } = itemPose(swarm, i);
        const steady = nearestSign(rotation, before.get(name) ?? rotation);
        items.set(name, steady);
        rows.push([frame.time, name, ...position, ...steady, ...scale, ...rest]);
      }
    }
    yield { columns, rows };
  }
}

/** Keeps each name's rotation from flipping its sign. */
function steadier(): (name: string, rotation: ReadonlyQuat) => ReadonlyQuat {
  const latest = new Map<string, ReadonlyQuat>();
  return (name, rotation) => {
    const steady = nearestSign(rotation, latest.get(name) ?? rotation);
    latest.set(name, steady);
    return steady;
  };
}

function lateSquash(name: string): InputError {
  return new InputError(
    [],
    `${quote(name)} was added with a squash look after the table had begun without columns for one. Add it in the scene's timeline.`,
  );
}
