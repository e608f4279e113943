import { smoothstep } from "../../math/scalar.ts";
import { InputError, LIMITS, type Path } from "../../schema/index.ts";
import { isList, isWithin } from "../../schema/numbers.ts";
import { Noise } from "../noise.ts";
import type { Grid } from "./grid.ts";
import type { SurfaceFunction, SurfaceSettings } from "./options.ts";
import { presetRelief, type Relief } from "./presets.ts";

/** Writes a surface's vertices for a time that its speed has already scaled. */
export type Shaper = (t: number, positions: Float32Array) => void;

/** A preset's amplitude, as a share of its width. */
const PRESET_AMPLITUDE = 0.15;

export function shaperOf(settings: SurfaceSettings, grid: Grid): Shaper {
  const { preset, height, point, noise, pin, size } = settings;
  const given = (["preset", "height", "point"] as const).filter(
    (key) => settings[key] !== undefined,
  );
  if (given.length !== 1) {
    throw new InputError(
      given.slice(1, 2),
      'a surface needs exactly one of "preset", "height" and "point".',
    );
  }
  if (noise && !preset) {
    throw new InputError(
      ["noise"],
      'only a "preset" uses this. A formula or a function makes its own noise.',
    );
  }
  if (point && pin > 0)
    throw new InputError(["pin"], 'holds a "preset" or a "height", and not a "point".');
  const { amplitude = preset ? PRESET_AMPLITUDE * size[0] : 1 } = settings;
  if (point) return pointShaper(point, grid, [size[0], amplitude, size[1]]);
  const relief = preset
    ? presetRelief(preset, grid, new Noise(noise))
    : heightRelief(height!, grid);
  return sheetShaper(relief, grid, settings, amplitude);
}

/** A sheet lies level, with u along X and v along −Z. A flag stands, with its hoist on the Y axis. */
function sheetShaper(
  relief: Relief,
  grid: Grid,
  { preset, size: [width, depth], pin }: SurfaceSettings,
  amplitude: number,
): Shaper {
  const { heights, shifts } = relief;
  const { columns, count } = grid;
  const isFlag = preset === "flag";
  const gains = new Float64Array(columns).map(
    (_, i) => amplitude * (pin > 0 ? smoothstep(grid.u(i), 0, pin) : 1),
  );
  return (t, positions) => {
    relief.fill(t);
    for (let i = 0; i < count; i++) {
      const gain = gains[i % columns];
      const along = depth * (grid.v(i) - 0.5) + (shifts ? gain * shifts[1][i] : 0);
      positions[3 * i] =
        width * (grid.u(i) - (isFlag ? 0 : 0.5)) + (shifts ? gain * shifts[0][i] : 0);
      positions[3 * i + 1] = isFlag ? along : gain * heights[i];
      positions[3 * i + 2] = isFlag ? gain * heights[i] : -along;
    }
  };
}

function heightRelief(height: SurfaceFunction<number>, grid: Grid): Relief {
  const heights = new Float64Array(grid.count);
  function fill(t: number): void {
    for (let i = 0; i < heights.length; i++) {
      const value = height(grid.u(i), grid.v(i), t);
      if (!isWithin(value, LIMITS.position)) throw faultAt(["height"], grid, i, t, describe(value));
      heights[i] = value;
    }
  }
  return { heights, fill };
}

function pointShaper(
  point: SurfaceFunction<ArrayLike<number>>,
  grid: Grid,
  scale: readonly number[],
): Shaper {
  return (t, positions) => {
    for (let i = 0; i < grid.count; i++) {
      const place = point(grid.u(i), grid.v(i), t);
      if (!isList(place) || place.length !== 3)
        throw faultAt(["point"], grid, i, t, "no list of 3 numbers, [x, y, z]");
      for (let axis = 0; axis < 3; axis++) {
        const value = place[axis];
        if (!isWithin(value, LIMITS.position))
          throw faultAt(["point", axis], grid, i, t, describe(value));
        positions[3 * i + axis] = scale[axis] * value;
      }
    }
  };
}

function describe(value: unknown): string {
  if (typeof value !== "number") return `no number, but a value of the type ${typeof value}`;
  if (Number.isNaN(value)) return "no number (NaN), as 0 / 0 or the root of a negative number does";
  return `${value}, and the limit is ±${LIMITS.position.max.toExponential()}`;
}

function faultAt(path: Path, grid: Grid, vertex: number, t: number, result: string): InputError {
  const [u, v, time] = [grid.u(vertex), grid.v(vertex), t].map((each) => Number(each.toFixed(6)));
  return new InputError(path, `at u = ${u}, v = ${v} and t = ${time}, it gives ${result}.`);
}
