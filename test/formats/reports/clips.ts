import { readFileSync } from "node:fs";
import { checkFile, readAnimation } from "../../../src/formats/index.ts";

export const EXAMPLE = "examples/characters/floaty-jump.bvh";
export const jump = readFileSync(new URL(`../../../${EXAMPLE}`, import.meta.url));

export const textOf = async (bytes) => new TextDecoder().decode(await bytes);

/** The example with other lines of motion, which `change` makes from its own. */
export function withFrames(change) {
  const [, head, time, motion] = /^([^]*)Frames:.*\n(.*\n)([^]*)$/.exec(String(jump));
  const lines = change(motion.trim().split("\n"));
  return Buffer.from(`${head}Frames: ${lines.length}\n${time}${lines.join("\n")}\n`);
}

export const standing = withFrames(([first]) => Array(30).fill(first));

/** A glTF that holds the example's jump under each of these names. */
export async function named(...names) {
  const { report } = await checkFile(jump);
  const file = await readAnimation(jump);
  const { metersPerUnit } = report.animations[0];
  const gltf = JSON.parse(
    await textOf(file.write(file.takes[0], { format: "gltf", unit: metersPerUnit })),
  );
  gltf.animations = names.map((name) => ({ ...gltf.animations[0], name }));
  return Buffer.from(JSON.stringify(gltf));
}
