import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Rolldown } from "tsdown";
import { expect, test } from "vitest";
import { linkedProject, run } from "./helpers.ts";

test.for([
  ["topple", "topple({ length: 0.6 }).duration", 0.9, 12_000],
  ["playRule", "playRule({ state: 0, step: (n) => n }).advance(0.1)", 6, 22_000],
])(
  "a bundle of %s is small, carries no kernel, and works",
  async ([name, use, expected, limit]) => {
    const project = linkedProject();
    const input = join(project, "main.js");
    writeFileSync(input, `import { ${name} } from "aplomb/rules"; console.log(${use});`);
    const { output } = await Rolldown.build({ input, write: false, output: { minify: true } });
    const [{ code, moduleIds }] = output;
    expect(output).toHaveLength(1);
    expect(moduleIds.filter((id) => /kernel/.test(id.split(/[\\/]/).at(-1)))).toEqual([]);
    expect(code).not.toContain("WebAssembly");
    expect(gzipSync(code).length).toBeLessThan(limit);
    writeFileSync(input, code);
    expect(Number(await run(project, process.execPath, input))).toBeCloseTo(expected, 1);
  },
);
