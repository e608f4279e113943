/** The rows of a sheet, which is the format's own limit. */
export const MAX_SHEET_ROWS = 1_048_576;

export type CellStyle = "heading" | "input" | "decimal";

export interface RichCell {
  /** With a formula, its result: what is shown by a program that does not compute. */
  readonly value: string | number;
  /** In Excel's English notation, without the `=`. Never put users' text in one. */
  readonly formula?: string;
  readonly style?: CellStyle;
}

/** Text is always text, whatever it looks like. */
export type Cell = string | number | undefined | RichCell;

/** Columns of one sheet, counted from 0. The cell in `headerRow` over `y` names the series. */
export interface SheetSeries {
  readonly sheet: string;
  readonly headerRow: number;
  readonly rowCount: number;
  readonly x: number;
  readonly y: number;
}

/** A scatter chart with straight lines. Its titles are the program's words, not users'. */
export interface SheetChart {
  readonly title: string;
  readonly xTitle: string;
  readonly yTitle: string;
  readonly series: readonly SheetSeries[];
}

export interface Sheet {
  readonly name: string;
  readonly rows: readonly (readonly Cell[])[];
  /** Of each column that is used, in characters. Charts stand to the right of the last. */
  readonly widths: readonly number[];
  /** How many rows stay in view at the top. */
  readonly frozenRows?: number;
  readonly charts?: readonly SheetChart[];
}

export const headings = (names: readonly string[]): RichCell[] =>
  names.map((value) => ({ value, style: "heading" }));

/** A column's letters: 0 is A, and 26 is AA. */
export function columnName(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

/** A sheet that is a header and rows. */
export function tableSheet(
  name: string,
  header: readonly string[],
  rows: readonly (readonly Cell[])[],
): Sheet {
  const widths = header.map(({ length }) => Math.min(Math.max(13, length + 2), 40));
  return { name, rows: [headings(header), ...rows], widths, frozenRows: 1 };
}

/** XML has no way to write these two. */
export const xmlSafe = (text: string): string => text.replace(/[\ufffe\uffff]/g, "\ufffd");
