import { readFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnimation } from "../../../src/formats/index.ts";
import { vec3 } from "../../../src/math/index.ts";
import { ARM, chain, pointOf, read, takeOf } from "./bvh-text.ts";

const near = (point) => point.map((value) => expect.closeTo(value, 9));
const inRows = (change) => ARM.replace(/(?<=0\.033333\n)[^]*/, change);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("a take has the file's joints, end sites and frames", async () => {
  const { format, takes, warnings } = await read(ARM);
  expect([format, warnings]).toEqual(["bvh", []]);
  expect(takes).toMatchObject([{ name: "arm", frameCount: 3, bones: [0, 1], tips: [2] }]);
  expect(takes[0].clip.nodes.map(({ name }) => name)).toEqual(["Hips", "Arm", "Arm_end"]);
  expect(pointOf(takes[0], "Arm", 1)).toEqual(near([1.5, 2.25, -1.5]));
});

test.for([
  ["Zrotation Xrotation Yrotation", [90, 90, 0], [0, 0, 1]],
  ["Xrotation Zrotation Yrotation", [90, 90, 0], [-1, 0, 0]],
  ["Zrotation Xrotation Zrotation", [90, 90, 90], [0, -1, 0]],
  ["Zrotation", [90], [-1, 0, 0]],
  ["Xrotation Zposition", [90, 5], [0, 0, 6]],
  ["Yscale", [3], [0, 3, 0]],
])("channels %s turn a child as their order says", async ([channels, row, expected]) => {
  expect(pointOf(await takeOf(chain([channels, ""], [row])), "j1", 0)).toEqual(near(expected));
});

test("position channels replace offsets, unless they hold only the movement", async () => {
  const channels = Array(3).fill("Xposition Yposition Zposition");
  const whole = await read(chain(channels, [[0, 0, 0, 0, 1.5, 0, 0, 1, 0]]));
  const moves = await read(chain(channels, [[0, 0, 0, 0, 0.1, 0, 0, 0, 0]]));
  expect([pointOf(whole.takes[0], "j2", 0), whole.warnings]).toEqual([[0, 2.5, 0], []]);
  expect(pointOf(moves.takes[0], "j2", 0)).toEqual([0, 2.1, 0]);
  expect(moves.warnings).toEqual([expect.stringContaining("added to the offsets")]);
});

test("there may be several roots, and names with spaces", async () => {
  const prop = "ROOT Bip01 Prop 1 {\nOFFSET 0 4 0\nCHANNELS 1 Xposition\n}\nMOTION";
  const take = await takeOf(
    inRows((rows) => rows.replaceAll("\n", " 8\n")).replace("MOTION", prop),
  );
  expect(pointOf(take, "Bip01 Prop 1", 2)).toEqual([8, 4, 0]);
});

test.for([
  ["tabs", ARM.replaceAll(" ", "\t")],
  ["CRLF", ARM.replaceAll("\n", "\r\n")],
  ["CR", ARM.replaceAll("\n", "\r")],
  ["blank lines", `\n\n${ARM.replaceAll("\n", " \n\n")}`],
  ["no last line end", ARM.trimEnd()],
  ["a byte-order mark", `\ufeff${ARM}`],
  ["UTF-16", utf16(ARM)],
  ["big-endian UTF-16", utf16(ARM).swap16()],
  ["lower case", ARM.replace(/\b(?!Hips|Arm)\w+/g, (word) => word.toLowerCase())],
  ["braces on the same line", ARM.replace(/\s+([{}])/g, "$1")],
  ["exponents", ARM.replace(/\d+\.\d+/g, (word) => Number(word).toExponential().toUpperCase())],
  ["decimal commas", ARM.replaceAll(".", ",")],
  ["commas between numbers", inRows((rows) => rows.replaceAll(" ", ","))],
  ["semicolons and decimal commas", inRows((rows) => rows.replace(/ /g, ";").replace(/\./g, ","))],
  ["no-break spaces", ARM.replaceAll(" ", "\u00a0")],
  ["frames over several lines", inRows((rows) => rows.replace(/^(\S+ \S+ \S+) /gm, "$1\n"))],
  ["comments", `# an arm\n${ARM}// the end\n`],
])("a file with %s reads as a clean one", async ([, text]) => {
  const { takes, warnings } = await read(text);
  expect([takes[0], warnings]).toEqual([await takeOf(ARM), []]);
});

test.for([
  [".0083333", 120],
  ["0.033", 30],
  ["0.0417", 24],
  ["0.0333667", 30 / 1.001],
  ["0.008", 125],
  ["0.03", 1 / 0.03],
])("a frame time of %s is %d fps", async ([time, fps]) => {
  expect((await takeOf(ARM.replace("0.033333", time))).clip.fps).toBe(fps);
});

test.for([
  [
    ARM.replace("Frames: 3", "Frames: 9e9"),
    3,
    "17:9  the file states 9000000000 frames and holds 3",
  ],
  [ARM.replace("Frames: 3", "Frames: 1"), 3, "17:9  the file states 1 frames and holds 3"],
  [ARM.slice(0, -9), 2, "21:1  the file is cut short in frame 2"],
  [ARM.slice(0, ARM.indexOf("-3") + 1), 1, "20:1  the file is cut short in frame 1"],
  [ARM.replace("Frames: 3", "Frames: 4").slice(0, -2), 2, "21:1  the file is cut short in frame 2"],
])("whole frames are used, with a warning (%#)", async ([text, frameCount, warning]) => {
  const { takes, warnings } = await read(text);
  expect(takes[0].frameCount).toBe(frameCount);
  expect(warnings).toEqual([expect.stringContaining(`arm.bvh:${warning}`)]);
});

test.for([
  [ARM.replace("40.5", "NaN"), ':21:22  Xrotation of "Arm" in frame 2 must be a finite number'],
  [ARM.replace("40.5", "-1.#IND"), 'not "-1.#IND"'],
  [ARM.replace("40.5", "1e999"), ':21:22  "1e999" is beyond the limit'],
  [ARM.replace("2.25 ", ""), ":20:1  frame 1 has 8 numbers, and the skeleton has 9 channels"],
  [ARM.replace("2.25", "2 25"), ":20:1  frame 1 has 10 numbers"],
  [ARM.replace("0 1.5 0", "0 1.5"), ':9:5  expected a number for Z in the OFFSET of "Arm"'],
  [ARM.replace("CHANNELS 3", "CHANNELS 4"), '"Arm" states 4 channels and names 3'],
  [ARM.replace("3 Xrotation", "3 Wrotation"), ':9:16  expected a channel of "Arm"'],
  [ARM.replace("Yposition", "Xposition"), '"Hips" has Xposition more than once'],
  [ARM.replace("}\nMOTION", "MOTION"), ':15:1  expected JOINT, End Site or the "}" that closes'],
  [ARM.replace("0.033333", "0"), ":18:13  the frame time must be from"],
  [ARM.slice(0, ARM.indexOf("1.5")), "the file ends. Is it cut short?"],
  [ARM.slice(0, ARM.indexOf("MOTION")), ":15:2  there is no animation"],
  [inRows(""), "there is no animation: the file ends before its first frame"],
  [ARM.slice(ARM.indexOf("MOTION")), ":1:1  there is no skeleton"],
  ["<html> Not found", ":1:1  expected HIERARCHY"],
  [Buffer.from(ARM.replace("Arm", "Épaule"), "latin1"), "it is not UTF-8 text"],
  [Buffer.from(ARM, "utf16le"), "it is not UTF-8 text"],
  ["", "the file is empty"],
  [chain(Array(600).fill(""), []), "nested over the limit of 512"],
  [`HIERARCHY ${"ROOT a { OFFSET 0 0 0 }".repeat(5000)}`, "over the limit of 4096 joints"],
  [
    chain(["Xposition"], Array(8001).fill([0])).replace(
      "MOTION",
      `${"ROOT a { OFFSET 0 0 0 }".repeat(3998)} MOTION`,
    ),
    "over the limit of 8000 frames for this many joints",
  ],
])("a fault is refused with its place and cause (%#)", async ([text, message]) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("the content decides the format, and other things are refused", async () => {
  expect((await readAnimation(utf16(ARM), { file: "arm.fbx" })).format).toBe("bvh");
  await expect(readAnimation(Buffer.from("a,b"), { file: "a.csv" })).rejects.toThrow('".bvh"');
  await expect(readAnimation(ARM)).rejects.toThrow("bytes: must be a Uint8Array");
});

test("numbers read as JavaScript reads them", async () => {
  const number = fc.double({ min: -1e6, max: 1e6, noNaN: true });
  const words = fc
    .sample(fc.tuple(number, fc.nat(14)), { seed: 6, numRuns: 2000 })
    .flatMap(([value, digits]) => [String(value), value.toFixed(digits)]);
  const take = await takeOf(
    chain(
      ["Xposition"],
      words.map((word) => [word]),
    ),
  );
  const xs = take.clip.nodes[0].tracks.position.values.filter((_, at) => at % 3 === 0);
  expect([...xs]).toEqual(words.map((word) => Number(word) + 0));
});

test("joints of captured clips are within 1 mm of the reference", async ({ skip }) => {
  const folder = process.env.APLOMB_CLIPS;
  skip(!folder, "APLOMB_CLIPS names no folder of clips");
  const { clips } = JSON.parse(await readFile(join(folder, "reference.json"), "utf8"));
  const captured = Object.entries(clips).filter(([file]) => file.endsWith(".bvh"));
  expect(captured.length).toBeGreaterThan(0);
  for (const [file, { frameCount, metresPerUnit, joints, positions }] of captured) {
    const { takes, warnings } = await read(await readFile(join(folder, file)));
    expect([takes[0].frameCount, warnings]).toEqual([frameCount, []]);
    for (const { frame, ...points } of positions) {
      for (const [joint, point] of Object.entries(points)) {
        const miss = vec3.distance(pointOf(takes[0], joints[joint], frame), point);
        expect(miss * metresPerUnit).toBeLessThan(0.001);
      }
    }
  }
});
