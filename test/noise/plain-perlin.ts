// Perlin noise as the plain sum over a cell's corners, in double precision, with the kernel's hash
// and gradients: what the kernel's lanes and shortcuts must agree with.

const STRIDES = [0x2c1b3c6d, 0x5bd1e995, 0x27d4eb2f, 0x45d9f3b5];
const MIXER = 0x7feb352d;
const PEAKS = [62.51, 88.74, 130.6, 185.6];
/** By number of dimensions, then axis, then hash. */
const GRADIENTS = [
  [[125, 106, 71, 25, -25, -71, -106, -125, -125, -106, -71, -25, 25, 71, 106, 125]],
  [
    [125, 106, 71, 25, -25, -71, -106, -125, -125, -106, -71, -25, 25, 71, 106, 125],
    [25, 71, 106, 125, 125, 106, 71, 25, -25, -71, -106, -125, -125, -106, -71, -25],
  ],
  [
    [126, -126, 126, -126, 126, -126, 126, -126, 0, 0, 0, 0, 84, -84, 84, -84],
    [126, 126, -126, -126, 0, 0, 0, 0, 126, -126, 126, -126, 84, 84, -84, -84],
    [0, 0, 0, 0, 126, 126, -126, -126, 126, 126, -126, -126, 84, -84, -84, 84],
  ],
  [
    [0, 0, 0, 0, 127, -127, 127, -127, 127, -127, 127, -127, 127, -127, 127, -127],
    [127, -127, 127, -127, 0, 0, 0, 0, 127, 127, -127, -127, 127, 127, -127, -127],
    [127, 127, -127, -127, 127, 127, -127, -127, 0, 0, 0, 0, 127, -127, -127, 127],
    [127, -127, -127, 127, 127, -127, -127, 127, 127, -127, -127, 127, 0, 0, 0, 0],
  ],
];

const offsets = new Float64Array(4);
const weights = new Float64Array(4);
/** Of each axis's near and far side. */
const hashes = new Int32Array(8);

function locate(seed: number, axis: number, coordinate: number): void {
  const cell = Math.floor(coordinate);
  const t = coordinate - cell;
  const mixed = Math.imul(seed + 1, MIXER);
  const salt = (mixed << (7 * axis)) | (mixed >>> (32 - 7 * axis));
  for (let side = 0; side < 2; side++) {
    const spread = Math.imul(cell + side, STRIDES[axis]) + salt;
    hashes[2 * axis + side] = spread ^ (spread >>> 15);
  }
  offsets[axis] = t;
  weights[axis] = t * t * t * (t * (6 * t - 15) + 10);
}

/** One octave of Perlin noise, within ±1, in as many dimensions as it is given coordinates. */
export function perlin(seed: number, x: number, y?: number, z?: number, w?: number): number {
  let dimensions = 0;
  locate(seed, dimensions++, x);
  if (y !== undefined) locate(seed, dimensions++, y);
  if (z !== undefined) locate(seed, dimensions++, z);
  if (w !== undefined) locate(seed, dimensions++, w);
  const gradients = GRADIENTS[dimensions - 1];

  let sum = 0;
  for (let corner = 0; corner < 1 << dimensions; corner++) {
    let hash = 0;
    let weight = 1;
    for (let axis = 0; axis < dimensions; axis++) {
      const side = (corner >> axis) & 1;
      hash ^= hashes[2 * axis + side];
      weight *= side ? weights[axis] : 1 - weights[axis];
    }
    const choice = (Math.imul(hash, MIXER) >>> 24) & 15;
    for (let axis = 0; axis < dimensions; axis++) {
      sum += weight * gradients[axis][choice] * (offsets[axis] - ((corner >> axis) & 1));
    }
  }
  return sum / PEAKS[dimensions - 1];
}
