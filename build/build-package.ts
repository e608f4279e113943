/** Bundles the entries and the studio into `dist/`, unless that is up to date. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["src", "studio", "build", "examples"];
const FILES = ["package.json", "package-lock.json", "scene.schema.json", "tsconfig.json"];
const STAMP = "dist/.sources";

const inFolders = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
);
const hash = createHash("sha256");
for (const path of [...FILES, ...inFolders.sort()]) {
  if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
}
const fingerprint = hash.digest("hex");

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== fingerprint) {
  await import("./bundle.ts");
  await import("./studio.ts");
  writeFileSync(STAMP, fingerprint);
}
