/**
 * A text file does not say which type a value has, and a binary one must. These are the types that
 * Autodesk's own binary files use.
 */
import type { ArrayType } from "./arrays.ts";

const INTEGER_ARRAYS =
  /(Index|Indexes|Indices)$|^(Edges|Materials|Smoothing|TextureId|PolygonGroup|KeyAttrFlags|KeyAttrRefCount|MultiplicityU|MultiplicityV)$/;
const INTEGER_PROPERTIES = /^(int|integer|enum|bool|visibility inheritance)$/i;
const LONG_RECORDS = /^(C|Node|RootNode|Document|LocalTime|ReferenceTime)$/;
const DOUBLE_RECORDS =
  /^(Default|DeformPercent|Link_DeformAcuracy|ModelUVTranslation|ModelUVScaling|Position|Up|LookAt|AudioColor|CameraOrthoZoom|Alphas)$/;
const NAMING_RECORDS = /^(SceneInfo|TextureName|Media)$/;

export function arrayTypeOf(name: string): ArrayType {
  if (name === "KeyTime") return "l";
  if (name === "KeyValueFloat" || name === "KeyAttrDataFloat") return "f";
  if (name === "Visibility" || name === "Hole") return "b";
  return INTEGER_ARRAYS.test(name) ? "i" : "d";
}

/** `kind` is a record's second value, which for a property names its type. */
export function numberTypeOf(word: string, name: string, parent: string, kind: unknown): string {
  const isWhole = /^[-+]?\d{1,20}$/.test(word);
  if (name === "P") {
    if (isWhole && (kind === "KTime" || kind === "ULongLong" || kind === "LongLong")) return "L";
    if (kind === "Short") return "Y";
    if (kind === "float" || kind === "Float" || kind === "Distance") return "F";
    return INTEGER_PROPERTIES.test(String(kind)) || kind === "Blob" ? "I" : "D";
  }
  if (!isWhole || DOUBLE_RECORDS.test(name)) return "D";
  const isLong = parent === "Objects" || LONG_RECORDS.test(name) || Math.abs(+word) >= 2 ** 31;
  return isLong ? "L" : "I";
}

/** Whether a record's first text is `Class::name`, which a binary file has the other way round. */
export function namesAnObject(name: string, parent: string): boolean {
  return parent === "Objects" || NAMING_RECORDS.test(name);
}
