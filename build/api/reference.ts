import type { Comment } from "./comments.ts";
import type { Line } from "./printer.ts";
import type { Item, Section } from "./surface.ts";

const PREFACE = `# API reference

Written from the source by \`npm run api\`. Units are metres, kilograms, seconds and radians, with Y up.
A type that has no name of its own is called by the path to its first use, such as
\`JointDefinition(hinge)\`. The examples are fragments: the manual's pages have whole programs.`;

/** Fewer keys than this that an earlier type also has are quicker to read than to look up. */
const FEWEST_SHARED = 4;

const fileOf = ({ name }: Section): string => `${name.split("/").at(-1)}.md`;
const code = (text: string): string => `\`${text}\``;
const inOneLine = (text: string): string => text.replaceAll(/\s*\n\s*/g, " ");
const fenced = ({ examples }: Comment): string[] => examples.map((it) => `\`\`\`ts\n${it}\n\`\`\``);
const keyOf = ({ text }: Line): string => /^(?:readonly |-\w, )?([^\s?:(]+)/.exec(text)![1];
const isType = ({ heads }: Item): boolean => /^(interface|type|export) /.test(heads[0].text);
const pageOf = (blocks: string[]): string => `${blocks.filter(Boolean).join("\n\n")}\n`;

function bullet({ text, comment }: Line): string {
  const fallback = comment.fallback === undefined ? "" : `Default: ${code(comment.fallback)}.`;
  const words = `${inOneLine(comment.text)} ${fallback}`.trim();
  const blocks = [`- ${code(text)}${words && ` — ${words}`}`, ...fenced(comment)];
  return blocks.join("\n").replaceAll("\n", "\n  ");
}

/** Writes the pages in order, and explains a run of keys only where it first stands. */
class Writer {
  readonly #explained: { link: string; bullets: Set<string> }[] = [];
  readonly #anchors = new Map<string, number>();

  /** The page, and a link to each of its functions, classes and constants. */
  write(section: Section): { page: string; values: string[] } {
    const values: string[] = [];
    const blocksOf = (item: Item): string[] => {
      const { name, heads, lines, parts } = item;
      const link = this.#linkTo(section, name);
      if (!isType(item)) values.push(link);
      return [
        `## ${name}`,
        ...heads.flatMap(({ text, comment }) => [
          /^(interface|type|class|namespace) \w+$/.test(text) ? "" : code(text),
          comment.text,
          ...fenced(comment),
        ]),
        this.#list(lines, link),
        ...parts.flatMap(({ name, choices, lines }) => {
          const list = this.#list(lines, this.#linkTo(section, name));
          return [`### ${name}`, choices ? code(choices) : list];
        }),
      ];
    };
    const items = section.items.toSorted((a, b) => Number(isType(a)) - Number(isType(b)));
    const blocks = items.flatMap(blocksOf);
    return { page: pageOf([`# ${section.name}`, section.comment.text, ...blocks]), values };
  }

  /** To the next heading of that name, as GitHub calls it. */
  #linkTo(section: Section, heading: string): string {
    const slug = heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-");
    const target = `${fileOf(section)}#${slug}`;
    const before = this.#anchors.get(target) ?? Number(slug === section.name);
    this.#anchors.set(target, before + 1);
    return `[${heading}](${target}${before > 0 ? `-${before}` : ""})`;
  }

  #list(lines: readonly Line[], link: string): string {
    const own = new Map(lines.map((line) => [bullet(line), line]));
    const referred: string[] = [];
    for (;;) {
      const keys = [...own].filter(([, { text, comment }]) => comment.text && !/^\w+\(/.test(text));
      const [best] = this.#explained
        .map(({ link, bullets }) => ({ link, shared: keys.filter(([text]) => bullets.has(text)) }))
        .filter(({ shared }) => shared.length >= FEWEST_SHARED)
        .sort((a, b) => b.shared.length - a.shared.length);
      if (!best) break;
      const names = best.shared.map(([, line]) => code(keyOf(line)));
      referred.push(`- ${names.join(", ")} — As in ${best.link}.`);
      for (const [text] of best.shared) own.delete(text);
    }
    this.#explained.push({ link, bullets: new Set(own.keys()) });
    return [...own.keys(), ...referred].join("\n");
  }
}

/** The pages of docs/api, by file name: one for each section, and a list of them. */
export function referenceOf(sections: readonly Section[]): Map<string, string> {
  const writer = new Writer();
  const pages = new Map<string, string>();
  const list = sections.flatMap((section) => {
    const { page, values } = writer.write(section);
    pages.set(fileOf(section), page);
    return [`## [${section.name}](${fileOf(section)})`, section.comment.text, values.join(", ")];
  });
  return pages.set("README.md", pageOf([PREFACE, ...list]));
}
