/** Bundles the entries and the studio into `dist/`, each unless it is up to date. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SHARED = ["src", "build", "package.json", "package-lock.json", "tsconfig.json"];

/** The bundle comes first, since it empties `dist/`. */
const PARTS = [
  { stamp: "dist/.sources", sources: SHARED, build: () => import("./bundle.ts") },
  {
    stamp: "dist/studio/.sources",
    sources: [...SHARED, "studio", "examples", "scene.schema.json"],
    build: () => import("./studio.ts"),
  },
];

function filesIn(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

for (const { stamp, sources, build } of PARTS) {
  const hash = createHash("sha256");
  for (const path of sources.flatMap(filesIn)) hash.update(path).update(readFileSync(path));
  const fingerprint = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) continue;
  await build();
  writeFileSync(stamp, fingerprint);
}
