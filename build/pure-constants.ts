import type { Rolldown } from "tsdown";

/** The rooms whose top-level calls only make values, most of them zod formats. */
const PURE_ROOMS = /[\\/]src[\\/](math|geometry|schema|noise|rules)[\\/].*(?<!\.d)\.ts$/;

const CALL = /[\w>]\(/;
const FUNCTIONS = ["ArrowFunctionExpression", "FunctionExpression"];

/**
 * Marks top-level constants as free of side effects. A user's bundler cannot see that for itself,
 * and would keep every format in a chunk for the sake of one rule.
 */
export const pureConstants: Rolldown.Plugin = {
  name: "pure-constants",
  transform(code, id) {
    if (!PURE_ROOMS.test(id)) return undefined;
    const values = this.parse(code, { lang: "ts" })
      .body.map((node) => (node.type === "ExportNamedDeclaration" ? node.declaration : node))
      .flatMap((node) => (node?.type === "VariableDeclaration" ? node.declarations : []))
      .flatMap(({ init }) => (init && !FUNCTIONS.includes(init.type) ? [init] : []));
    return values.reduceRight((text, { start, end }) => {
      const value = text.slice(start, end);
      if (!CALL.test(value) && !value.includes("...")) return text;
      // An arrow function would be unwrapped again, and lose its mark.
      return `${text.slice(0, start)}/* @__PURE__ */ (function () { return ${value}; })()${text.slice(end)}`;
    }, code);
  },
};
