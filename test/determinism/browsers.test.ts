import { beforeEach, describe, expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { BROWSERS, isInstalled, visit } from "./browser.ts";
import { playAll } from "./scenes.js";

const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const hashes = playAll(new World(), addSoftBody);

describe.each(Object.keys(BROWSERS))("in %s", (program) => {
  const isMissing = !isInstalled(program);
  beforeEach(({ skip }) => skip(isMissing, `${program} is not on PATH`));

  test("one thread gives Node's hashes, and asking for more names the headers", async () => {
    const findings = await visit(program);
    expect(findings).toEqual({ hashes, refusal: expect.any(String) });
    for (const [name, value] of Object.entries(ISOLATION)) {
      expect(findings.refusal).toContain(`${name}: ${value}`);
    }
  });

  test("with those headers, two threads give Node's hashes", async () => {
    expect(await visit(program, ISOLATION)).toEqual({ hashes, restored: hashes.shapes[1] });
  });
});
