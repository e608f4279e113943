import { dirname, relative, resolve, sep } from "node:path";

const ROOT = resolve(import.meta.dirname, "..");

/** Entry files that stand outside the room they belong to. */
const ENTRY_ROOMS = { "src/index.ts": "src/world" };

function roomOf(file) {
  const [top, next] = relative(ROOT, file).split(sep);
  const room = top === "src" ? `src/${next}` : top;
  return ENTRY_ROOMS[room] ?? room;
}

/** Its option is a table of rooms, one list a row. A room imports only from itself and the rows above. */
export const importDirection = {
  meta: {
    type: "problem",
    schema: [{ type: "array", items: { type: "array", items: { type: "string" } } }],
    messages: {
      unlisted: "{{room}} is not in the table of rooms in eslint.config.js.",
      downward: "{{room}} may not import {{target}}: imports point only up the table of rooms.",
      byName: "Import the package's own code by a relative path.",
    },
  },
  create(context) {
    const rowOf = (room) => context.options[0].findIndex((row) => row.includes(room));
    const room = roomOf(context.filename);
    if (rowOf(room) < 0) {
      return { Program: (node) => context.report({ node, messageId: "unlisted", data: { room } }) };
    }

    function check({ source }) {
      const specifier = source?.value;
      if (typeof specifier !== "string") return;
      if (/^aplomb(\/|$)/.test(specifier)) context.report({ node: source, messageId: "byName" });
      if (!specifier.startsWith(".")) return;
      const target = roomOf(resolve(dirname(context.filename), specifier));
      const above = rowOf(target) >= 0 && rowOf(target) < rowOf(room);
      if (above || target === room || target === "package.json") return;
      context.report({ node: source, messageId: "downward", data: { room, target } });
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};
