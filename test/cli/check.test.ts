import { cpSync, symlinkSync } from "node:fs";
import { Command } from "commander";
import { expect, test } from "vitest";
import { define } from "../../src/cli/check-command.ts";
import { checkOptionKeys } from "../../src/motion/check.ts";
import { blocksIn, pages } from "../docs/pages.ts";
import { jump, standing } from "../formats/reports/clips.ts";
import { ROOT } from "../package/helpers.ts";
import { APLOMB, workspace } from "./command.ts";

/** The command in this process, for input that it refuses. */
async function refusal(...args) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  define(command);
  const error = await command.parseAsync(args, { from: "user" }).then(expect.unreachable, (e) => e);
  return error.message;
}

test("the manual's commands run as they stand, and print what it shows", async () => {
  const here = workspace();
  cpSync(`${ROOT}/examples/characters`, here.path("examples/characters"), { recursive: true });
  const page = pages.find(({ file }) => file === "docs/checking.md");
  const aplomb = `npx() { shift; "${process.execPath}" "${APLOMB[0]}" "$@"; echo "exit $?" >&2; }`;
  const lines = blocksIn(page, "sh").map(({ code }) => code);
  const { stdout, stderr } = await here.start("sh", ["-c", [aplomb, ...lines].join("\n")]).ended;
  expect(stderr).toMatch(/^exit 1\n(exit [01]\n)+$/);
  for (const { code } of blocksIn(page, "text")) expect(stdout).toContain(code);
  expect(here.list()).toEqual(["bones.jsonc", "examples", "jump.html", "summary.csv"]);
});

test("--json prints one object and nothing else, and warnings go to standard error", async () => {
  const here = workspace({ "a.bvh": String(standing).replace(/Frames: \d+/, "Frames: 31") });
  const { status, stdout, stderr } = await here.aplomb("check", "a.bvh", "--json", "-o", "A.CSV");
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { flights: [], findings: [] }]);
  expect(stderr).toMatch(/^Warning: a\.bvh.*31.*\n$/);
  expect(String(here.read("A.CSV"))).toMatch(/^animation,frame,time,x,y,z,/);
});

test("a folder gives one table, where a bad file fails alone and sets the exit code", async () => {
  const here = workspace({
    "clips/take10.BVH": standing,
    "clips/take2.bvh": jump,
    "clips/deep/er/\u001b[2J.bvh": "HIERARCHY\nROOT Hips\n{",
    "clips/notes.txt": "no clip",
    "clips/._take2.bvh": "no clip",
  });
  symlinkSync("..", here.path("clips/deep/up"));
  const line = ["check", "clips", "clips/take2.bvh", "-o", "all.json"];
  const { status, stdout, stderr } = await here.aplomb(...line);
  expect(status).toBe(2);
  expect(stdout).toMatch(/ failed .*\n.*take2.bvh +findings .*\n.*take10.BVH +clean .*\n\n3 files/);
  expect(stderr).toMatch(/^clips\/deep\/er\/\\u001b\[2J\.bvh:\d.*\n$/);
  expect(stdout).not.toContain("\u001b");
  const all = JSON.parse(here.read("all.json"));
  expect(all.findings).toMatchObject([{ file: "clips/take2.bvh", kind: "flight" }]);
  expect(all.files).toHaveLength(3);
});

test.each([
  ["--unit furlong", /a\.bvh {2}--unit: must be/],
  ["--height 0", /--height: must be positive/],
  ["--up w", /--up: must be/],
  ["--gravity mooon", /--gravity: .*"moon"/],
  ["--floor-speed -1", /--floor-speed: must be from 0/],
  ["--exempt 5-9,20-10", /--exempt: ends before it starts/],
  ["--no-contact tail:1-2", /--no-contact: .*"tail"/],
  ["--contact 900-901", /--contact: /],
  ["--prop Sword", /--prop .* RightHand=3/],
  ["--prop Hipz=2kg", /--prop bone: .*Did you mean "Hips"/],
  ["--prop Hips=-1", /--prop mass: must be/],
  ["--animation 3", /--animation: there is no animation "3"/],
  ["--bone-map none.json", /none\.json {2}cannot read it/],
  ["--bone-map @map.json -o @map.json", /map\.json {2}/],
  ["-o @a.bvh", /a\.bvh {2}this is an input/],
  ["-o @a.pdf", /a\.pdf {2}the extension chooses the format/],
  ["@a.bvh --sex other", /^--sex: must be "male" or "female"/],
  ["@a.bvh --print-bone-map", /^--print-bone-map: it takes one file/],
])("check %s is refused by name, and writes nothing", async (flags, message) => {
  const here = workspace({ "a.bvh": standing, "map.json": "{}", "old.html": "old" });
  const args = `@a.bvh -o @old.html ${flags}`.replace(/-o @old.html (?=.*--print)/, "").split(" ");
  expect(await refusal(...args.map((arg) => arg.replace(/^@/, here.path("/"))))).toMatch(message);
  expect(here.list()).toEqual(["a.bvh", "map.json", "old.html"]);
  expect(String(here.read("old.html"))).toBe("old");
});

test("a folder with no clip is bad input", async () => {
  expect(await refusal(workspace({ "a.txt": "" }).path(""))).toMatch(/there is no clip here/);
});

test("every option of the library has a flag", () => {
  const command = new Command();
  define(command);
  const flags = command.options.map((option) => option.attributeName().replace(/^prop$/, "props"));
  expect(flags).toEqual(expect.arrayContaining(Object.keys(checkOptionKeys)));
});
