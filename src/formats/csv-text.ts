// This build of the library uses nothing from Node.
import { stringify } from "csv-stringify/browser/esm/sync";

/** Users' text as a cell that a spreadsheet will not run. */
export function textCell(text: string): string {
  return stringify([[text]], {
    eof: false,
    escape_formulas: true,
    // A spreadsheet may split at these or trim them, and so uncover a formula.
    quoted_match: /[;\s]/,
  });
}
