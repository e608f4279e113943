import { columns } from "../../columns.ts";
import { timed } from "../timed.ts";
import { aplombDrape } from "./aplomb.ts";
import { type Drape, isDraped, stretchOf } from "./drape.ts";
import { JOLT_DEFAULT_ITERATIONS, joltDrape } from "./jolt.ts";

const WARM_UP = 60;
const STEPS_A_SAMPLE = 10;
const ITERATIONS = [JOLT_DEFAULT_ITERATIONS, 10, 15, 20, 30, 40, 60, 80];

interface Trial {
  name: string;
  side: number;
  start(): Drape;
}

interface Result extends Trial {
  ms: number;
  stretch: number;
  isValid: boolean;
}

/** The trials take turns, a few steps at a time, so that a busy spell hits them alike. */
function measure(trials: Trial[], steps: number): Result[] {
  const runs = trials.map((trial) => ({ trial, drape: trial.start(), ms: 0, stretch: 0 }));
  for (let done = 0; done < steps; done += STEPS_A_SAMPLE) {
    const count = Math.min(STEPS_A_SAMPLE, steps - done);
    for (const run of runs) {
      const ms = timed(() => {
        for (let i = 0; i < count; i++) run.drape.step();
      });
      run.ms += ms / steps;
      run.stretch += (stretchOf(run.drape.vertices(), run.trial.side) * count) / steps;
    }
  }
  return runs.map(({ trial, drape, ms, stretch }) => {
    const isValid = isDraped(drape.vertices());
    drape.close();
    return { ...trial, ms, stretch, isValid };
  });
}

const aplomb = (side: number, selfCollision: boolean, zoom = 1): Trial => ({
  name: `aplomb${zoom > 1 ? ", wider" : ""}${selfCollision ? ", self-collision" : ""}`,
  side,
  start: () => aplombDrape(side, selfCollision, zoom),
});

const jolt = (side: number, iterations: number): Trial => ({
  name: `jolt, ${iterations} iterations`,
  side,
  start: () => joltDrape(side, iterations),
});

const times = (a: Result, b: Result): string =>
  a.isValid && b.isValid ? (a.ms / b.ms).toFixed(2) : "invalid";

/** The most with which Jolt still stretches as much as Aplomb. To stretch less would cost it more. */
function matchIterations(side: number, steps: number): number {
  const [{ stretch }] = measure([aplomb(side, false)], steps);
  let found = ITERATIONS[0];
  for (const iterations of ITERATIONS.slice(1)) {
    if (measure([jolt(side, iterations)], steps)[0].stretch < stretch) break;
    found = iterations;
  }
  return found;
}

export function clothReport(side: number, steps: number): string {
  const fine = Math.round(side * Math.sqrt(10));
  measure([aplomb(side, false), aplomb(side, true), jolt(side, ITERATIONS[0])], WARM_UP);
  const iterations = matchIterations(side, steps);
  const zoom = (fine - 1) / (side - 1);
  const results = measure(
    [
      ...[side, fine].flatMap((size) => [aplomb(size, false), aplomb(size, true)]),
      aplomb(fine, false, zoom),
      aplomb(fine, true, zoom),
      ...[...new Set([JOLT_DEFAULT_ITERATIONS, iterations])].map((count) => jolt(side, count)),
    ],
    steps,
  );
  const [plain, colliding, finePlain, fineColliding, widePlain, wideColliding, ...peers] = results;
  const peer = peers.at(-1)!;
  const rows = results.map(({ name, side: size, ms, stretch, isValid }) => [
    name,
    `${size}×${size}`,
    ms.toFixed(2),
    (100 * stretch).toFixed(3),
    isValid ? "yes" : "no",
  ]);
  return [
    columns([["engine", "vertices", "ms a step", "stretch %", "draped"], ...rows]),
    `self-collision: ${times(colliding, plain)} times the time`,
    `10 times the vertices, finer: ${times(finePlain, plain)} times the time, and ${times(fineColliding, colliding)} with self-collision`,
    `10 times the vertices, wider: ${times(widePlain, plain)} times the time, and ${times(wideColliding, colliding)} with self-collision`,
    `jolt at its default over aplomb: ${times(peers[0], plain)}`,
    plain.isValid && peer.isValid && plain.stretch <= peer.stretch
      ? `cloth: ratio ${times(peer, plain)}`
      : "cloth: no ratio",
  ].join("\n");
}
