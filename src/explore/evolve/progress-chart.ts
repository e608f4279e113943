import type { Chart, ChartPanel, ChartSeries } from "../../formats/charts/chart.ts";
import type { Goal } from "./goals.ts";
import type { Generation } from "./search.ts";

const MOST_GOALS = 5;
/** Longer than this, a label is taller than its panel. */
const LABEL_LENGTH = 22;

/** The score by generation and, below it, what the best run made of each goal. */
export function progressChart(
  title: string,
  generations: readonly Generation[],
  goals: readonly Goal[],
): Chart {
  const x = generations.map(({ number }) => number);
  const seriesOf = (name: string, read: (each: Generation) => number | null): ChartSeries => ({
    name,
    x,
    y: generations.map((generation) => read(generation) ?? NaN),
  });
  const bestOf = (read: Parameters<typeof seriesOf>[1]): ChartSeries => ({
    ...seriesOf("best run so far", read),
    dots: x.length <= 100,
  });
  const score = bestOf(({ best }) => (best.goals.includes(null) ? null : best.score));
  const shown = goals.slice(0, MOST_GOALS);
  const panels = shown.map(({ label, enough }, i): ChartPanel => {
    const name = label.replace(/^\w+ /, "");
    const limit = enough === undefined ? [] : [seriesOf("enough", () => enough)];
    return {
      y: { label: name.length <= LABEL_LENGTH ? name : `goal ${i + 1}` },
      series: [
        bestOf(({ best }) => best.goals[i]),
        ...limit.map((series) => ({ ...series, line: "dashed" as const })),
      ],
    };
  });
  return {
    title,
    x: { label: "generation", whole: true },
    panels: [
      { y: { label: "score" }, series: [score, seriesOf("median run", ({ median }) => median)] },
      ...panels,
    ],
    notes: shown.map(
      ({ label, weight }, i) => `Goal ${i + 1}: ${label}, with a weight of ${weight}.`,
    ),
  };
}
