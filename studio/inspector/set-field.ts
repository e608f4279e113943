import { isObject, withValue, type Json } from "../editor/jsonc.ts";
import { controlOf, type Field } from "./fields.ts";
import { formsOf, memberOf, objectForm, rivalsOf, starterOf, type Schema } from "./schema.ts";

/** The scene's text with a field set, or back at its default. Keys that it replaces are removed. */
export function setField(text: string, field: Field, value: Json | undefined): string {
  const { parent, path } = field;
  const key = path[path.length - 1];
  if (!parent) return text;
  const control = controlOf(parent);
  if (value === undefined) {
    const isLast = isObject(parent.value) && Object.keys(parent.value).length === 1;
    return withValue(text, isLast && parent.optional ? parent.path : path, undefined);
  }
  if (control.type === "vector" && !Array.isArray(parent.value)) {
    const parts = Array.isArray(parent.fallback) ? parent.fallback : starterOf(control.form);
    return setField(text, parent, (parts as Json[]).with(key as number, value));
  }
  const form = objectForm(parent.schema, parent.value);
  if (typeof key === "number" || !form) return withValue(text, path, value);
  if (!isObject(parent.value)) {
    return setField(text, parent, { ...(starterOf(form) as object), [key]: value });
  }
  const written = parent.value;
  return rivalsOf(form, key)
    .filter((rival) => rival in written)
    .reduce(
      (rest, rival) => withValue(rest, [...parent.path, rival], undefined),
      withValue(text, path, value),
    );
}

/** An object of another kind, with those of the old one's numbers that it also has. */
export function asKind(old: Json | undefined, form: Schema): Json {
  const kept = Object.entries(isObject(old) ? old : {}).filter(([key, value]) =>
    formsOf(memberOf(form, key)).some(({ type, maxItems }) =>
      Array.isArray(value)
        ? maxItems === value.length
        : typeof value === "number" && (type === "number" || type === "integer"),
    ),
  );
  return { ...(starterOf(form) as object), ...Object.fromEntries(kept) };
}
