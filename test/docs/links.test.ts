import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../package/helpers.ts";
import { pages } from "./pages.ts";

const localLinks = ({ prose }) =>
  [...prose.matchAll(/\]\(([^)#:]+)(?:#[^)]*)?\)/g)].map((match) => match[1]);

test.for(pages)("the links in $file lead to files", (page) => {
  const broken = localLinks(page).filter(
    (link) => !existsSync(join(ROOT, dirname(page.file), link)),
  );
  expect(broken).toEqual([]);
});

/** As GitHub names them. */
const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("links to headings lead to them", () => {
  const anchors = new Map(pages.map((page) => [join(page.file), anchorsOf(page)]));
  const broken = pages.flatMap(({ file, prose }) =>
    [...prose.matchAll(/\]\(([^)#:]*)#([^)]*)\)/g)]
      .filter(([, to, anchor]) => {
        const known = anchors.get(to ? join(dirname(file), to) : join(file));
        return known && !known.includes(anchor);
      })
      .map(([, to, anchor]) => `${file}: ${to}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const [readme, ...others] = pages;
  expect(localLinks(readme)).toEqual(expect.arrayContaining(others.map(({ file }) => file)));
});
