// Writes the example characters again: npx tsx build/character/write-files.ts
import { writeFile } from "node:fs/promises";
import { capeObj } from "./cape.ts";
import { exampleFiles } from "./files.ts";

for (const [name, bytes] of Object.entries(await exampleFiles())) {
  await writeFile(new URL(`../../examples/characters/${name}`, import.meta.url), bytes);
}
await writeFile(new URL("../../examples/models/cape.obj", import.meta.url), capeObj());
