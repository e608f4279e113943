// Writes the example characters again: npx tsx examples/characters/write-files.ts
import { writeFile } from "node:fs/promises";
import { exampleFiles } from "./files.ts";

for (const [name, bytes] of Object.entries(await exampleFiles())) {
  await writeFile(new URL(name, import.meta.url), bytes);
}
