const SIGNATURE = "POINTCACHE2\0";
const VERSION = 1;

export const PC2_HEADER_BYTES = 32;

/** The start of a PC2 file. Each frame follows it as little-endian floats, three for each vertex. */
export function pc2Header(vertices: number, frames: number): Uint8Array {
  const header = new Uint8Array(PC2_HEADER_BYTES);
  const { written } = new TextEncoder().encodeInto(SIGNATURE, header);
  const fields = new DataView(header.buffer, written);
  const [firstFrame, framesPerSample] = [0, 1];
  fields.setInt32(0, VERSION, true);
  fields.setInt32(4, vertices, true);
  fields.setFloat32(8, firstFrame, true);
  fields.setFloat32(12, framesPerSample, true);
  fields.setInt32(16, frames, true);
  return header;
}
