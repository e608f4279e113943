// The numbers that only the kernel holds for a body, as one list for each field.
import { InputError, LIMITS, type Range } from "../../schema/index.ts";
import { BodyLayout } from "../generated/layout.ts";

/** Motion may take a body past what a definition can say. */
export const REACHABLE: Range = { min: -1e12, max: 1e12 };
export const LOAD: Range = { min: -1e24, max: 1e24 };

const COLUMNS = {
  position: [BodyLayout.pose.position, 3, REACHABLE],
  rotation: [BodyLayout.pose.rotation, 4, { min: -2, max: 2 }],
  velocity: [BodyLayout.velocity, 3, REACHABLE],
  angularVelocity: [BodyLayout.angularVelocity, 3, REACHABLE],
  force: [BodyLayout.force, 3, LOAD],
  torque: [BodyLayout.torque, 3, LOAD],
  friction: [BodyLayout.friction, 1, LIMITS.friction],
  restitution: [BodyLayout.restitution, 1, LIMITS.restitution],
  linearDamping: [BodyLayout.linearDamping, 1, LIMITS.damping],
  angularDamping: [BodyLayout.angularDamping, 1, LIMITS.damping],
  rollingResistance: [BodyLayout.rollingResistance, 1, LIMITS.rollingResistance],
  surfaceVelocity: [BodyLayout.surfaceVelocity, 3, LIMITS.velocity],
  gravityScale: [BodyLayout.gravityScale, 1, LIMITS.gravityScale],
  freeAxes: [BodyLayout.freeAxes, 3, { min: 0, max: 1, whole: true }],
  freeTurns: [BodyLayout.freeTurns, 3, { min: 0, max: 1, whole: true }],
} satisfies Record<string, [field: number, width: number, range: Range]>;

export type Column = keyof typeof COLUMNS;
export type BodyTable = Record<Column, Float32Array>;
export const COLUMN_NAMES = Object.keys(COLUMNS) as Column[];

/** `records` are all the bodies' records, one after another. */
export function tabulate(records: Float32Array): BodyTable {
  const count = records.length / BodyLayout.words;
  const columns = COLUMN_NAMES.map((name) => {
    const [field, width] = COLUMNS[name];
    const column = new Float32Array(count * width);
    for (let index = 0, at = 0; index < count; index++) {
      for (let i = 0; i < width; i++) column[at++] = records[index * BodyLayout.words + field + i];
    }
    return [name, column];
  });
  return Object.fromEntries(columns) as BodyTable;
}

export function cellOf(table: BodyTable, name: Column, index: number): Float32Array {
  const width = COLUMNS[name][1];
  return table[name].subarray(index * width, (index + 1) * width);
}

/** Writes one body's row into the record that starts at `at`. */
export function writeRow(table: BodyTable, index: number, floats: Float32Array, at: number): void {
  for (const name of COLUMN_NAMES) floats.set(cellOf(table, name, index), at + COLUMNS[name][0]);
}

/** `bodies` has a gap for each row that is not in use. */
export function checkTable(table: BodyTable, bodies: readonly unknown[]): void {
  for (const name of COLUMN_NAMES) {
    const [, width, range] = COLUMNS[name];
    const { min, max, whole }: Range = range;
    const column = table[name];
    if (column.length !== bodies.length * width) {
      throw new InputError(["table", name], `must have ${width} numbers for each body.`);
    }
    for (let i = 0; i < column.length; i++) {
      const value = column[i];
      if (value >= min && value <= max && (!whole || Number.isInteger(value))) continue;
      throw new InputError(["bodies", Math.floor(i / width), name], `${value} is out of range.`);
    }
  }
  bodies.forEach((body, index) => {
    const size = cellOf(table, "rotation", index).reduce((sum, part) => sum + part * part, 0);
    if (!body || Math.abs(size - 1) < 1e-3) return;
    throw new InputError(["bodies", index, "rotation"], "is no unit quaternion.");
  });
}
