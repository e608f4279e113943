import { formatOf, readAnimation } from "../../formats/animation-file.ts";
import type { JobContext } from "../jobs/job.ts";

/** Reads a clip and the files beside it. Only a glTF has any, so no other is parsed. */
export async function open(
  { file }: { file: string },
  { read }: Pick<JobContext, "read">,
): Promise<void> {
  const bytes = await read(file);
  const format = formatOf(bytes, file);
  const view = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (format === "gltf" || (format === "glb" && view.includes('"uri"'))) {
    await readAnimation(bytes, { file, read });
  }
}
