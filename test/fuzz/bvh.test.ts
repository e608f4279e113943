import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open } from "../../src/formats/bvh/codec.ts";
import { InputError } from "../../src/schema/index.ts";
import { ARM, read, takeOf } from "../formats/characters/bvh-text.ts";
import { capped, effort } from "./capped.ts";

const JUMP = readFileSync("examples/characters/floaty-jump.bvh", "utf8");
const SKELETON_AND_THREE_FRAMES = /^[^]*Frame Time(.*\n){4}/.exec(JUMP)[0];

async function expectSoundOrRefused(text) {
  // The codec does all its work before it gives its promise.
  const opening = capped(() => open({ bytes: Buffer.from(text), file: "arm.bvh" }));
  const file = await opening.catch((error) => error);
  if (file instanceof Error) {
    if (!(file instanceof InputError)) throw file;
    expect(file.message).toMatch(/^arm\.bvh(:\d+:\d+ |.*not UTF-8)/);
    expect(file.message.length).toBeLessThan(1000);
    return;
  }
  const {
    takes: [take],
    write,
  } = await read(text);
  const keys = take.clip.nodes.flatMap(({ tracks }) => Object.values(tracks));
  expect(keys.every(({ values }) => values.every(Number.isFinite))).toBe(true);
  const again = await takeOf(await write(take));
  expect(JSON.stringify(again)).toBe(JSON.stringify(take));
}

const scrap = fc.oneof(
  fc.constantFrom("", " ", "\n", "\r", "\0", "{", "}", "-", ",", ";", ".", "#", "//", "e9", "0"),
  fc.constantFrom("JOINT a {", "End Site", "ROOT", "OFFSET", "CHANNELS 0", "MOTION", "Xscale"),
  fc.constantFrom("NaN", "1e12", "-1e-320", "4294967296", "-1", "0.5"),
  fc.string({ unit: "grapheme", maxLength: 2 }),
);
const place = fc.noBias(fc.nat());

const harm = fc.oneof(
  fc.tuple(place, fc.nat(12), scrap).map(([at, cut, put]) => (text) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + put + text.slice(start + cut);
  }),
  fc.tuple(place, scrap).map(([at, put]) => (text) => {
    const words = text.split(/(?<=\s)(?=\S)/);
    return words.with(at % words.length, `${put} `).join("");
  }),
  fc.tuple(place, place, fc.nat(9), fc.nat(9)).map(([from, to, count, cut]) => (text) => {
    const lines = text.split("\n");
    const copied = lines.slice(from % lines.length).slice(0, count);
    return lines.toSpliced(to % lines.length, cut, ...copied).join("\n");
  }),
  place.map((at) => (text) => text.slice(0, at % (text.length + 1))),
);

test("a damaged file gives a sound take or a placed error, and nothing else", async () => {
  const clean = fc.oneof(
    { weight: 9, arbitrary: fc.constant(ARM) },
    { weight: 1, arbitrary: fc.constant(SKELETON_AND_THREE_FRAMES) },
  );
  await fc.assert(
    fc.asyncProperty(clean, fc.array(harm, { minLength: 1, maxLength: 3 }), (text, harms) =>
      expectSoundOrRefused(harms.reduce((all, apply) => apply(all), text)),
    ),
    effort(6, 1500),
  );
});

test("a long run of anything, anywhere, takes no time or memory out of proportion", async () => {
  await fc.assert(
    fc.asyncProperty(place, scrap, (at, put) => {
      const [start, run] = [at % ARM.length, put.repeat(200_000 / (put.length || 1))];
      return expectSoundOrRefused(ARM.slice(0, start) + run + ARM.slice(start));
    }),
    effort(7, 100),
  );
});
