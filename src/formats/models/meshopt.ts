import { MeshoptDecoder } from "meshoptimizer/decoder";
import { MAX_FILE_MEBIBYTES } from "../paths.ts";

interface Packing {
  readonly count: number;
  readonly byteStride: number;
  readonly mode: string;
  readonly filter?: string;
}

/** The contents of a buffer view that is compressed with meshopt. */
export async function unpackMeshopt(
  packed: Uint8Array,
  packing: Packing,
): Promise<Uint8Array<ArrayBuffer>> {
  const { count, byteStride, mode, filter } = packing;
  if (count * byteStride > MAX_FILE_MEBIBYTES << 20) {
    throw new Error(`it would unpack to over ${MAX_FILE_MEBIBYTES} MiB`);
  }
  await MeshoptDecoder.ready;
  const bytes = new Uint8Array(count * byteStride);
  MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
  return bytes;
}
