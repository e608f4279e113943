import { expect, test } from "vitest";
import { ROOT, run } from "../package/helpers.ts";

test("two peers on a link that delays and reorders end with one hash, and so does a replay", async () => {
  const output = await run(ROOT, process.execPath, "examples/two-peers.js");
  const hashes = output.match(/(?<=hash )\w{16}(?= at step 300)/g);
  expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]]);
  const repeated = output.match(/\d+(?= steps taken again)/g).map(Number);
  expect(Math.min(...repeated)).toBeGreaterThan(50);
});
