import { InputError } from "../../schema/input-error.ts";
import { BVH_LIMITS, type BvhDocument, channelName, type Joint } from "./document.ts";

/** Rows are turned into bytes this many numbers at a time: a long take is too much for one string. */
const NUMBERS_A_BLOCK = 1 << 16;

/** Every number is written with the digits that read back as the same number. */
export function encodeBvh({ joints, frameCount, frameTime, values }: BvhDocument): Uint8Array {
  const encoder = new TextEncoder();
  const head = ["HIERARCHY", ...hierarchyLines(joints), "MOTION", `Frames: ${frameCount}`];
  const blocks = [encoder.encode(`${head.join("\n")}\nFrame Time: ${decimal(frameTime)}\n`)];
  const width = values.length / frameCount;
  for (let start = 0; start < values.length; start += NUMBERS_A_BLOCK) {
    let text = "";
    for (let at = start; at < Math.min(start + NUMBERS_A_BLOCK, values.length); at++) {
      text += decimal(values[at]) + ((at + 1) % width === 0 ? "\n" : " ");
    }
    blocks.push(encoder.encode(text));
  }
  const bytes = new Uint8Array(blocks.reduce((sum, { length }) => sum + length, 0));
  blocks.reduce((at, block) => (bytes.set(block, at), at + block.length), 0);
  return bytes;
}

function hierarchyLines(joints: readonly Joint[]): string[] {
  const lines: string[] = [];
  const open: number[] = [];
  const add = (line: string): number => lines.push("\t".repeat(open.length) + line);
  const closeDownTo = (parent?: number): void => {
    while (open.at(-1) !== parent) {
      open.pop();
      add("}");
    }
  };
  joints.forEach(({ name, parent, offset, channels, isEndSite }, joint) => {
    closeDownTo(parent);
    add(isEndSite ? "End Site" : `${parent === undefined ? "ROOT" : "JOINT"} ${name}`);
    add("{");
    open.push(joint);
    add(`OFFSET ${offset.map(decimal).join(" ")}`);
    if (isEndSite && channels.length === 0) return;
    add(["CHANNELS", channels.length, ...channels.map(channelName)].join(" "));
  });
  closeDownTo();
  return lines;
}

/** With no exponent, which some programs cannot read. */
function decimal(value: number): string {
  if (!Number.isFinite(value)) throw new InputError(["take"], `holds ${value} in a pose.`);
  if (Math.abs(value) > BVH_LIMITS.magnitude) {
    const limit = BVH_LIMITS.magnitude.toExponential();
    const reason = `holds ${value.toExponential(2)}, which is beyond a BVH's limit of ±${limit}.`;
    throw new InputError(
      ["take"],
      `${reason} Look for an offset or a position that is far too large.`,
    );
  }
  if (value === 0 || Math.abs(value) >= 1e-6) return String(value);
  const [digits, exponent] = Math.abs(value).toExponential().split("e");
  return `${value < 0 ? "-" : ""}0.${"0".repeat(-Number(exponent) - 1)}${digits.replace(".", "")}`;
}
