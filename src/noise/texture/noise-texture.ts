import { clamp } from "../../math/index.ts";
import { InputError } from "../../schema/input-error.ts";
import { checkNumber } from "../../schema/numbers.ts";
import { parse } from "../../schema/parse.ts";
import { Noise } from "../noise.ts";
import { colorRamp, RAMP_LEVELS } from "./color-ramp.ts";
import { type NoiseTextureOptions, textureOptions, type TextureSettings } from "./options.ts";

/** The encoder holds every frame of a file at once, several times over. */
const MAX_PIXELS = 8192 * 8192;
/** The encoder sizes its output by its input, so a tiny picture needs spare room for the headers. */
const LEAST_BYTES = 8192;

/** Where all but about a thousandth of the values lie. Octaves add as independent variables do. */
function usualRange({ style, octaves, persistence, amplitude }: TextureSettings): [number, number] {
  let [sum, squares] = [0, 0];
  for (let k = 0, weight = 1; k < octaves; k++, weight *= persistence) {
    sum += weight;
    squares += weight * weight;
  }
  const spread = Math.sqrt(squares);
  const ranges = {
    plain: [-0.85 * spread, 0.85 * spread],
    ridge: [0.55 * sum - 1.1 * spread, sum],
    marble: [-1, 1],
  };
  const [low, high] = ranges[style].map((end) => end * (amplitude || 1));
  return low < high ? [low, high] : [high, low];
}

/**
 * A picture of noise, or an animation that loops.
 *
 * @example
 * const clouds = new NoiseTexture({ tile: true, colors: ["#3070d0", "white"], frames: 50 });
 * await writeFile("clouds.png", await clouds.png());
 */
export class NoiseTexture {
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  readonly #fps: number;
  readonly #noise: Noise;
  /** How far through the noise, at right angles to the picture, the whole animation goes. */
  readonly #depth: number;
  readonly #ramp: Uint32Array;
  readonly #range: readonly [number, number];

  constructor(options: NoiseTextureOptions = {}) {
    const settings = parse(textureOptions, options);
    const { width, height = width, tile, colors, range, frames, fps, speed, ...noise } = settings;
    if (range && range[0] === range[1])
      throw new InputError(["range"], "its two ends must differ.");
    [this.width, this.height, this.frames, this.#fps] = [width, height, frames, fps];
    this.#depth = Math.min(1e9, (speed * frames) / fps / noise.frequency);
    const period = tile ? [1, height / width, this.#depth] : [0, 0, this.#depth];
    this.#noise = new Noise({ ...noise, period });
    this.#ramp = colorRamp(colors);
    this.#range = range ?? usualRange(settings);
  }

  /**
   * One frame as RGBA bytes in sRGB, row by row from the top.
   *
   * @example
   * context.putImageData(new ImageData(texture.pixels(), texture.width), 0, 0);
   */
  pixels(frame = 0): Uint8ClampedArray<ArrayBuffer> {
    checkNumber(frame, { min: 0, max: this.frames - 1, whole: true }, "frame");
    const { width, height, frames } = this;
    const [size, origin] = [
      [width, height],
      [0.5 / width, 0.5 / width],
    ];
    if (frames > 1) {
      size.push(1);
      origin.push((frame / frames) * this.#depth);
    }
    const values = this.#noise.grid({ size, origin, step: 1 / width });
    const pixels = new Uint32Array(values.length);
    const [low, high] = this.#range;
    const top = RAMP_LEVELS - 1;
    for (let i = 0; i < values.length; i++) {
      pixels[i] = this.#ramp[Math.round(top * clamp((values[i] - low) / (high - low), 0, 1))];
    }
    return new Uint8ClampedArray(pixels.buffer);
  }

  /**
   * The bytes of a PNG file: one frame if it is named, and otherwise all, as an animated PNG.
   *
   * @example
   * await writeFile("frame-3.png", await texture.png(3));
   */
  async png(frame?: number): Promise<Uint8Array<ArrayBuffer>> {
    const { width, height } = this;
    const frames = frame === undefined ? Array.from({ length: this.frames }, (_, i) => i) : [frame];
    if (frames.length * width * height > MAX_PIXELS) {
      const most = Math.floor(MAX_PIXELS / width / height);
      const reason = `one file holds at most ${most} frames of this size. Write each frame to a file of its own.`;
      throw new InputError(["frames"], reason);
    }
    const buffers = frames.map((each) => {
      const bytes = new Uint8Array(Math.max(4 * width * height, LEAST_BYTES));
      bytes.set(this.pixels(each));
      return bytes.buffer;
    });
    // Delays are whole milliseconds, so each makes up for the rounding of those before.
    const startOf = (each: number): number => Math.round((1000 * each) / this.#fps);
    const delays = frames.map((each) => startOf(each + 1) - startOf(each));
    const { default: UPNG } = await import("upng-js");
    return new Uint8Array(UPNG.encode(buffers, width, height, 0, delays));
  }
}
