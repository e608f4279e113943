import type { Surface } from "../geometry/surface.ts";
import { toSrgb } from "./srgb.ts";

const LINES_A_CHUNK = 4096;

/** Nine digits are enough to give back any 32-bit float. */
function triple(list: Float32Array, at: number): string {
  return [0, 1, 2].map((k) => Number(list[at + k].toPrecision(9))).join(" ");
}

function* linesOf(
  { positions, normals, colors, indices }: Surface,
  name: string,
): Generator<string> {
  // A space would end the name, a "#" begin a comment and a "\" join the next line.
  yield `o ${name.replace(/[\s#\\]/g, "_")}`;
  for (let at = 0; at < positions.length; at += 3) {
    const color = colors && [0, 1, 2].map((k) => ` ${toSrgb(colors[at + k]).toFixed(4)}`).join("");
    yield `v ${triple(positions, at)}${color ?? ""}`;
  }
  for (let at = 0; normals && at < normals.length; at += 3) yield `vn ${triple(normals, at)}`;
  if (normals) yield "s 1";
  const corner = (at: number): string =>
    `${indices[at] + 1}${normals ? `//${indices[at] + 1}` : ""}`;
  for (let at = 0; at < indices.length; at += 3) {
    yield `f ${corner(at)} ${corner(at + 1)} ${corner(at + 2)}`;
  }
}

/** A Wavefront OBJ file. A vertex's colour follows its position, in sRGB, as Blender reads it. */
export async function* objChunks(mesh: Surface, name: string): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  let lines: string[] = [];
  for (const line of linesOf(mesh, name)) {
    if (lines.push(`${line}\n`) < LINES_A_CHUNK) continue;
    yield encoder.encode(lines.join(""));
    lines = [];
  }
  yield encoder.encode(lines.join(""));
}
