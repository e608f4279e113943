export const MAGIC = "Kaydara FBX Binary  \0\x1a\0";

export const NUMBER_SIZES: Readonly<Record<string, number>> = {
  B: 1,
  C: 1,
  Z: 1,
  Y: 2,
  I: 4,
  F: 4,
  L: 8,
  D: 8,
};

/** The bytes of each of the three numbers that open a record: its end, and its values' count and size. */
export const offsetSize = (version: number): number => (version >= 7500 ? 8 : 4);
