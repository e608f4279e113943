import type { Pose } from "../../clip/clip.ts";
import type { Path } from "../../schema/input-error.ts";
import { type AccessorType, readAccessor, WIDTHS } from "./accessors.ts";
import type { Asset } from "./asset.ts";
import { type Curve, dot4, strideOf, valueOffset } from "./curve.ts";
import type { Item } from "./json.ts";

export const PARTS: ReadonlyMap<string, keyof Pose> = new Map([
  ["translation", "position"],
  ["rotation", "rotation"],
  ["scale", "scale"],
]);

/** Reads the channels of one animation, and each list of times only once. */
export class ChannelReader {
  readonly #asset: Asset;
  readonly #index: number;
  readonly #animation: Item<"animations">;
  readonly #times = new Map<number, Float64Array>();
  /** The first channel that has keys which are not numbers, and how many there are in all. */
  damage?: { readonly path: Path; readonly key: number; count: number };

  constructor(asset: Asset, animation: number) {
    this.#asset = asset;
    this.#index = animation;
    this.#animation = asset.json.animations![animation];
  }

  #samplerOf(channel: number) {
    const { sampler } = this.#animation.channels[channel];
    const { samplers } = this.#animation;
    if (sampler >= samplers.length) {
      const path = ["animations", this.#index, "channels", channel, "sampler"];
      throw this.#asset.fault(
        path,
        `there is no samplers[${sampler}]: the animation has ${samplers.length}.`,
      );
    }
    return { ...samplers[sampler], path: ["animations", this.#index, "samplers", sampler] };
  }

  async times(channel: number): Promise<Float64Array> {
    const { input, path } = this.#samplerOf(channel);
    if (this.#times.has(input)) return this.#times.get(input)!;
    const place = [...path, "input"];
    const times = await readAccessor(this.#asset, input, "SCALAR", place);
    if (times.length === 0) throw this.#asset.fault(place, "it has no keys.");
    const bad = times.findIndex((time, key) => !Number.isFinite(time) || time < times[key - 1]);
    if (bad >= 0) {
      throw this.#asset.fault(
        place,
        `the times must be numbers that rise, but key ${bad} is at ${times[bad]}.`,
      );
    }
    this.#times.set(input, times);
    return times;
  }

  typeOf(channel: number): AccessorType {
    const { path } = this.#animation.channels[channel].target;
    if (PARTS.has(path)) return path === "rotation" ? "VEC4" : "VEC3";
    const sampler = this.#samplerOf(channel);
    const { type } = this.#asset.item("accessors", sampler.output, [...sampler.path, "output"]);
    return Object.hasOwn(WIDTHS, type) ? (type as AccessorType) : "SCALAR";
  }

  async curve(channel: number): Promise<Curve> {
    const { output, interpolation = "LINEAR", path } = this.#samplerOf(channel);
    const target = this.#animation.channels[channel].target.path;
    const [type, place] = [this.typeOf(channel), [...path, "output"]];
    const times = await this.times(channel);
    const values = await readAccessor(this.#asset, output, type, place);
    const width = values.length / strideOf({ width: times.length, interpolation });
    if (PARTS.has(target) ? width !== WIDTHS[type] : !Number.isInteger(width)) {
      const counts = `${values.length / WIDTHS[type]} values do not fit ${times.length}`;
      throw this.#asset.fault(place, `its ${counts} ${interpolation} keys.`);
    }
    return this.#withoutDamage(
      { times, values, width, interpolation, isRotation: target === "rotation" },
      place,
    );
  }

  #withoutDamage(curve: Curve, path: Path): Curve {
    const { times, values, isRotation } = curve;
    const stride = strideOf(curve);
    const isSound = (_: number, key: number): boolean => {
      for (let i = stride * key; i < stride * (key + 1); i++)
        if (!Number.isFinite(values[i])) return false;
      const at = valueOffset(curve, key);
      return !isRotation || dot4(values, at, values, at) > 0;
    };
    if (times.every(isSound)) return curve;
    const sound = Array.from(times, isSound);
    if (!sound.includes(true))
      throw this.#asset.fault(path, "every key is NaN, infinite or a rotation of all zeros.");
    this.damage ??= { path, key: sound.indexOf(false), count: 0 };
    this.damage.count += sound.filter((is) => !is).length;
    return {
      ...curve,
      times: times.filter((_, key) => sound[key]),
      values: values.filter((_, i) => sound[Math.floor(i / stride)]),
    };
  }
}
