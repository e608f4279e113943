import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ENTRIES, ROOT, linkedProject, manifest, run } from "./helpers.ts";

/** What a built entry imports from outside the package, through any of its chunks. */
function outsideImports(entry, { lazy = true } = {}) {
  const files = new Set([join(ROOT, manifest.exports[entry.replace("aplomb", ".")])]);
  const outside = [];
  for (const file of files) {
    const code = readFileSync(file, "utf8");
    for (const { fileName, pos } of ts.preProcessFile(code, true, true).importedFiles) {
      if (!lazy && code[pos - 1] === "(") continue;
      if (fileName.startsWith(".")) files.add(join(dirname(file), fileName));
      else outside.push(fileName);
    }
  }
  return outside;
}

function runAsUser(code) {
  const project = linkedProject();
  writeFileSync(join(project, "main.js"), code);
  return run(project, process.execPath, "main.js").then(JSON.parse);
}

test.for(["aplomb", "aplomb/math", "aplomb/clip"])(
  "%s imports no package and nothing from Node",
  (entry) => {
    expect(outsideImports(entry)).toEqual([]);
  },
);

/** Many runs need threads and a disk. Every other entry also runs in a page. */
const FOR_NODE = "aplomb/explore";
const FOR_PAGES = ENTRIES.filter((entry) => entry !== FOR_NODE);

test.for(ENTRIES)("%s imports only declared dependencies", (entry) => {
  const packages = outsideImports(entry)
    .filter((name) => !(entry === FOR_NODE && name.startsWith("node:")))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  expect(declared).toEqual(expect.arrayContaining(packages));
});

test.for(FOR_PAGES)("%s needs no line in an import map but its own and three's", (entry) => {
  const wanted = entry === "aplomb/three" ? ["three"] : [];
  expect([...new Set(outsideImports(entry, { lazy: false }))]).toEqual(wanted);
});

test("a world steps straight after import, without Node's globals", async () => {
  const height = await runAsUser(`
    const { log } = console;
    for (const name of ["Buffer", "process", "global"]) delete globalThis[name];
    const { World } = await import("aplomb");
    const world = new World({ bodies: [{ name: "ball", shape: { type: "sphere", radius: 1 } }] });
    for (let i = 0; i < 60; i++) world.step();
    log(JSON.stringify(world.body("ball").position[1]));
  `);
  expect(height).toBeCloseTo(-9.81 / 2, 3);
});

test("entries share one copy of each class", async () => {
  const shared = await runAsUser(`
    import { InputError, World } from "aplomb";
    import { parseScene, playScene } from "aplomb/scene";
    try {
      parseScene("{ nonsense", { file: "scene.json" });
    } catch (error) {
      console.log(JSON.stringify([error instanceof InputError, playScene({}).world instanceof World]));
    }
  `);
  expect(shared).toEqual([true, true]);
});

test("the JSON Schema of scenes is exported", async () => {
  const schema = await runAsUser(`
    import schema from "aplomb/scene.schema.json" with { type: "json" };
    console.log(JSON.stringify(schema));
  `);
  expect(Object.keys(schema.properties)).toEqual(
    expect.arrayContaining(["aplomb", "bodies", "gravity"]),
  );
});
