import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { checkFile } from "../../../src/formats/index.ts";
import { fileReportOf } from "../../../src/formats/reports/file-report.ts";
import { reportPage } from "../../../src/formats/reports/html/report-page.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { inspect } from "../../../src/motion/check.ts";
import { isInstalled } from "../../determinism/browser.ts";
import { emptyFolder, run } from "../../package/helpers.ts";
import { jump, textOf, withFrames } from "./clips.ts";

const { analysis, report } = await inspect((await readAnimation(jump)).takes[0]);
const [floaty] = report.findings;

function pageWith(findings, changes = {}) {
  const takes = [
    { index: 0, analysis: { ...analysis, ...changes }, report: { ...report, findings } },
  ];
  return reportPage(fileReportOf("jump.bvh", takes, []), takes);
}

test("the page asks for nothing from outside, and pictures the finding", () => {
  const html = pageWith([floaty]);
  expect(html.replaceAll('xmlns="http://www.w3.org/2000/svg"', "")).not.toMatch(
    /https?:|src=|url\(/,
  );
  expect(html).toContain("default-src 'none'");
  for (const part of ['class="poses"', 'class="ranges"', "True arc, 9.81 m/s²", "--unit"]) {
    expect(html).toContain(part);
  }
});

test("every kind of finding is drawn, on one frame and across a loop's seam too", () => {
  const last = report.frameCount - 1;
  const kinds = [
    ...[{ fault: "steering" }, { kind: "spin" }, { kind: "balance" }, { kind: "topple" }],
    ...["slide", "penetration"].map((kind) => ({ kind, part: "left foot" })),
  ];
  const spans = [{}, { startFrame: 2, endFrame: 2 }, { startFrame: last - 4, endFrame: last + 5 }];
  const findings = kinds.flatMap((kind) =>
    spans.map((span) => ({ ...floaty, fault: undefined, ...kind, ...span })),
  );
  const html = pageWith(findings, { loop: { period: last, shift: [0, 0, 1] } });
  expect(html.match(/class="poses"/g)).toHaveLength(findings.length);
  expect(html).not.toMatch(/NaN|Infinity|undefined/);
});

test("a long take's page pictures 24 findings, lists the rest and stays under 2 MB", async () => {
  const long = withFrames((lines) => {
    const thereAndBack = [...lines, ...lines.toReversed()];
    return Array(15).fill(thereAndBack).flat();
  });
  const checked = await checkFile(long);
  const html = await textOf(checked.encode("html"));
  expect(checked.report.findings).toHaveLength(30);
  expect(html.match(/class="poses"/g)).toHaveLength(24);
  expect(html.match(/data-from="/g)).toHaveLength(30);
  expect(html.length).toBeLessThan(2e6);
});

test("the player draws in Chromium, and opens on the finding", async ({ skip }) => {
  skip(!isInstalled("chromium"), "it needs chromium on the PATH");
  const folder = emptyFolder();
  const file = join(folder, "report.html");
  writeFileSync(file, pageWith([floaty]));
  const flags = [
    ...["--headless", "--disable-gpu", "--no-sandbox", "--disable-background-networking"],
    ...["--host-resolver-rules=MAP * ~NOTFOUND", `--user-data-dir=${folder}`, "--dump-dom"],
  ];
  const dom = await run(folder, "chromium", ...flags, pathToFileURL(file).href);
  // The script writes this last, so all before it has run.
  expect(dom).toContain(`<output>frame ${Math.floor((floaty.startFrame + floaty.endFrame) / 2)},`);
});
