import type { Swarm } from "../simulation/swarm.ts";

const PROPERTIES = [
  ...["x", "y", "z", "vx", "vy", "vz", "size", "age", "spin"].map((name) => `float ${name}`),
  ...["red", "green", "blue", "alpha"].map((name) => `uchar ${name}`),
  "uint id",
  "int swarm",
];
const ROTATION = ["qx", "qy", "qz", "qw"].map((name) => `float ${name}`);

const haveRotations = (swarms: readonly Swarm[]): boolean => swarms.some((each) => each.rotations);

export const bytesPerPoint = (swarms: readonly Swarm[]): number =>
  haveRotations(swarms) ? 64 : 48;

/** A header is ASCII, and a line break in a name would end its comment. */
const inAscii = (name: string): string =>
  JSON.stringify(name).replace(
    /[^ -~]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export function plyHeader(swarms: readonly Swarm[], time: number, count: number): string {
  const properties = haveRotations(swarms) ? [...PROPERTIES, ...ROTATION] : PROPERTIES;
  return [
    "ply",
    "format binary_little_endian 1.0",
    "comment Aplomb point cache 1, in metres with Y up",
    `comment time ${time}`,
    ...swarms.map(({ description }, i) => `comment swarm ${i} ${inAscii(description.name)}`),
    `element vertex ${count}`,
    ...properties.map((property) => `property ${property}`),
    "end_header\n",
  ].join("\n");
}

/** The items of all swarms at one moment, as a binary PLY file with a vertex for each. */
export function encodePly(swarms: readonly Swarm[], time: number): Uint8Array {
  const total = swarms.reduce((sum, { count }) => sum + count, 0);
  const header = new TextEncoder().encode(plyHeader(swarms, time, total));
  const stride = bytesPerPoint(swarms) / 4;
  // The file starts where its vertices will be aligned as words.
  const skipped = -header.length & 3;
  const buffer = new ArrayBuffer(skipped + header.length + 4 * stride * total);
  const file = new Uint8Array(buffer, skipped);
  const floats = new Float32Array(buffer, skipped + header.length);
  const words = new Uint32Array(buffer, skipped + header.length);
  const withRotations = haveRotations(swarms);
  file.set(header);
  let at = 0;
  swarms.forEach((swarm, place) => {
    const { count, ids, positions, velocities, sizes, colors, ages, spins, rotations } = swarm;
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < 3; k++) floats[at++] = positions[3 * i + k];
      for (let k = 0; k < 3; k++) floats[at++] = velocities[3 * i + k];
      floats[at++] = sizes[i];
      floats[at++] = ages?.[i] ?? 0;
      floats[at++] = spins?.[i] ?? 0;
      for (let k = 0; k < 4; k++) words[at] |= colors[4 * i + k] << (8 * k);
      at++;
      words[at++] = ids[i];
      words[at++] = place;
      for (let k = 0; withRotations && k < 4; k++) {
        floats[at++] = rotations?.[4 * i + k] ?? Number(k === 3);
      }
    }
  });
  return file;
}
