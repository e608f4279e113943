import { createDecoderModule, type DecoderModule } from "draco3dgltf";

let loading: Promise<DecoderModule> | undefined;

export function loadDraco(): Promise<DecoderModule> {
  return (loading ??= createDecoderModule());
}

interface DracoMesh {
  readonly indices: Uint32Array;
  readonly attributes: ReadonlyMap<string, Float32Array>;
}

/** @param ids Draco's number for each attribute, by its name in glTF. */
export async function unpackDraco(
  packed: Uint8Array,
  ids: Record<string, number>,
): Promise<DracoMesh> {
  const draco = await loadDraco();
  const [decoder, buffer, mesh] = [
    new draco.Decoder(),
    new draco.DecoderBuffer(),
    new draco.Mesh(),
  ];
  const copyOut = (count: number, fill: (size: number, pointer: number) => void): ArrayBuffer => {
    const pointer = draco._malloc(4 * count);
    fill(4 * count, pointer);
    const bytes = draco.HEAPU8.slice(pointer, pointer + 4 * count);
    draco._free(pointer);
    return bytes.buffer;
  };
  try {
    buffer.Init(new Int8Array(packed), packed.length);
    const status = decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    const indices = copyOut(3 * mesh.num_faces(), (...into) =>
      decoder.GetTrianglesUInt32Array(mesh, ...into),
    );
    const attributes = Object.entries(ids).map(([name, id]) => {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const floats = copyOut(mesh.num_points() * attribute.num_components(), (...into) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, ...into),
      );
      return [name, new Float32Array(floats)] as const;
    });
    return { indices: new Uint32Array(indices), attributes: new Map(attributes) };
  } finally {
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}
