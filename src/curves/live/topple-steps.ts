import { type Cell, headings, type Sheet } from "../../formats/xlsx/sheet.ts";
import { InputError } from "../../schema/index.ts";
import type { Motion } from "../motion.ts";
import type { ToppleFigures } from "../rules/topple.ts";

/** The input cells. Angles are in degrees. */
export type ToppleCells = Record<"length" | "start" | "push" | "end" | "gravity" | "step", string>;

/** Steps of the accurate curve. They grow with the time to fall, so they always reach the floor. */
const STEPS = 300;

/** The rectangle rule's step is given, so it has rows to spare for a longer fall. */
const SPARE = 5;
const MAX_RECTANGLE_STEPS = 2000;

/** The row, from 1, of the state at time 0. */
const FIRST = 9;

const [K, H, END, LAST, SIDE, DURATION] = [1, 2, 3, 4, 5, 6].map((row) => `$B$${row}`);

const cell = (formula: string, value: number): Cell => ({ formula, value });

/** A sheet that steps θ'' = k sin θ, by Runge-Kutta-Nyström of the fourth order or by rectangles. */
export function toppleSteps(
  name: string,
  motion: Motion,
  cells: ToppleCells,
): { sheet: Sheet; duration: string; angleAt: (time: string) => string } {
  const figures = motion.figures as ToppleFigures;
  const { step, endAngle } = figures;
  const k = figures.gravity / figures.length;
  const h = step ?? longestFall(figures, k) / STEPS;
  const count = step ? rectangleRows(motion.duration / step) : STEPS;
  const { rows, angles } = stateRows(figures, cells, { k, h, count });
  const column = (letter: string, sheet = ""): string =>
    `${sheet}$${letter}$${FIRST}:$${letter}$${FIRST + count}`;

  const down = angles.findIndex((angle) => Math.abs(angle) >= endAngle);
  const [angle, speed] = ["A", "B"].map((letter) => `INDEX(${column(letter)},${LAST})`);
  // Energy gives the speed at the floor, and the last part of a step goes at the mean of the two.
  const landing = `${SIDE}*SQRT(${speed}^2+2*${K}*(COS(${angle})-COS(${END})))`;
  const meanSpeed = step ? speed : `((${speed}+${landing})/2)`;
  const figureRows = [
    ["k = g / l", cell(`${cells.gravity}/${cells.length}`, k)],
    ["Step (s)", cell(step ? cells.step : `${LONGEST_FALL}/${STEPS}`, h)],
    ["End angle (rad)", cell(`RADIANS(${cells.end})`, endAngle)],
    ["Rows above the floor", cell(`MATCH(1,${column("D")},0)-1`, down)],
    ["Side it falls to", cell(`SIGN(INDEX(${column("A")},${LAST}+1))`, Math.sign(angles[down]))],
    [
      "Time to the floor (s)",
      cell(`(${LAST}-1)*${H}+(${SIDE}*${END}-${angle})/${meanSpeed}`, motion.duration),
    ],
  ];
  const header = [
    "θ (rad)",
    "θ'",
    "θ''",
    "down",
    ...(step ? [] : ["θ'' midway", "θ'' at the end", "θ'''"]),
  ];

  function angleAt(time: string): string {
    const here = `${name}!`;
    const steps = `INT(${time}/${here}${H})`;
    const since = `(${time}-${steps}*${here}${H})`;
    const [theta, first, second, third] = ["A", "B", "C", "G"].map(
      (letter) => `INDEX(${column(letter, here)},${steps}+1)`,
    );
    const slope = step ? first : `(${first}+${since}*(${second}/2+${since}*${third}/6))`;
    const falling = `DEGREES(${theta}+${since}*${slope})`;
    // Asked this way round, a table that ends too soon still shows the part that it has.
    return `IF(${time}>=IFERROR(${here}${DURATION},1E+99),${here}${SIDE}*${cells.end},${falling})`;
  }

  return {
    sheet: {
      name,
      rows: [...figureRows, [], headings(header), ...rows],
      widths: header.map(() => 21),
    },
    duration: `${name}!${DURATION}`,
    angleAt,
  };
}

function rectangleRows(steps: number): number {
  if (steps <= MAX_RECTANGLE_STEPS) return Math.max(SPARE * Math.ceil(steps), STEPS);
  const reason = `the fall takes ${Math.ceil(steps)} steps, and a workbook holds ${MAX_RECTANGLE_STEPS}.`;
  throw new InputError(["step"], `${reason} Use a longer step, or write a .csv.`);
}

/**
 * Seconds within which it is surely down. With s the speed, over √k, that its energy is away from
 * balancing, the way from the top to the bottom takes under 1.2 asinh(4 / s) / √k. Pushed toward
 * upright, it may go that way twice.
 */
function longestFall({ startAngle, startAngularVelocity }: ToppleFigures, k: number): number {
  const [lean, push] = [2 * Math.sin(startAngle / 2), startAngularVelocity / Math.sqrt(k)];
  const turns =
    lean * push < 0
      ? 2 * Math.asinh(4 / Math.sqrt(Math.abs(lean ** 2 - push ** 2)))
      : Math.asinh(4 / Math.max(Math.abs(lean), Math.abs(push)));
  return (1.2 * turns) / Math.sqrt(k);
}

const [LEAN, PUSH] = [`(2*SIN($A$${FIRST}/2))`, `($B$${FIRST}/SQRT(${K}))`];

/** `longestFall` as a formula. */
const LONGEST_FALL = `1.2*IF(${LEAN}*${PUSH}<0,2*ASINH(4/SQRT(ABS(${LEAN}^2-${PUSH}^2))),ASINH(4/MAX(ABS(${LEAN}),ABS(${PUSH}))))/SQRT(${K})`;

/** Each formula stands beside the same sum, which gives the result that the file caches. */
function stateRows(
  { startAngle, startAngularVelocity, endAngle, step }: ToppleFigures,
  cells: ToppleCells,
  { k, h, count }: { k: number; h: number; count: number },
): { rows: Cell[][]; angles: number[] } {
  const rows: Cell[][] = [];
  const angles: number[] = [];
  let [angle, speed] = [startAngle, startAngularVelocity];
  let formulas = [`RADIANS(${cells.start})`, `RADIANS(${cells.push})`];
  for (let row = FIRST; row <= FIRST + count; row++) {
    const [A, B, C, E, F] = ["A", "B", "C", "E", "F"].map((letter) => letter + row);
    const start = k * Math.sin(angle);
    const middle = k * Math.sin(angle + h * (speed / 2 + (h * start) / 8));
    const end = k * Math.sin(angle + h * (speed + (h * middle) / 2));
    const state = [
      cell(formulas[0], angle),
      cell(formulas[1], speed),
      cell(`${K}*SIN(${A})`, start),
      cell(`IF(ABS(${A})>=${END},1,0)`, Number(Math.abs(angle) >= endAngle)),
    ];
    const stages = [
      cell(`${K}*SIN(${A}+${H}*(${B}/2+${H}*${C}/8))`, middle),
      cell(`${K}*SIN(${A}+${H}*(${B}+${H}*${E}/2))`, end),
      cell(`${K}*COS(${A})*${B}`, k * Math.cos(angle) * speed),
    ];
    rows.push(step ? state : [...state, ...stages]);
    angles.push(angle);
    if (step) {
      formulas = [`${A}+${H}*${B}`, `${B}+${H}*${C}`];
      [angle, speed] = [angle + h * speed, speed + h * start];
    } else {
      formulas = [`${A}+${H}*(${B}+${H}*(${C}+2*${E})/6)`, `${B}+${H}*(${C}+4*${E}+${F})/6`];
      angle += h * (speed + (h * (start + 2 * middle)) / 6);
      speed += (h * (start + 4 * middle + end)) / 6;
    }
  }
  return { rows, angles };
}
