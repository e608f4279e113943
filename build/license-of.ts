import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** For a package that only names its licence: another that has the standard text, with no name in it. */
const STANDARD_TEXTS: Partial<Record<string, string>> = {
  "Apache-2.0": "node_modules/typescript/LICENSE.txt",
  "MPL-2.0": "node_modules/mediabunny/LICENSE",
};

/** The name, licence and notices of the package in a folder, which must go wherever its code does. */
export function licenseOf(folder: string): string {
  const read = (file: string): string => readFileSync(file, "utf8").trim();
  const { name, version, license, author } = JSON.parse(read(join(folder, "package.json")));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => read(join(folder, file)));
  if (texts.length === 0) {
    const standard = STANDARD_TEXTS[license];
    if (!standard)
      throw new Error(`${name} has no licence file, and cannot be bundled without one.`);
    if (author) texts.push(`By ${author.name ?? author}.`);
    texts.push(read(standard));
  }
  return `${[`## ${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}
