import { type Command, InvalidArgumentError, Option } from "commander";
import { toList, toNumber, toNumberOrName } from "./flags.ts";

type Named = Record<string, unknown>;

function toValue(text: string): unknown {
  if (!/^\s*([[{"]|(true|false)\s*$)/.test(text)) return toNumberOrName(text.trim());
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`${text} is not JSON.`);
  }
}

/** One end of a range: a number, an angle or a vector. A file's name may hold ".." and "~" too. */
const BOUND = String.raw`\s*(\[[^\]]*\]|[-+]?\.?\d[^,/:~]*?)\s*`;
const EVEN = new RegExp(String.raw`^${BOUND}\.\.${BOUND}(?:([/:])(.+))?$`);
const RANDOM = new RegExp(`^${BOUND}~${BOUND}$`);

function toVariation(text: string): unknown {
  const [, from, to, kind, amount] = EVEN.exec(text) ?? [];
  if (from) {
    if (!kind)
      throw new InvalidArgumentError("Add a count, as in 0..1/5, or a step, as in 0..1:0.1.");
    return {
      from: toValue(from),
      to: toValue(to),
      [kind === "/" ? "count" : "step"]: toValue(amount),
    };
  }
  const [, min, max] = RANDOM.exec(text) ?? [];
  if (min) return { min: toValue(min), max: toValue(max) };
  if (/^\s*\{/.test(text)) return toValue(text);
  if (/^\s*["[]/.test(text)) return toValue(`[${text}]`);
  if (/;|^-?[\d.]+\s+-?[\d.]/.test(text)) {
    throw new InvalidArgumentError("Part the values with commas, and write a half as 0.5.");
  }
  return toList(text)
    .filter((item) => item !== "")
    .map(toValue);
}

function withNew(earlier: Named, name: string, value: unknown): Named {
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return { ...earlier, [name]: value };
}

function addVariation(text: string, earlier: Named = {}): Named {
  const [, address, values] = /^([^=]+)=(.*\S.*)$/s.exec(text) ?? [];
  if (!address) throw new InvalidArgumentError("Write ADDRESS=VALUES, such as ball.mass=1,2,5.");
  return withNew(earlier, address.trim(), toVariation(values.trim()));
}

/** Such as `ball.y`, `peak=ball.y@max`, `fallen` or `gap={"type": ...}`. */
function addMeasure(text: string, earlier: Named = {}): Named {
  const [, name = text, what] = /^\s*(?:([^={]+?)\s*=(?!=))?\s*(.*?)\s*$/s.exec(text)!;
  if (what.startsWith("{")) return withNew(earlier, name, toValue(what));
  const [, of, type, when] = /^(?:(.+)\.)?([A-Za-z]+)(?:@(.+))?$/.exec(what) ?? [];
  if (!type) return withNew(earlier, name, what);
  const moment = when === undefined ? undefined : toNumberOrName(when);
  const measure = { type, of, [typeof moment === "number" ? "time" : "take"]: moment };
  return withNew(earlier, name, JSON.parse(JSON.stringify(measure)));
}

/** The flags that stand for a scene's `vary`, `measures` and `seed`, under those names. */
export function addVaryFlags(command: Command): Command {
  const values = "a list 1,2,5; 5 values 0..1/5; steps 0..1:0.1; or random 0~1";
  const measure = new Option("--measure <[name=]what>", "such as ball.y, ball.y@2 or ball.y@max");
  measure.attributeName = () => "measures";
  return command
    .option("--vary <address=values>", `${values}. Repeat it for more`, addVariation)
    .addOption(measure.argParser(addMeasure))
    .option("--seed <number>", "of the random values (default: 1)", toNumber);
}

/** Such as `maximize=ball.y@max`. A bare word is a named measure, as it is in a file's goal. */
function addGoal(text: string, earlier: Named[] = []): Named[] {
  const [, way, what] = /^\s*(maximize|minimize)\s*=\s*(.*\S)\s*$/s.exec(text) ?? [];
  if (!way)
    throw new InvalidArgumentError(
      "Write maximize=WHAT or minimize=WHAT, such as maximize=ball.x.",
    );
  return [...earlier, /^\w+$/.test(what) ? { [way]: what } : addMeasure(text)];
}

/** The flag that stands for a scene's `goals`. */
export function goalOption(): Option {
  const goal = new Option("--goal <way=what>", "such as maximize=ball.x or minimize=ball.speed@2");
  goal.attributeName = () => "goals";
  return goal.argParser(addGoal);
}
