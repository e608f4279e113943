import { readdir, readFile, stat } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { onFile } from "../../disk/file-error.ts";

/** All that a server gives out, by the path of its URL. */
export type Pages = ReadonlyMap<string, { readonly type: string; readonly bytes: Uint8Array }>;

/** A browser neither shows nor runs this type. */
export const DATA = "application/octet-stream";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
};

/** The files of the built studio. Its page is marked if there is a file for it to open. */
export function readPages(folder: string, { hasFile }: { hasFile: boolean }): Promise<Pages> {
  return onFile(folder, "read", async () => {
    const pages = new Map<string, { type: string; bytes: Uint8Array }>();
    for (const name of await readdir(folder, { recursive: true })) {
      const file = join(folder, name);
      if (!(await stat(file)).isFile()) continue;
      const page = { type: TYPES[extname(name)] ?? DATA, bytes: await readFile(file) };
      pages.set(encodeURI(`/${name.replaceAll(sep, "/")}`), page);
      if (name !== "index.html") continue;
      if (hasFile) page.bytes = Buffer.from(String(page.bytes).replace("<html", "$& data-served"));
      pages.set("/", page);
    }
    return pages;
  });
}
