import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replaceSequence, Sequence } from "../../src/disk/replace-sequence.ts";

function open(pattern) {
  const folder = mkdtempSync(join(tmpdir(), "aplomb-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const sequence = new Sequence(join(folder, pattern));
  async function* files(texts) {
    for (const text of texts) {
      if (text instanceof Error) throw text;
      yield Buffer.from(text);
    }
  }
  return {
    sequence,
    write: (texts, mayHang) =>
      replaceSequence(sequence, files(texts), { count: texts.length, mayHang }),
    read: () => readdirSync(folder).map((name) => `${name} ${readFileSync(join(folder, name))}`),
  };
}

test.each([
  ["shot.ply", "shot_0012.ply"],
  ["take#2.###.PLY", "take#2.012.PLY"],
  ["#.ply", "12.ply"],
])("frame 12 of %s is %s", (pattern, name) => {
  expect(new Sequence(pattern).pathOf(12)).toBe(name);
});

test.each([false, true])(
  "only a whole sequence replaces an older one (spooled: %s)",
  async (mayHang) => {
    const { sequence, write, read } = open("s#.ply");
    await write(["a", "bb", "c"], mayHang);
    await expect(write(["x", new Error("broke")], mayHang)).rejects.toThrow("broke");
    expect(read()).toEqual(["s0.ply a", "s1.ply bb", "s2.ply c"]);
    await write(["y"], mayHang);
    expect(read()).toEqual(["s0.ply y", "s1.ply bb", "s2.ply c"]);
    expect(sequence.existing()).toEqual([0, 1, 2]);
  },
);

test("a frame that cannot be written is found before any is made", async () => {
  const { sequence, write } = open("s#.ply");
  mkdirSync(sequence.pathOf(1));
  await expect(write([new Error("made"), "b"])).rejects.toThrow(/s1\.ply.*it is a folder/);
});
