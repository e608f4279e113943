// This build of the library uses nothing from Node.
import { stringify } from "csv-stringify/browser/esm/sync";
import { poseAt } from "../clip/packed.ts";
import { nearestSign } from "../clip/rotation-reducer.ts";
import type { ReadonlyQuat } from "../math/index.ts";
import { type Frame, POSE_SIZE } from "../simulation/simulation.ts";

const HEADER = "time,name,x,y,z,qx,qy,qz,qw,sx,sy,sz\n";

/** Characters gathered before they are handed on, so that a small scene is not a write a row. */
const CHUNK_LENGTH = 1 << 16;

/** A row for each moving object and frame, in chunks as the frames come. */
export async function* encodeCsv(
  frames: AsyncIterable<Frame & { readonly time: number }>,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const known = new Map<string, { readonly cell: string; rotation: ReadonlyQuat }>();
  let text = HEADER;
  for await (const { time, objects, poses } of frames) {
    objects.forEach(({ name, moves }, index) => {
      if (!moves) return;
      const { position, rotation, scale } = poseAt(poses, index * POSE_SIZE);
      let object = known.get(name);
      if (!object) known.set(name, (object = { cell: textCell(name), rotation }));
      object.rotation = nearestSign(rotation, object.rotation);
      text += `${time},${object.cell},${position.join()},${object.rotation.join()},${scale.join()}\n`;
    });
    if (text.length < CHUNK_LENGTH) continue;
    yield encoder.encode(text);
    text = "";
  }
  yield encoder.encode(text);
}

function textCell(text: string): string {
  return stringify([[text]], {
    eof: false,
    escape_formulas: true,
    // A spreadsheet may split at these or trim them, and so uncover a formula.
    quoted_match: /[;\s]/,
  });
}
