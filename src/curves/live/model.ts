import { columnName, type RichCell, type Sheet } from "../../formats/xlsx/sheet.ts";

/** A rule as formulas. They use only functions that Excel and LibreOffice share. */
export interface LiveModel {
  /** Rows of a label and its values. `inputCell` says where each goes. */
  readonly inputs: readonly (readonly [label: string, ...values: number[]])[];
  /** Conditions under which the inputs make no sense, and what to say then. */
  readonly faults: readonly (readonly [condition: string, message: string])[];
  readonly motions: readonly LiveMotion[];
  readonly workings: readonly Sheet[];
}

export interface LiveMotion {
  readonly name: string;
  readonly duration: string;
  /** A formula for each channel, given the cells that hold the time and the first channel. */
  channels(time: string, first: string): string[];
}

export const INPUT_SHEET = "Inputs";

/** The inputs lie under a heading. */
export const inputCell = (row: number, index = 0): string =>
  `${INPUT_SHEET}!$${columnName(1 + index)}$${2 + row}`;

export const computed = (formula: string, value: number): RichCell => ({
  formula,
  value,
  style: "decimal",
});
