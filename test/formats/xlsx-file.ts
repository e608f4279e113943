import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";

/** Every element of an XML text, in order. It throws if the text is not well formed. */
function elementsOf(bytes) {
  const parser = new SaxesParser();
  const elements = [];
  const open = [];
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name, attributes, text: "", children: [] };
    open.at(-1)?.children.push(element);
    elements.push(element);
    open.push(element);
  });
  parser.on("text", (text) => open.forEach((element) => (element.text += text)));
  parser.on("closetag", () => open.pop());
  parser.write(bytes ? strFromU8(bytes) : "<none/>").close();
  return elements;
}

const named = (elements, wanted) => elements.filter(({ name }) => name === wanted);

function descendants(element) {
  return element.children.flatMap((child) => [child, ...descendants(child)]);
}

function readSheet(bytes, strings) {
  const sheet = { rows: [], formulas: {} };
  for (const { attributes, children } of named(elementsOf(bytes), "c")) {
    const [, letters, row] = /([A-Z]+)(\d+)/.exec(attributes.r);
    const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    const [[formula], value] = [named(children, "f"), children.find(({ name }) => name !== "f")];
    if (formula) sheet.formulas[attributes.r] = formula.text;
    if (!value) continue;
    const read = { s: (text) => strings[text], n: Number }[attributes.t ?? "n"] ?? String;
    (sheet.rows[row - 1] ??= [])[column - 1] = read(value.text);
  }
  return sheet;
}

/** A chart's series, as the file caches them. */
function readChart(bytes) {
  const elements = elementsOf(bytes);
  const series = named(elements, "c:ser").map(({ children }) => {
    const cached = (part) => named(descendants(named(children, part)[0]), "c:v").map((v) => v.text);
    return {
      name: cached("c:tx")[0],
      x: cached("c:xVal").map(Number),
      y: cached("c:yVal").map(Number),
    };
  });
  return { title: named(elements, "a:t")[0].text, series };
}

export function readWorkbook(bytes) {
  const files = unzipSync(bytes);
  const strings = named(elementsOf(files["xl/sharedStrings.xml"]), "si").map(({ text }) => text);
  const sheets = named(elementsOf(files["xl/workbook.xml"]), "sheet").map(
    ({ attributes }, index) => [
      attributes.name,
      readSheet(files[`xl/worksheets/sheet${index + 1}.xml`], strings),
    ],
  );
  const charts = Object.keys(files).filter((name) => /^xl\/charts\/chart\d+\.xml$/.test(name));
  return {
    sheets: Object.fromEntries(sheets),
    charts: charts.map((name) => readChart(files[name])),
  };
}
