import { isObject, isPlain } from "../values/changes.ts";

const IS_WORD = /^[A-Za-z_$][\w$]*$/;

const accessOf = (key: string): string =>
  IS_WORD.test(key) ? `.${key}` : `[${/^(0|[1-9]\d*)$/.test(key) ? key : JSON.stringify(key)}]`;

/** For each object and function within a module's exports, the shortest code that reaches it. */
function placesIn(exports: object): Map<unknown, string> {
  const places = new Map<unknown, string>([[{ ...exports }, "original"]]);
  for (const [holder, place] of places) {
    if (!isPlain(holder)) continue;
    for (const [key, value] of Object.entries(holder)) {
      const hasIdentity = isObject(value) || typeof value === "function";
      if (hasIdentity && !places.has(value)) places.set(value, place + accessOf(key));
    }
  }
  return places;
}

/**
 * A module whose scene is `definition`. Code cannot be copied, so whatever the definition shares
 * with the original module is imported from there.
 */
export function moduleText(definition: unknown, exports: object, specifier: string): string {
  const places = placesIn(exports);
  function spell(value: unknown, indent: string): string {
    if (places.has(value)) return places.get(value)!;
    if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
    const inner = `${indent}  `;
    const isList = Array.isArray(value);
    if (isList && !value.some(isObject))
      return `[${value.map((item) => spell(item, inner)).join(", ")}]`;
    const lines = Object.entries(value).map(([key, member]) => {
      const label = isList ? "" : `${IS_WORD.test(key) ? key : JSON.stringify(key)}: `;
      return `${inner}${label}${spell(member, inner)},\n`;
    });
    return `${isList ? "[" : "{"}\n${lines.join("")}${indent}${isList ? "]" : "}"}`;
  }
  return `import * as original from ${JSON.stringify(specifier)};\n\nexport default ${spell(definition, "")};\n`;
}
