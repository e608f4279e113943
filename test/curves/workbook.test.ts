import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { encodeCurve, ruleCurve } from "../../src/curves/index.ts";
import { topple } from "../../src/rules/index.ts";
import { workspace } from "../cli/command.ts";
import { readWorkbook } from "../formats/xlsx-file.ts";

const DEGREE = Math.PI / 180;

const hasLibreOffice = spawnSync("which", ["soffice"]).status === 0;

/** Left alone, LibreOffice trusts the results that a file caches. */
const ALWAYS_RECOMPUTE = `<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop>
</item></oor:items>`;

/** A workbook with numbers typed into its input cells. */
async function edited(options, typed = {}) {
  const files = unzipSync(await buffer(encodeCurve(ruleCurve(options), { format: "xlsx" })));
  let inputs = strFromU8(files["xl/worksheets/sheet1.xml"]);
  for (const [cell, value] of Object.entries(typed)) {
    inputs = inputs.replace(new RegExp(`(?<=<c r="${cell}"[^>]*><v>)[^<]*`), value);
  }
  return zipSync({ ...files, "xl/worksheets/sheet1.xml": strToU8(inputs) }, { level: 0 });
}

const worst = (rows, errorOf) => Math.max(...rows.map((row) => Math.abs(errorOf(row))));
const verdictOf = ({ sheets }) => sheets.Inputs.rows.at(-1)[0];

function expectTopple({ sheets }, options, fps) {
  const { at, duration, length } = topple(options);
  const frames = sheets.Frames.rows.slice(1);
  expect(worst(frames, ([frame, , angle]) => angle - at(frame / fps).angle / DEGREE)).toBeLessThan(
    1e-4,
  );
  expect(worst(frames, ([, time, , x]) => x - at(time).x)).toBeLessThan(2e-6 * length);
  expect(worst(frames, ([, time, , , y]) => y - at(time).y)).toBeLessThan(2e-6 * length);
  expect(frames.at(-1)[2]).toBeCloseTo(at(duration).angle / DEGREE, 10);
  const [, time, frameCount] = sheets.Inputs.rows.at(-3);
  expect(time).toBeCloseTo(duration, 5);
  expect(frameCount).toBe(Math.ceil(duration * fps));
  const charted = sheets["Chart data"].rows.slice(1);
  expect(charted.at(-1)[0]).toBeCloseTo(duration, 5);
  expect(charted[50][1]).toBeCloseTo(at(duration / 2).angle / DEGREE, 3);
}

test("LibreOffice recomputes workbooks with changed inputs, and finds the library's curves", async ({
  skip,
}) => {
  skip(!hasLibreOffice, "needs LibreOffice's soffice on the PATH");
  const untouched = { type: "topple", length: 0.6, step: 1 / 24, up: "z" };
  const books = {
    "longer.xlsx": await edited({ type: "topple", length: 0.6 }, { B2: 9 }),
    "pushed.xlsx": await edited({ type: "topple" }, { B3: 10, B4: -80, B5: 120, B6: 1.62, B7: 30 }),
    "upright.xlsx": await edited({ type: "topple" }, { B3: 0 }),
    "untouched.xlsx": await edited(untouched),
    "fall.xlsx": await edited({ type: "fall" }, { B2: 45, B3: 10, B4: 10 }),
  };
  const here = workspace(books);
  mkdirSync(here.path("profile/user"), { recursive: true });
  writeFileSync(here.path("profile/user/registrymodifications.xcu"), ALWAYS_RECOMPUTE);
  const { status, stderr } = await here.start("soffice", [
    `-env:UserInstallation=${pathToFileURL(here.path("profile"))}`,
    ...["--headless", "--convert-to", "xlsx", "--outdir", "recomputed", ...Object.keys(books)],
  ]).ended;
  expect(status, stderr).toBe(0);
  const recomputed = (name) => readWorkbook(here.read(`recomputed/${name}.xlsx`));

  const longer = recomputed("longer");
  expectTopple(longer, { length: 9 }, 24);
  const [{ x, y }] = longer.charts[0].series;
  const { at, duration } = topple({ length: 9 });
  expect(x.at(-1)).toBeCloseTo(duration, 5);
  expect(y[50]).toBeCloseTo(at(duration / 2).angle / DEGREE, 3);
  expect(verdictOf(longer)).toBe("The inputs are fine.");
  const push = {
    startAngle: 10 * DEGREE,
    startAngularVelocity: -80 * DEGREE,
    endAngle: 120 * DEGREE,
  };
  expectTopple(recomputed("pushed"), { length: 1, gravity: 1.62, ...push }, 30);
  expect(verdictOf(recomputed("upright"))).toMatch(/never falls/);

  const fallen = recomputed("fall").sheets;
  expect(fallen.Inputs.rows.at(-3)).toEqual(["fall", 3, 30]);
  expect([0, 10, 20, 30, 40].map((frame) => fallen.Frames.rows[frame + 1][2])).toEqual([
    45, 40, 25, 0, 0,
  ]);

  // What the file caches is what its formulas give, the rectangle rule's included.
  const { sheets } = recomputed("untouched");
  for (const [name, { rows }] of Object.entries(readWorkbook(books["untouched.xlsx"]).sheets)) {
    const [cached, fresh] = [rows.flat(), sheets[name].rows.flat()];
    expect(fresh).toHaveLength(cached.length);
    const differs = (cell, at) => cell !== fresh[at] && !(Math.abs(cell - fresh[at]) < 1e-4);
    expect(cached.filter(differs), name).toEqual([]);
  }
}, 120_000);

test("a workbook's cells hold the curve before anything is recomputed", async () => {
  const book = readWorkbook(await edited({ type: "topple", length: 0.6, gravity: 9.8 }));
  expectTopple(book, { length: 0.6, gravity: 9.8 }, 24);
  expect(book.sheets.Inputs.rows[1]).toEqual(["Length (m)", 0.6]);
});
