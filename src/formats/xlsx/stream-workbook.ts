import type { ZipDeflate } from "fflate";
import { columnName, type Sheet, xmlSafe } from "./sheet.ts";
import { encodeWorkbook, PART_TIME } from "./workbook.ts";

type PlainRow = readonly (string | number)[];

const FIRST_SHEET = "xl/worksheets/sheet1.xml";
const END_OF_ROWS = "</sheetData>";

/** Characters that are compressed at a time. */
const BATCH = 1 << 18;

/** XML has no control characters, so the format spells them `_x0007_`, and guards that spelling. */
const ESCAPED = /[&<>\p{Cc}]|_(?=x[\da-fA-F]{4}_)/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/**
 * A workbook whose first sheet goes on with `rows`, which are compressed as they come. The library
 * makes all the rest: it holds every cell until the end, which for a full sheet is 3 GB.
 *
 * @param finish Gives all the sheets when the rows have ended: `first` again, then any others.
 */
export async function* streamWorkbook(
  first: Sheet,
  rows: AsyncIterable<readonly PlainRow[]>,
  finish: () => readonly Sheet[],
): AsyncGenerator<Uint8Array> {
  const { strFromU8, strToU8, unzipSync, Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  function add(name: string): ZipDeflate {
    const part = new ZipDeflate(name, { level: 1 });
    part.mtime = PART_TIME;
    zip.add(part);
    return part;
  }

  const opening = strFromU8(unzipSync(await encodeWorkbook([first]))[FIRST_SHEET]);
  const sheet = add(FIRST_SHEET);
  const columns = first.widths.map((_, column) => columnName(column));
  // The size of a sheet is optional, and not known yet.
  let xml = opening.slice(0, opening.indexOf(END_OF_ROWS)).replace(/<dimension [^>]*>/, "");
  let count = first.rows.length;
  for await (const some of rows) {
    for (const row of some) xml += rowXml(row, ++count, columns);
    if (xml.length < BATCH) continue;
    sheet.push(strToU8(xml));
    xml = "";
    yield* ready.splice(0);
  }

  const { [FIRST_SHEET]: finished, ...others } = unzipSync(await encodeWorkbook(finish()));
  const closing = strFromU8(finished);
  sheet.push(strToU8(xml + closing.slice(closing.indexOf(END_OF_ROWS))), true);
  for (const [name, bytes] of Object.entries(others)) add(name).push(bytes, true);
  zip.end();
  yield* ready;
}

function rowXml(row: PlainRow, number: number, columns: readonly string[]): string {
  const cells = row.map((value, column) =>
    typeof value === "number"
      ? `<c r="${columns[column]}${number}"><v>${value}</v></c>`
      : `<c r="${columns[column]}${number}" t="inlineStr"><is><t xml:space="preserve">${escape(value)}</t></is></c>`,
  );
  return `<row r="${number}">${cells.join("")}</row>`;
}

function escape(text: string): string {
  const spell = (sign: string): string =>
    `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return xmlSafe(text).replace(ESCAPED, (sign) => ENTITIES[sign] ?? spell(sign));
}
