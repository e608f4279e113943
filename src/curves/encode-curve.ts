import * as z from "zod/mini";
import { encodeGlb, encodeGltf } from "../formats/gltf.ts";
import { encodeWorkbook } from "../formats/xlsx/workbook.ts";
import { InputError, parse } from "../schema/index.ts";
import { type ChannelKeys, curveKeys, type CurveKeysOptions } from "./curve-keys.ts";
import { CURVE_FORMATS, type CurveFormat } from "./curve-formats.ts";
import { curveChart } from "./files/chart.ts";
import { curveClip } from "./files/clip.ts";
import { curveJson } from "./files/json.ts";
import { frameTable, keyTable } from "./files/tables.ts";
import { curveText } from "./files/text.ts";
import { curveSheets } from "./files/workbook.ts";
import { keyTolerance } from "./fit-keys.ts";
import { type Curve, fullCurve, type FullCurve } from "./rule-curve.ts";

/** What `encodeCurve()` takes. */
export interface EncodeCurveOptions extends CurveKeysOptions {
  /** The kind of file to make. "txt" is what the command prints. */
  format: CurveFormat;
  /** Gives the few keys with tangents. Default false, unless there is a `tolerance`. */
  keys?: boolean;
}

const optionsSchema = z.strictObject({
  format: z.enum(CURVE_FORMATS),
  keys: z.optional(z.boolean()),
  tolerance: z.optional(keyTolerance),
});

type Encoder = (curve: FullCurve, keys?: ChannelKeys[]) => string | Promise<string | Uint8Array>;

const charts = () => import("../formats/charts/chart.ts");

const ENCODERS: Record<Exclude<CurveFormat, "glb" | "gltf">, Encoder> = {
  txt: curveText,
  json: curveJson,
  // Every word in these tables is ours, and none has a comma or starts a formula.
  csv(curve, keys) {
    const { header, rows } = keys ? keyTable(curve, keys) : frameTable(curve);
    return [header, ...rows].map((row) => `${row.join()}\n`).join("");
  },
  xlsx: (curve, keys) => encodeWorkbook(curveSheets(curve, keys)),
  svg: async (curve, keys) => (await charts()).chartSvg(curveChart(curve, keys)),
  png: async (curve, keys) => (await charts()).chartPng(curveChart(curve, keys)),
};

/**
 * A curve as the bytes of a file, in chunks.
 *
 * @example
 * await writeFile("topple.xlsx", encodeCurve(ruleCurve({ type: "topple" }), { format: "xlsx" }));
 */
export function encodeCurve(curve: Curve, options: EncodeCurveOptions): AsyncIterable<Uint8Array> {
  const full = fullCurve(curve);
  const { format, tolerance, keys = tolerance !== undefined } = parse(optionsSchema, options);
  if (format === "glb" || format === "gltf") {
    if (!keys) return (format === "glb" ? encodeGlb : encodeGltf)(curveClip(full));
    const reason = `a .${format} gets a key on every frame. For keys with tangents, write a .json or a .csv.`;
    throw new InputError([options.keys ? "keys" : "tolerance"], reason);
  }
  const fitted = keys ? curveKeys(curve, { tolerance }) : undefined;
  return (async function* () {
    const content = await ENCODERS[format](full, fitted);
    yield typeof content === "string" ? new TextEncoder().encode(content) : content;
  })();
}
