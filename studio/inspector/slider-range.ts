/** What is known of a number before its slider is laid out. */
export interface Quantity {
  /** The schema's limits, which are far wider than is useful. */
  readonly minimum: number;
  readonly maximum: number;
  readonly whole: boolean;
  readonly unit: string;
}

export interface SliderRange {
  readonly min: number;
  readonly max: number;
  readonly log: boolean;
  readonly whole: boolean;
}

/** Longer ones first, since "m/s" is also found in "m/s²". */
const UNITS: [RegExp, string][] = [
  [/^The share|per frame/, ""],
  [/kg\/m³/, "kg/m³"],
  [/kg\/m²/, "kg/m²"],
  [/\bPa\b|pascals/, "Pa"],
  [/N·m²/, "N·m²"],
  [/kg·m²/, "kg·m²"],
  [/N·m/, "N·m"],
  [/N\/m|N per/, ""],
  [/m\/s²/, "m/s²"],
  [/m\/s/, "m/s"],
  [/metres/i, "m"],
  [/kilograms/, "kg"],
  [/newtons/, "N"],
  [/hertz|Swings a second|steps per second/, "Hz"],
  [/seconds/i, "s"],
];

export function unitOf(help: string): string {
  const [meaning] = help.split("Default:");
  return UNITS.find(([pattern]) => pattern.test(meaning))?.[1] ?? "";
}

/** How far an everyday value goes. */
const REACH: Record<string, number> = { "°": 180, m: 5, "m/s": 10, "m/s²": 20, s: 10, N: 1000 };

/** The first of 1, 2, 5, 10, 20... that is not below `value`. */
function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return tidy(decade * ([1, 2, 5].find((factor) => factor * decade >= value) ?? 10), 1);
}

const tidy = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** @param size The magnitude to leave room around: the value's, or its vector's. */
export function rangeFor({ minimum, maximum, whole, unit }: Quantity, size: number): SliderRange {
  const within = (min: number, max: number, log = false): SliderRange => ({
    min: Math.max(min, minimum),
    max: Math.min(max, maximum),
    log,
    whole,
  });
  if (whole) return within(-roundUp(3 * size + 10), roundUp(Math.max(3 * size, 10)));
  if (maximum - minimum <= 2) return within(minimum, maximum);
  // What cannot be zero, such as a mass or a length, is felt by its ratio.
  if (minimum > 0 && unit !== "°") {
    const middle = tidy(size || 1, 1);
    return within(tidy(middle / 10, 1), tidy(middle * 10, 1), true);
  }
  const everyday = REACH[unit] ?? 1;
  const isSmall = size > 0 && size < everyday / 20 && unit === "m";
  const reach = isSmall ? roundUp(10 * size) : size < everyday ? everyday : roundUp(2 * size);
  return within(-reach, reach);
}

/** Where a value is along its slider, from 0 to 1. */
export function shareOf({ min, max, log }: SliderRange, value: number): number {
  const held = Math.min(Math.max(value, min), max);
  return log ? Math.log(held / min) / Math.log(max / min) : (held - min) / (max - min);
}

/** The value there, with no more digits than a hand can choose. */
export function valueAtShare({ min, max, log, whole }: SliderRange, share: number): number {
  const exact = log ? min * (max / min) ** share : min + (max - min) * share;
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
  const rounded = log ? tidy(exact, 3) : tidy(Math.round(exact / step) * step, 12);
  return Math.min(Math.max(rounded, min), max);
}
