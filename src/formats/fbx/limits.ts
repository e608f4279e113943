export const FBX_LIMITS = {
  /** Records within records. Real files reach 6. */
  depth: 64,
  /** Records and their values together, with an array as one value. */
  entries: 20_000_000,
  /** One array, unpacked: 11 million vertices. */
  arrayBytes: 256 << 20,
  /** All the arrays of a file, unpacked. */
  unpackedBytes: 2 ** 31,
  frames: 4_000_000,
  /** Takes times nodes. */
  nodes: 2_000_000,
  /** Frames times nodes, over all takes. */
  poses: 50_000_000,
  /** Offsets of 32 bits, which some readers take as signed. */
  writtenBytes: 2 ** 31 - 1,
};
