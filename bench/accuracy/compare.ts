import { columns } from "../columns.ts";
import { Unsupported } from "../engines/engine.ts";
import { importEngine, type EngineName } from "../engines/index.ts";
import { runCase, type AccuracyCase } from "./case.ts";

interface Judgement {
  holds: boolean;
  text: string;
}

export interface CaseComparison extends Pick<AccuracyCase, "name" | "expect"> {
  results: Record<string, Judgement>;
}

async function judge(accuracyCase: AccuracyCase, engine: EngineName): Promise<Judgement> {
  const [low, high] = accuracyCase.expect;
  try {
    const value = Number(await runCase(accuracyCase, await importEngine(engine)));
    const holds = value >= low && value <= high;
    return { holds, text: `${holds ? "ok  " : "MISS"} ${Number(value.toPrecision(4))}` };
  } catch (error) {
    if (error instanceof Unsupported) return { holds: false, text: "lacks it" };
    console.error(`${engine}, ${accuracyCase.name}: ${error}`);
    return { holds: false, text: "MISS threw" };
  }
}

export async function compareCase(
  accuracyCase: AccuracyCase,
  engines: EngineName[],
): Promise<CaseComparison> {
  const results: CaseComparison["results"] = {};
  for (const engine of engines) results[engine] = await judge(accuracyCase, engine);
  return { name: accuracyCase.name, expect: accuracyCase.expect, results };
}

/** A table of figures, then how many cases each engine holds. */
export function accuracyReport(comparisons: CaseComparison[]): string {
  const engines = Object.keys(comparisons[0].results);
  const rows = comparisons.map(({ name, expect, results }) => [
    name,
    expect.join(" to "),
    ...engines.map((engine) => results[engine].text),
  ]);
  const scores = engines.map((engine) => {
    const held = comparisons.filter(({ results }) => results[engine].holds);
    return `${engine} ${held.length}/${comparisons.length}`;
  });
  return `${columns([["case", "expected", ...engines], ...rows])}\n\naccuracy: ${scores.join(", ")}`;
}
