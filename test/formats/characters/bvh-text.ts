import { sampleWorldPoint } from "../../../src/clip/sample.ts";
import { readAnimation } from "../../../src/formats/index.ts";

export const ARM = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Arm
  {
    OFFSET 0 1.5 0
    CHANNELS 3 Xrotation Zrotation Yrotation
    End Site
    {
      OFFSET 0.25 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.033333
0 0 0 0 0 0 0 0 0
1.5 2.25 -3 90 90 0 0 0 0
0.125 0.1 7 10 20 30 40.5 50 60
`;

export const read = (text) =>
  readAnimation(typeof text === "string" ? new TextEncoder().encode(text) : text, {
    file: "arm.bvh",
  });

export const takeOf = async (text) => (await read(text)).takes[0];

export function pointOf({ clip }, name, frame) {
  const node = clip.nodes.find((node) => node.name === name);
  return sampleWorldPoint(clip, node, frame / clip.fps);
}

/** A chain of joints a unit long, each with the given channels. */
export function chain(channelLists, rows) {
  const joints = channelLists.map((channels, index) => {
    const count = channels.split(" ").filter(Boolean).length;
    const head = index === 0 ? "ROOT j0 { OFFSET 0 0 0" : `JOINT j${index} { OFFSET 0 1 0`;
    return `${head} CHANNELS ${count} ${channels}\n`;
  });
  const motion = `MOTION\nFrames: ${rows.length}\nFrame Time: 0.04\n`;
  const close = `End Site { OFFSET 0 1 0 }${" }".repeat(joints.length)}\n`;
  return `HIERARCHY\n${joints.join("")}${close}${motion}${rows.map((row) => `${row.join(" ")}\n`).join("")}`;
}

export const rowsOf = (bytes) =>
  new TextDecoder()
    .decode(bytes)
    .split(/Frame Time:.*\s+/)[1]
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
