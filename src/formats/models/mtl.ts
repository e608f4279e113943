import type { Finish, LinearColor, Texture } from "../../geometry/surface.ts";
import { type ModelFile, textureOf, toFraction } from "./files.ts";
import { type Statement, statementsOf } from "./statements.ts";

/** The options before a map's file name, such as `-s 1 1 1` and `-clamp on`. */
const MAP_OPTIONS = /^(-[a-z]+(\s+(on|off|[rgbmlz]|[-+\d.]+)(?=\s))+\s+)*/i;

function colorOf(statement: Statement | undefined, gray: number): LinearColor {
  if (!statement || /^(xyz|spectral)$/i.test(statement.words[0])) return [gray, gray, gray];
  const part = (i: number): number =>
    toFraction(statement.number(statement.words.length > 1 ? i : 0));
  return [part(0), part(1), part(2)];
}

function finishOf(
  name: string,
  keys: Map<string, Statement>,
  texture: Texture | undefined,
): Finish {
  const value = (key: string): number | undefined =>
    keys.get(key)?.number(keys.get(key)!.words.length > 1 ? 1 : 0);
  const opacity = toFraction(value("d") ?? 1 - (value("tr") ?? 0));
  // Blender's rule, by which Ns runs from 0, matt, to 1000.
  const roughness = value("pr") ?? 1 - Math.sqrt(toFraction((value("ns") ?? 160) / 1000));
  return {
    name,
    color: texture ? [1, 1, 1] : colorOf(keys.get("kd"), 0.8),
    opacity,
    alphaMode: opacity < 1 ? "BLEND" : "OPAQUE",
    roughness: toFraction(roughness),
    metalness: toFraction(value("pm") ?? 0),
    emission: colorOf(keys.get("ke"), 0),
    doubleSided: false,
    textures: { color: texture },
  };
}

/** The materials of an MTL file, by name. */
export async function readMtl(library: ModelFile): Promise<Map<string, Finish>> {
  const written = new Map<string, Map<string, Statement>>();
  let keys: Map<string, Statement> | undefined;
  for (const statement of statementsOf(library)) {
    if (statement.keyword === "newmtl") written.set(statement.rest, (keys = new Map()));
    else keys?.set(statement.keyword, statement);
  }
  const images = new Map<string | undefined, Texture | undefined>();
  const finishes = new Map<string, Finish>();
  for (const [name, keys] of written) {
    const path = keys.get("map_kd")?.rest.replace(MAP_OPTIONS, "");
    if (path && !images.has(path)) images.set(path, textureOf((await library.find(path))?.bytes));
    finishes.set(name, finishOf(name, keys, images.get(path)));
  }
  return finishes;
}
