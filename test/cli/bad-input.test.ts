import { linkSync, mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { ball, sceneText, workspace } from "./command.ts";

async function expectRefusal(scene, args, message) {
  const here = workspace({ "scene.json": scene, "out.glb": "old" });
  mkdirSync(here.path("folder.glb"));
  linkSync(here.path("scene.json"), here.path("twin.gltf"));
  const before = here.list();
  const { status, stdout, stderr } = await here.aplomb(...args);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout]).toEqual([2, ""]);
  expect(here.list()).toEqual(before);
  expect(here.read("out.glb").toString()).toBe("old");
  expect(here.read("twin.gltf")).toEqual(Buffer.from(scene));
}

test.each([
  ["", /^Usage: aplomb/],
  ["bak scene.json", /unknown command 'bak'.*Did you mean bake/s],
  ["bake -o out.glb", /missing required argument 'scenes'/],
  ["bake scene.json", /required option '-o/],
  ["bake scene.json extra.json -o out.glb", /^out\.glb {2}many files go to a folder/],
  ["bake scene.json -o out.glb --fsp 24", /unknown option '--fsp'.*--fps/s],
  ["bake scene.json -o out.glb --fps 29,97", /'29,97' is invalid\. It must be a number/],
  ["bake scene.json -o out.glb --fps 0", /^scene\.json {2}--fps: must be positive/],
  ["bake scene.json -o out.glb --fps Infinity", /--fps: must be a finite number/],
  ["bake scene.json -o out.glb --fps 1e9", /--fps: must be from/],
  ["bake scene.json -o out.glb --tolerance -1", /--tolerance: must be positive/],
  ["bake scene.json -o out.glb --duration 80000", /--duration: .* 4,800,001 frames/],
  ["bake missing.json -o out.glb", /^missing\.json {2}cannot read it: no such file/],
  ["bake folder.glb -o out", /^folder\.glb {2}there is no scene here/],
  ["bake twin.gltf -o out.glb", /^twin\.gltf {2}this is no scene/],
  ["bake . -o scene.json", /^scene\.json {2}many files go to a folder, and this is a file/],
  ["bake . -o out --format obj", /^--format: must be /],
  ["bake . -o out --fps 0", /^--fps: must be positive/],
  ["bake . -o out --workers 0", /^--workers: must be /],
  ["bake scene.json -o out.glb --format csv", /--format is for a batch/],
  ["bake code.js -o out --queue redis://", /^code\.js {2}a queue carries data, never code/],
  ["bake scene.json -o nowhere/out.glb", /^nowhere.out\.glb {2}.*no folder "nowhere"/],
  ["bake scene.json -o folder.glb", /^folder\.glb {2}cannot write it: it is a folder/],
  ["bake scene.json -o out.obj", /^out\.obj {2}.*\.glb, \.gltf, \.fbx, \.csv/],
  ["bake scene.json -o ./scene.json", /this is the scene itself/],
  ["bake scene.json -o twin.gltf", /^twin\.gltf {2}this is the scene itself/],
])("aplomb %s is refused, and changes nothing", (line, message) =>
  expectRefusal(sceneText(), line.split(" ").filter(Boolean), message),
);

const withBall = (changes) => sceneText({ bodies: [{ ...ball, ...changes }] });

test.each([
  [
    "a typo in a key",
    withBall({ frction: 1 }),
    /^scene\.json:\d+:\d+ {2}bodies\[0\]\.frction: .*Did you mean "friction"\?\n$/,
  ],
  [
    "a negative size",
    withBall({ shape: { type: "sphere", radius: -1 } }),
    /^scene\.json:8:\d+ {2}bodies\[0\]\.shape\.radius: must be positive/,
  ],
  ["a zero quaternion", withBall({ rotation: [0, 0, 0, 0] }), /bodies\[0\]\.rotation: /],
  ["NaN", '{ "duration": NaN }', /^scene\.json:1:15 /],
  ["its end cut off", sceneText().slice(0, 60), /^scene\.json:\d+:\d+ /],
  ["nothing in it", "", /^scene\.json/],
  ["bytes that are not text", Buffer.from([0x7b, 0xe4, 0xff]), /^scene\.json {2}.*not UTF-8/],
  ["an absurd duration", sceneText({ duration: 1e12 }), /^scene\.json:2:\d+ {2}duration: /],
  [
    "a duration that would fill the disk",
    sceneText({ duration: 80_000 }),
    /^scene\.json:2:\d+ {2}duration: .* the limit is 4,000,000/,
  ],
])("a scene with %s is refused, and changes nothing", (_, scene, message) =>
  expectRefusal(scene, ["bake", "scene.json", "-o", "out.glb"], message),
);
