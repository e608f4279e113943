import { sceneFormat } from "../../scene/format/scene.ts";
import { didYouMean, formatPath, InputError, type Path, quote } from "../../schema/index.ts";
import { isList } from "../../schema/numbers.ts";
import { show } from "../../schema/wording.ts";
import { type Change, isObject, memberOf } from "./changes.ts";

type Word = string | number;

/** Where an address leads, and the defaults that must be written out for it to lead there. */
export interface Target {
  readonly path: Path;
  readonly defaults: readonly Change[];
}

/** What an address is looked up in. */
export interface Addressee {
  readonly written: unknown;
  /** The value that the scene has at a path where it is not written. */
  defaultAt(path: Path): unknown;
  /** The entry that makes an object. */
  entryOf(name: string): Path | undefined;
}

const WORD = /\s*(?:\[\s*(?:(\d+)|("(?:[^"\\]|\\["\\])*"))\s*\]|\.?([^.,[\]]+)|(,))\s*/y;
const AXES = ["x", "y", "z", "w"];

const refuse = (reason: string): InputError => new InputError([], reason);

/** The words of each of the addresses between commas. */
function readAddresses(text: string): Word[][] {
  const addresses: Word[][] = [[]];
  for (WORD.lastIndex = 0; WORD.lastIndex < text.length;) {
    const [found, index, quoted, plain, comma] = WORD.exec(text) ?? [];
    if (comma || !found) addresses.push([]);
    if (!found) break;
    if (!comma) addresses.at(-1)!.push(index ? +index : quoted ? JSON.parse(quoted) : plain.trim());
  }
  if (addresses.every((words) => typeof words[0] === "string")) return addresses;
  throw refuse('this is no address. Write it like "ball.velocity[0]" or "timeline[2].time".');
}

/** The paths of the entries of a list that have names, and of what the events among them add. */
function namedIn(list: unknown, at: Path): [string, Path][] {
  if (!Array.isArray(list)) return [];
  return list.flatMap((entry: unknown, i) => {
    const added = at[0] === "timeline" && at.length === 1 && isObject(entry);
    return [[], ...(added ? Object.keys(entry).map((key) => [key]) : [])].flatMap((inner) => {
      const name = memberOf(inner.reduce(memberOf, entry), "name");
      return typeof name === "string" ? [[name, [...at, i, ...inner]] as [string, Path]] : [];
    });
  });
}

/** The entry that the first words name. A name may have full stops in it, and the longest wins. */
function findNamed(named: [string, Path][], words: Word[]): [Path, Word[]] | undefined {
  for (let length = words.length; length > 0; length--) {
    const name = words.slice(0, length).join(".");
    const paths = named.filter(([each]) => each === name).map(([, path]) => path);
    if (paths.length === 1) return [paths[0], words.slice(length)];
    if (paths.length === 0) continue;
    const choices = paths.slice(0, 3).map(formatPath).join(" or ");
    throw refuse(`several entries are named ${quote(name)}. Start with ${choices}.`);
  }
  return undefined;
}

function startOf(words: Word[], { written, entryOf }: Addressee): [Path, Word[]] {
  const first = words[0] as string;
  const keys = Object.keys(sceneFormat.shape).filter((key) => !/^(sweep|evolve|\$.*)$/.test(key));
  if (keys.includes(first)) return [[], words];
  const named = keys.flatMap((key) => namedIn(memberOf(written, key), [key]));
  const found = findNamed(named, words);
  if (found) return found;
  const maker = entryOf(first);
  const hint = maker
    ? ` It is made by ${formatPath(maker)}: vary that.`
    : didYouMean(first, [...named.map(([name]) => name), ...keys]);
  throw refuse(`the scene has no key or entry named ${quote(first)}.${hint}`);
}

/** The keys that the next words stand for in a list, and the words that are left. */
function stepInto(list: ArrayLike<unknown>, at: Path, words: Word[]): [Path, Word[]] {
  const named = namedIn(list, at);
  const found = typeof words[0] === "string" && findNamed(named, words);
  if (found) return found;
  const [word] = words;
  const index = typeof word === "number" ? word : /^\d+$/.test(word) ? +word : AXES.indexOf(word);
  if (index >= 0 && index < list.length) return [[...at, index], words.slice(1)];
  const span = list.length === 0 ? "It is empty." : `It runs from [0] to [${list.length - 1}].`;
  const names = named.map(([name]) => name);
  throw refuse(
    `${formatPath(at)} has no entry ${show(word)}.${didYouMean(`${word}`, names) || ` ${span}`}`,
  );
}

function follow(address: Word[], scene: Addressee): Target {
  let [path, words] = startOf(address, scene);
  let here = path.reduce(memberOf, scene.written);
  const defaults: Change[] = [];
  while (words.length > 0) {
    if (here === undefined) {
      const usual = scene.defaultAt(path);
      // Angles are the handier way to write a rotation that is left out.
      const isByAngle = path.at(-1) === "rotation" && typeof words[0] === "string";
      if (isList(usual) && !isByAngle) defaults.push({ path, value: (here = Array.from(usual)) });
      else if (
        !isByAngle &&
        (typeof words[0] === "number" || /^(position|point)$/.test(`${path.at(-1)}`))
      ) {
        throw refuse(
          `${formatPath(path)} has no default. Write it in the scene, or vary all of it.`,
        );
      }
    } else if (!isObject(here) || (typeof words[0] === "number" && !isList(here))) {
      throw refuse(`${formatPath(path)} is ${show(here)}, and has no part ${show(words[0])}.`);
    }
    const depth = path.length;
    [path, words] = isList(here)
      ? stepInto(here, path, words)
      : [[...path, words[0]], words.slice(1)];
    here = path.slice(depth).reduce(memberOf, here);
  }
  return { path, defaults };
}

/** Finds the values that text such as `ball.velocity[0]` or `left.mass, right.mass` stands for. */
export function targetsOf(text: string, scene: Addressee): Target[] {
  return readAddresses(text).map((words) => follow(words, scene));
}
