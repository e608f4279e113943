import type * as Xlsx from "wasm-xlsxwriter";
import {
  type Cell,
  type CellStyle,
  columnName,
  type RichCell,
  type Sheet,
  type SheetChart,
  xmlSafe,
} from "./sheet.ts";

type Library = typeof Xlsx & { readonly default?: unknown };
type Formats = Record<CellStyle | "plain", Xlsx.Format>;

/** Of every part of the zip. It has no zone, since a zip holds local time. */
export const PART_TIME = "2000-01-01T12:00";

const CHART = { width: 640, height: 380, rows: 20, lineWidth: 1.75 };

/** Sheets and their native charts as an .xlsx file. */
export async function encodeWorkbook(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const xlsx: Library = await import("wasm-xlsxwriter");
  // The library's build for browsers fetches its WebAssembly when asked. Node's has it already.
  if (typeof xlsx.default === "function") await xlsx.default();
  const formats = formatsOf(xlsx);
  const workbook = new xlsx.Workbook();
  for (const { name, rows, widths, frozenRows = 0, charts = [] } of sheets) {
    const sheet = workbook.addWorksheet();
    sheet.setName(name).setFreezePanes(frozenRows, 0).free();
    widths.forEach((width, column) => sheet.setColumnWidth(column, width).free());
    rows.forEach((given, row) => {
      const cells = given.map(plainOrRich);
      // One call for all that is plain, since each call to the library costs more than its cells.
      sheet
        .writeRow(
          row,
          0,
          cells.map((cell) => (typeof cell === "object" ? undefined : cell)),
        )
        .free();
      cells.forEach((cell, column) => {
        if (typeof cell === "object") writeCell(xlsx, formats, sheet, [row, column], cell).free();
      });
    });
    charts.forEach((chart, index) =>
      sheet.insertChart(1 + index * CHART.rows, widths.length + 1, nativeChart(xlsx, chart)),
    );
  }
  return undated(workbook.saveToBufferSync());
}

/** The library writes the time into a workbook, which would make the same sheets another file each time. */
async function undated(workbook: Uint8Array): Promise<Uint8Array> {
  const { strFromU8, strToU8, unzipSync, zipSync } = await import("fflate");
  const parts = unzipSync(workbook);
  const facts = strFromU8(parts["docProps/core.xml"]);
  parts["docProps/core.xml"] = strToU8(facts.replace(/<dcterms:(\w+) .*?<\/dcterms:\1>/g, ""));
  return zipSync(parts, { mtime: PART_TIME });
}

function formatsOf({ Color, Format, FormatAlign, FormatBorder }: Library): Formats {
  return {
    plain: new Format(),
    heading: new Format().setBold().setAlign(FormatAlign.Center).setBorderBottom(FormatBorder.Thin),
    input: new Format().setBackgroundColor(Color.rgb(0xfff2cc)).setBorder(FormatBorder.Thin),
    decimal: new Format().setNumFormat("0.0000"),
  };
}

/** Text that only `writeCell` can keep as it is. */
const AWKWARD = /^<r>|[\ufffe\uffff]/;

function plainOrRich(cell: Cell): Cell {
  return typeof cell === "string" && AWKWARD.test(cell) ? { value: cell } : cell;
}

/** Gives the library's new handle on the sheet, which holds memory until it is freed. */
function writeCell(
  xlsx: Library,
  formats: Formats,
  sheet: Xlsx.Worksheet,
  [row, column]: readonly [number, number],
  { value, formula, style }: RichCell,
): Xlsx.Worksheet {
  const format = formats[style ?? "plain"];
  if (formula !== undefined) {
    const computed = new xlsx.Formula(formula).setResult(String(value));
    return sheet.writeFormulaWithFormat(row, column, computed, format);
  }
  if (typeof value === "number") return sheet.writeNumberWithFormat(row, column, value, format);
  const text = xmlSafe(value);
  if (!/^<r>.*<\/r>$/s.test(text)) return sheet.writeStringWithFormat(row, column, text, format);
  // The library would copy such text into the file as markup. In two runs, it is escaped.
  const runs = new xlsx.RichString().append(format, "<").append(format, text.slice(1));
  return sheet.writeRichStringWithFormat(row, column, runs, format);
}

function nativeChart(xlsx: Library, { title, xTitle, yTitle, series }: SheetChart): Xlsx.Chart {
  const chart = new xlsx.Chart(xlsx.ChartType.ScatterStraight);
  chart.setWidth(CHART.width).setHeight(CHART.height);
  chart.title().setName(title).setFont(new xlsx.ChartFont().setSize(13));
  chart.xAxis().setName(xTitle).setNumFormat("0.0##");
  chart.yAxis().setName(yTitle).setNumFormat("0.0##");
  chart.legend().setPosition(xlsx.ChartLegendPosition.Bottom);
  const line = new xlsx.ChartFormat().setLine(new xlsx.ChartLine().setWidth(CHART.lineWidth));
  for (const { sheet, headerRow, rowCount, x, y } of series) {
    const cells = (column: number): Xlsx.ChartRange =>
      xlsx.ChartRange.newFromRange(sheet, headerRow + 1, column, headerRow + rowCount, column);
    // Named by a cell, because the library reads a name such as `=1+1` as a reference.
    const name = `='${sheet}'!$${columnName(y)}$${headerRow + 1}`;
    chart.pushSeries(
      new xlsx.ChartSeries()
        .setName(name)
        .setCategories(cells(x))
        .setValues(cells(y))
        .setFormat(line),
    );
  }
  return chart;
}
