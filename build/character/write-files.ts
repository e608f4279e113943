// Writes the example characters again: npx tsx build/character/write-files.ts
import { writeFile } from "node:fs/promises";
import { exampleFiles } from "./files.ts";

for (const [name, bytes] of Object.entries(await exampleFiles())) {
  await writeFile(new URL(`../../examples/characters/${name}`, import.meta.url), bytes);
}
