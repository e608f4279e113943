import { describeThrown } from "../../rules/own/guard.ts";
import type { Measures } from "../../scene/format/measure.ts";
import { InputError, type Path } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";
import type { Measured } from "../measures/recorder.ts";
import type { FinishedRun } from "./finished-run.ts";
import type { EvolveSettings, GoalFunction } from "./options.ts";

export interface Goal {
  /** Such as "minimize distance of ball". */
  readonly label: string;
  readonly path: Path;
  readonly wanted: Measures[string] | GoalFunction;
  /** 1 to maximize, and -1 to minimize. */
  readonly sign: number;
  readonly weight: number;
  readonly enough: number | undefined;
}

/** A run of a search, and how well it did. */
export interface Trial {
  /** What was varied, by address. */
  readonly values: Readonly<Record<string, unknown>>;
  /** By name. */
  readonly measures: Readonly<Record<string, number | null>>;
  /** The goals' values, weighted and summed, with a minus for those to minimize. Higher is better. */
  readonly score: number;
  /** Each goal's value, or null if it had none, as when what it waits for never happens. */
  readonly goals: readonly (number | null)[];
  /** Whether every goal has its `enough`. */
  readonly enough: boolean;
}

type Verdict = Pick<Trial, "score" | "goals" | "enough">;

function nameOf(wanted: Goal["wanted"]): string {
  if (typeof wanted === "string") return wanted;
  if (typeof wanted === "function") return wanted.name.replace(/^m..imize$/, "") || "a function";
  const noun = wanted.type === "channel" ? wanted.name : wanted.type;
  return wanted.of ? `${noun} of ${[wanted.of].flat().join(", ")}` : noun;
}

export function goalsOf({ goals }: EvolveSettings): Goal[] {
  if (goals.length === 0) {
    const example = '[{ "maximize": { "type": "travel", "of": "ball" } }]';
    throw new InputError(["goals"], `a search needs a goal, such as ${example}.`);
  }
  return goals.map(({ maximize, minimize, weight, enough }, i) => {
    const wanted = (maximize ?? minimize)!;
    const [way, sign] = maximize === undefined ? ["minimize", -1] : ["maximize", 1];
    return {
      label: `${way} ${nameOf(wanted)}`,
      path: ["goals", i, way],
      wanted,
      sign,
      weight,
      enough,
    };
  });
}

/** No formula can spell it, and it sorts after the user's names as it is no number. */
const keyOf = ({ path }: Goal): string => `goal ${path[1]}`;

/** All that a run must measure: the named measures, and then the goals that are data. */
export function measuresFor(goals: readonly Goal[], named: Measures): Measures {
  const declared = goals.flatMap((goal) =>
    typeof goal.wanted === "function" ? [] : [[keyOf(goal), goal.wanted]],
  );
  return { ...named, ...Object.fromEntries(declared) };
}

/** Gives a fault in one of `measuresFor` the path of its goal, if it is a goal's. */
export function blameGoal(error: unknown, goals: readonly Goal[]): unknown {
  if (!(error instanceof InputError) || error.path[0] !== "measures") return error;
  const goal = goals.find((each) => keyOf(each) === error.path[1]);
  const reason = error.reason.replace(/ Use .*"goal \d+".*$/, "");
  return goal ? new InputError([...goal.path, ...error.path.slice(2)], reason) : error;
}

async function ask(goal: GoalFunction, run: FinishedRun, path: Path): Promise<Measured> {
  let value: unknown;
  try {
    value = await goal(run);
  } catch (thrown) {
    const reason =
      thrown instanceof InputError ? thrown.reason : `it threw ${describeThrown(thrown)}`;
    throw new InputError(path, reason, undefined, thrown);
  }
  if (value === null || typeof value === "number") return Number.isFinite(value) ? value : null;
  throw new InputError(path, `what it returns ${mustBe("a number or null", value)}`);
}

/** @param measured By the names of `measuresFor`. */
export async function judge(
  goals: readonly Goal[],
  measured: Readonly<Record<string, Measured>>,
  run: FinishedRun,
): Promise<Trial> {
  const verdict = { score: 0, goals: [] as Measured[], enough: true };
  for (const goal of goals) {
    const { wanted, sign, weight, enough = sign * Infinity, path } = goal;
    const value =
      typeof wanted === "function" ? await ask(wanted, run, path) : measured[keyOf(goal)];
    verdict.goals.push(value);
    if (value === null || sign * value < sign * enough) verdict.enough = false;
    if (value !== null) verdict.score += weight * Math.min(sign * value, sign * enough);
  }
  return { values: run.values, measures: run.measures, ...verdict };
}

const lacks = ({ goals }: Verdict): number => goals.filter((value) => value === null).length;

/** Best first. A run that has values for more of the goals beats any score, and a failed run is last. */
export function compareVerdicts(a: Verdict | undefined, b: Verdict | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return Number(b.enough) - Number(a.enough) || lacks(a) - lacks(b) || b.score - a.score || 0;
}
