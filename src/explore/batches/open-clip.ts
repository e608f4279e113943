import { formatOf } from "../../formats/animation-file.ts";
import type { JobContext } from "../jobs/job.ts";

/** Reads a clip and the files beside it, which only a glTF has. */
export async function open(
  { file }: { file: string },
  { read }: Pick<JobContext, "read">,
): Promise<void> {
  const bytes = new Uint8Array(await read(file));
  if (!["glb", "gltf"].includes(formatOf(bytes, file))) return;
  const { Asset } = await import("../../formats/gltf-takes/asset.ts");
  const asset = await Asset.open(bytes, file, read);
  for (const { uri } of [...(asset.json.buffers ?? []), ...(asset.json.images ?? [])]) {
    // One that is faulty may never be needed, so the rest are still read.
    if (uri !== undefined && !/^data:/i.test(uri)) await asset.fetch(uri, []).catch(() => {});
  }
}
