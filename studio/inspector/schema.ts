import sceneSchema from "../../scene.schema.json" with { type: "json" };
import type { Path } from "../../src/schema/index.ts";
import { isObject, valueAt, type Json } from "../editor/jsonc.ts";

/** The part of JSON Schema that the scene format uses. */
export interface Schema {
  readonly $ref?: string;
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly type?: string;
  readonly description?: string;
  readonly const?: Json;
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema | Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | false;
  readonly required?: readonly string[];
  readonly definitions?: Readonly<Record<string, Schema>>;
}

export const SCENE_SCHEMA = sceneSchema as unknown as Schema;

/** The forms that a value may take, with references followed and unions flattened. */
export function formsOf(schema: Schema | undefined): Schema[] {
  if (!schema) return [];
  if (schema.$ref) return formsOf(SCENE_SCHEMA.definitions?.[schema.$ref.replace(/.*\//, "")]);
  return (schema.allOf ?? schema.anyOf ?? schema.oneOf)?.flatMap(formsOf) ?? [schema];
}

/** The `type` that tells an object's form from the others. */
export function kindOf(form: Schema): string | undefined {
  return form.properties?.type?.const as string | undefined;
}

/** The form of object that `value` is written in. */
export function objectForm(
  schema: Schema | undefined,
  value: Json | undefined,
): Schema | undefined {
  const kind = isObject(value) ? value.type : undefined;
  const forms = formsOf(schema).filter(
    (form) => form.type === "object" && (kindOf(form) ?? kind) === kind,
  );
  const isWhole = ({ required = [] }: Schema): boolean =>
    isObject(value) && required.every((key) => key in value);
  return forms.find(isWhole) ?? forms.at(0);
}

export function itemOf(list: Schema | undefined, index: number): Schema | undefined {
  return Array.isArray(list?.items) ? list.items[index] : list?.items;
}

export function memberOf(form: Schema | undefined, key: string): Schema | undefined {
  if (form?.properties && Object.hasOwn(form.properties, key)) return form.properties[key];
  return form?.additionalProperties || undefined;
}

/** What belongs at `path` of a scene. */
export function schemaAt(scene: Json | undefined, path: Path): Schema | undefined {
  return path.reduce<Schema | undefined>((schema, key, depth) => {
    if (typeof key === "string") {
      return memberOf(objectForm(schema, valueAt(scene, path.slice(0, depth))), key);
    }
    const list = formsOf(schema).find((form) => form.type === "array");
    return itemOf(list, key);
  }, SCENE_SCHEMA);
}

/** The words that a value may be: presets, kinds and the like. */
export function wordsOf(schema: Schema | undefined): string[] {
  return formsOf(schema).flatMap((form) => form.enum ?? []);
}

/** The help ends with the default, as JSON or in words. */
export function defaultOf(schema: Schema): { value?: Json; words?: string } {
  const words = /Default: (.*)\.$/.exec(schema.description ?? "")?.[1];
  try {
    return { value: JSON.parse(words ?? "") as Json, words };
  } catch {
    return { words };
  }
}

/** The keys of `form` that cannot stand beside `key`, as their help says. */
export function rivalsOf(form: Schema, key: string): string[] {
  const replaced = (name: string): string | undefined =>
    /in place of (?:an? )?"?(\w+)/i.exec(form.properties?.[name]?.description ?? "")?.[1];
  const original = replaced(key) ?? key;
  return Object.keys(form.properties ?? {}).filter(
    (other) => other !== key && (other === original || replaced(other) === original),
  );
}

/** A value to begin with, for a key that must be given. */
export function starterOf(schema: Schema | undefined): Json {
  const [form = {}] = formsOf(schema);
  const { type, minimum = 0, maximum = Infinity, minItems = 0, required = [] } = form;
  if (type === "object") {
    return Object.fromEntries(required.map((key) => [key, starterOf(memberOf(form, key))]));
  }
  if (type === "array")
    return Array.from({ length: minItems }, (_, i) => starterOf(itemOf(form, i)));
  if (type === "string") return form.const ?? form.enum?.[0] ?? "";
  if (type === "boolean") return false;
  return minimum > 0 ? Math.min(Math.max(type === "integer" ? 3 : 0.5, minimum), maximum) : 0;
}
