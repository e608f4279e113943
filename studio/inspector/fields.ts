import type { Path } from "../../src/schema/index.ts";
import { isObject, type Json, type JsonObject } from "../editor/jsonc.ts";
import {
  defaultOf,
  formsOf,
  itemOf,
  kindOf,
  memberOf,
  objectForm,
  wordsOf,
  type Schema,
} from "./schema.ts";
import { unitOf, type Quantity } from "./slider-range.ts";

/** One key or item of a scene, written or not. */
export interface Field {
  readonly path: Path;
  /** Such as "Start angle". */
  readonly label: string;
  readonly schema: Schema;
  readonly help: string;
  /** As it is written, if it is. */
  readonly value: Json | undefined;
  /** What holds while it is not written, if that is known. */
  readonly fallback: Json | undefined;
  readonly optional: boolean;
  readonly parent?: Field;
}

export type Control =
  | { type: "number"; quantity: Quantity; presets: string[]; takesText: boolean }
  | { type: "choice" | "flags"; words: string[] }
  | { type: "group"; kinds: Schema[]; form: Schema | undefined }
  | { type: "vector" | "list"; form: Schema }
  | { type: "color" | "switch" | "text" | "json" };

/** Longer lists are for the text. */
const MAX_ITEMS = 40;

/** A scene's keys that change nothing in how it plays. */
const UNPLAYED = ["$schema", "sweep", "evolve"];

const matches = (form: Schema, text: string): boolean =>
  form.pattern !== undefined && new RegExp(form.pattern).test(text);
const isNumber = (form: Schema): boolean => form.type === "number" || form.type === "integer";
const holds = (list: Schema, test: (form: Schema) => boolean): boolean =>
  formsOf(itemOf(list, 0)).some(test);

/** The control that suits a field's schema and the form that it is written in. */
export function controlOf({ schema, value, fallback, help }: Field): Control {
  const forms = formsOf(schema);
  const words = wordsOf(schema);
  const list = forms.find((form) => form.type === "array");
  const number = forms.find(isNumber);
  const objects = forms.filter((form) => form.type === "object");

  if (list && (Array.isArray(value ?? fallback) || (!number && objects.length === 0))) {
    const { minItems, maxItems = Infinity } = list;
    if (minItems === maxItems && maxItems <= 4 && holds(list, isNumber)) {
      return { type: "vector", form: list };
    }
    if (holds(list, (form) => form.type === "object") && Array.isArray(value)) {
      if (value.length <= MAX_ITEMS) return { type: "list", form: list };
    }
    const items = formsOf(itemOf(list, 0));
    if (items.length === 1 && items[0].enum) return { type: "flags", words: [...items[0].enum] };
    return { type: "json" };
  }
  if (objects.length > 0 && (isObject(value) || (!number && words.length === 0))) {
    const kinds = objects.filter(kindOf);
    return { type: "group", kinds, form: objectForm(schema, value) };
  }
  if (number) {
    const isAngle = forms.some((form) => matches(form, "90deg"));
    const scale = isAngle ? 180 / Math.PI : 1;
    const quantity = {
      minimum: (number.minimum ?? -Infinity) * scale,
      maximum: (number.maximum ?? Infinity) * scale,
      whole: number.type === "integer",
      unit: isAngle ? "°" : unitOf(help),
    };
    const takesText = forms.some((form) => form.type === "string" && !form.enum && !form.pattern);
    return { type: "number", quantity, presets: words, takesText };
  }
  if (forms.some((form) => matches(form, "#ff8800"))) return { type: "color" };
  if (words.length > 0) return { type: "choice", words };
  if (forms[0]?.type === "boolean") return { type: "switch" };
  return { type: forms[0]?.type === "string" ? "text" : "json" };
}

function labelOf(key: string): string {
  const words = key.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** An object's keys, in the schema's order. Its `type`, versions and the like are left out. */
export function membersOf(parent: Field, form: Schema): Field[] {
  const written: JsonObject = isObject(parent.value) ? parent.value : {};
  const inherited: JsonObject = isObject(parent.fallback) ? parent.fallback : {};
  const keys = form.properties ? Object.keys(form.properties) : Object.keys(written);
  // A rotation is by three angles, or by an axis and one.
  const isRotation = ["x", "axis", "angle"].every((key) => keys.includes(key));
  const unused = "axis" in written ? ["x", "y", "z"] : ["axis", "angle"];
  return keys.flatMap((key) => {
    const schema = memberOf(form, key);
    if (!schema || schema.const !== undefined || "not" in schema) return [];
    if (parent.path.length === 0 && UNPLAYED.includes(key)) return [];
    if (isRotation && unused.includes(key)) return [];
    return {
      path: [...parent.path, key],
      label: form.properties ? labelOf(key) : key,
      schema,
      help: schema.description ?? "",
      value: written[key],
      fallback: inherited[key] ?? defaultOf(schema).value ?? (isRotation ? 0 : undefined),
      optional: !form.required?.includes(key),
      parent,
    };
  });
}

/** The parts of a vector, or the entries of a list. */
export function itemsOf(parent: Field, { type, form }: { type: string; form: Schema }): Field[] {
  const written = Array.isArray(parent.value) ? parent.value : [];
  const inherited = Array.isArray(parent.fallback) ? parent.fallback : [];
  const length = type === "vector" ? (form.maxItems ?? 0) : written.length;
  const pair = /X and Z/.test(parent.help)
    ? "XZ"
    : /a rectangle/.test(parent.help)
      ? ["Across", "Down"]
      : "12";
  const axes = length > 2 ? "XYZW" : pair;
  return Array.from({ length }, (_, i) => {
    const entry = written[i] as Json | undefined;
    const title = isObject(entry) ? (entry.name ?? entry.type) : undefined;
    return {
      path: [...parent.path, i],
      label: type === "vector" ? axes[i] : typeof title === "string" ? title : `${i + 1}`,
      schema: itemOf(form, i) ?? {},
      help: parent.help,
      value: entry,
      fallback: inherited[i],
      optional: false,
      parent,
    };
  });
}

/** The labels that lead to a field, such as "Position Y", for those who cannot see the nesting. */
export function fullLabel({ label, parent }: Field): string {
  return parent?.parent ? `${fullLabel(parent)} ${label}` : label;
}

/** A number, or an angle in degrees. Nothing for a preset or a formula. */
export function amountOf(value: Json | undefined, { unit }: Quantity): number | undefined {
  if (typeof value === "number") return unit === "°" ? (value * 180) / Math.PI : value;
  const degrees = unit === "°" && typeof value === "string" && /^(.+?)(deg|°)\s*$/i.exec(value);
  return degrees && Number.isFinite(Number(degrees[1])) ? Number(degrees[1]) : undefined;
}

export function writtenAs(amount: number, { unit }: Quantity): Json {
  return unit === "°" ? `${amount}deg` : amount;
}
