import * as z from "zod/mini";
import { didYouMean } from "./did-you-mean.ts";
import { InputError, quote, type Path } from "./input-error.ts";
import { listChoices, mustBe, mustBeOneOf } from "./wording.ts";

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  number: "a number",
  object: "an object",
  record: "an object",
  string: "text",
};

function explainUnknownKey(key: string, shape: z.core.$ZodShape): string {
  const known = Object.keys(shape);
  const owner = known.find((name) => keysInside(shape[name]).includes(key));
  if (owner) return `${quote(key)} goes inside "${owner}", as in "${owner}": { "${key}": ... }.`;
  return `unknown key ${quote(key)}.${didYouMean(key, known) || ` Use ${listChoices(known)}.`}`;
}

function keysInside(schema: z.core.$ZodType): string[] {
  if (schema instanceof z.ZodMiniOptional) return keysInside(schema.def.innerType);
  return schema instanceof z.ZodMiniObject ? Object.keys(schema.shape) : [];
}

/** Words for the faults that zod finds itself. Fields with rules of their own bring their own. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return mustBe(TYPE_NAMES[issue.expected] ?? issue.expected, issue.input);
    case "invalid_value":
      return mustBeOneOf(issue.values, issue.input);
    case "too_small":
      return `needs at least ${issue.minimum} ${issue.minimum === 1 ? "entry" : "entries"}.`;
    case "too_big":
      return `may have at most ${issue.maximum} entries.`;
    case "unrecognized_keys":
      return explainUnknownKey(issue.keys[0], (issue.inst as z.ZodMiniObject).shape);
    case "invalid_union": {
      if (typeof issue.discriminator !== "string") return undefined;
      const given = (issue.input as Record<string, unknown>)[issue.discriminator];
      return mustBeOneOf(issue.options as unknown[], given);
    }
    default:
      return undefined;
  }
}

/** A misspelt key also leaves the right one missing, and the misspelling is the better news. */
function mostTelling(issues: readonly Issue[]): Issue {
  const first = issues[0];
  if (first.input !== undefined) return first;
  const owner = first.path.slice(0, -1).join();
  const isTypo = (issue: Issue): boolean =>
    issue.code === "unrecognized_keys" && issue.path.join() === owner;
  return issues.find(isTypo) ?? first;
}

function countUnknownKeys(issues: readonly Issue[]): number {
  return issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : [],
  ).length;
}

function toInputError(issues: readonly Issue[], base: Path): InputError {
  const issue = mostTelling(issues);
  const path = [...base, ...(issue.path as Path)];
  if (issue.code === "unrecognized_keys") path.push(issue.keys[0]);
  if (issue.code === "invalid_union") {
    // Of the forms that a value may take, the one that the user meant has the right type, and
    // knows the most of its keys.
    const hasWrongType = ({ code, path }: Issue): boolean =>
      code === "invalid_type" && path.length === 0;
    const [meant] = issue.errors
      .filter((form) => !form.some(hasWrongType))
      .sort((a, b) => countUnknownKeys(a) - countUnknownKeys(b));
    if (meant) return toInputError(meant, path);
  }
  return new InputError(path, issue.message);
}

/** Checks `input` against `schema`. A fault is thrown as an `InputError` under `path`. */
export function parse<Schema extends z.ZodMiniType>(
  schema: Schema,
  input: unknown,
  path: Path = [],
): z.output<Schema> {
  const result = z.safeParse(schema, input);
  if (result.success) return result.data;
  // Parsing with options is slower, so good input never pays for the wording.
  const { error } = z.safeParse(schema, input, { error: explain, reportInput: true });
  throw toInputError((error ?? result.error).issues, path);
}
