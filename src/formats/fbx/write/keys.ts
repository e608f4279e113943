import { type Curve, LINEAR, type Stroke } from "../read/curve.ts";
import { arrayRecord } from "../records/arrays.ts";
import { type FbxRecord, integer, record } from "../records/record.ts";

/** Gathers the keys of a curve, in order of time. */
export class Keys {
  readonly #times: number[] = [];
  readonly #values: number[] = [];
  readonly #strokes: Stroke[] = [];

  add(ticks: number, value: number, stroke = LINEAR): void {
    this.#times.push(Math.round(ticks));
    this.#values.push(value);
    this.#strokes.push(stroke);
  }

  finish(): Curve {
    const [times, values] = [this.#times, this.#values].map((list) => new Float64Array(list));
    return { times, values, strokes: this.#strokes };
  }
}

/** What an `AnimationCurve` holds. Keys in a row that share a stroke share its entry. */
export function curveRecords({ times, values, strokes }: Curve): FbxRecord[] {
  const runs: { stroke: Stroke; length: number }[] = [];
  for (const stroke of strokes) {
    const last = runs.at(-1);
    if (last?.stroke === stroke) last.length++;
    else runs.push({ stroke, length: 1 });
  }
  const data = new Float32Array(4 * runs.length);
  const bits = new Int32Array(data.buffer);
  runs.forEach(({ stroke }, i) => {
    data.set([stroke.slopeOut, stroke.slopeIn], 4 * i);
    bits.set([stroke.weights, stroke.velocities], 4 * i + 2);
  });
  const ticks = new BigInt64Array(times.length);
  times.forEach((time, key) => (ticks[key] = BigInt(time)));
  return [
    record("Default", "D", [values[0]]),
    integer("KeyVer", 4008),
    arrayRecord("KeyTime", "l", ticks),
    arrayRecord("KeyValueFloat", "f", new Float32Array(values)),
    arrayRecord("KeyAttrFlags", "i", new Int32Array(runs.map(({ stroke }) => stroke.flags))),
    arrayRecord("KeyAttrDataFloat", "f", data),
    arrayRecord("KeyAttrRefCount", "i", new Int32Array(runs.map(({ length }) => length))),
  ];
}
