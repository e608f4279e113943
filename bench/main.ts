import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { cases } from "./accuracy/cases.ts";
import { accuracyReport, compareCase } from "./accuracy/compare.ts";
import { ENGINE_NAMES, type EngineName } from "./engines/index.ts";
import { noiseReport } from "./own/noise.ts";
import { scaleReport } from "./own/scale.ts";
import { solversReport } from "./own/solvers.ts";
import { startupReport } from "./own/startup.ts";
import { threadsLine } from "./own/threads.ts";
import { threeReport } from "./own/three.ts";
import { compare, type CompareOptions } from "./speed/compare.ts";
import { speedReport } from "./speed/report.ts";
import { SCENE_NAMES, type SceneName } from "./speed/scenes/index.ts";

interface SharedOptions {
  engines: EngineName[];
  json?: boolean;
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero.");
  return Number(text);
}

function engineList(text: string): EngineName[] {
  const names = text.split(",") as EngineName[];
  if (names.every((name) => ENGINE_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`The engines are ${ENGINE_NAMES.join(", ")}.`);
}

const program = new Command("npm run bench --").exitOverride(({ exitCode }) =>
  process.exit(exitCode === 0 ? 0 : 2),
);

function benchmark(name: string, isDefault = false): Command {
  const engines = new Option("--engines <a,b>", `some of ${ENGINE_NAMES.join(", ")}`)
    .argParser(engineList)
    .default(["aplomb", "rapier", "jolt", "havok"]);
  return program
    .command(name, { isDefault })
    .addOption(engines)
    .option("--json", "print the results as JSON");
}

benchmark("speed", true)
  .description("time scenes, and end with `NAME: ratio R` for each (the default command)")
  .addArgument(new Argument("[scenes...]").choices(SCENE_NAMES).default(SCENE_NAMES, "all"))
  .option("--runs <n>", "runs of each engine, of which the best counts", wholeNumber, 3)
  .option("--threads <n>", "threads, for the engines that have them", wholeNumber, 1)
  .option("--cap <seconds>", "time after which a run stops early", wholeNumber, 20)
  .action(async (scenes: SceneName[], options: SharedOptions & CompareOptions) => {
    const comparisons = [];
    for (const scene of scenes) comparisons.push(await compare(scene, options));
    console.log(options.json ? JSON.stringify(comparisons, null, 2) : speedReport(comparisons));
  });

benchmark("accuracy")
  .description("measure the accuracy cases; exit 1 when the first engine misses one")
  .option("--only <text>", "only the cases with this in their names", "")
  .action(async ({ engines, only, json }: SharedOptions & { only: string }) => {
    const chosen = cases.filter(({ name }) => name.includes(only));
    if (chosen.length === 0) program.error(`error: no case has "${only}" in its name`);
    const comparisons = [];
    for (const accuracyCase of chosen) comparisons.push(await compareCase(accuracyCase, engines));
    console.log(json ? JSON.stringify(comparisons, null, 2) : accuracyReport(comparisons));
    process.exitCode = comparisons.every(({ results }) => results[engines[0]].holds) ? 0 : 1;
  });

program
  .command("threads")
  .description("time Aplomb on several threads against one")
  .addArgument(new Argument("[scenes...]").choices(SCENE_NAMES).default(["pyramid", "pile"]))
  .option("--threads <n>", "threads to compare with one", wholeNumber, 2)
  .option("--runs <n>", "runs of each, of which the best counts", wholeNumber, 3)
  .action(async (scenes: SceneName[], { threads, runs }: { threads: number; runs: number }) => {
    for (const scene of scenes) console.log(await threadsLine(scene, threads, runs));
  });

program
  .command("scale")
  .description("time a wide pile against one of a tenth as many bodies, and measure its memory")
  .option("--bodies <n>", "bodies in the wide pile", wholeNumber, 30_000)
  .option("--runs <n>", "runs of each, of which the best counts", wholeNumber, 3)
  .action(async ({ bodies, runs }: { bodies: number; runs: number }) =>
    console.log(await scaleReport(bodies, runs)),
  );

program
  .command("startup")
  .description("measure the `aplomb` entry's gzipped size, and the time from import to first step")
  .option("--runs <n>", "fresh processes, of which the median counts", wholeNumber, 15)
  .action(({ runs }: { runs: number }) => console.log(startupReport(runs)));

program
  .command("three")
  .description("time a pile's step against the updating of three.js from it")
  .option("--bodies <n>", "bodies in the pile", wholeNumber, 10_000)
  .action(async ({ bodies }: { bodies: number }) => console.log(await threeReport(bodies)));

program
  .command("flock")
  .description("time a flock against Yuka's, on the same rules")
  .option("--boids <n>", "boids in the flock", wholeNumber, 10_000)
  .option("--steps <n>", "steps that are timed", wholeNumber, 60)
  .action(async ({ boids, steps }: { boids: number; steps: number }) => {
    const { flockReport } = await import("./own/flock.ts");
    console.log(await flockReport(boids, steps));
  });

program
  .command("sweep")
  .description("time a sweep on two workers against one")
  .option("--runs <n>", "runs in the sweep", wholeNumber, 200)
  .option("--rounds <n>", "sweeps of each, of which the best counts", wholeNumber, 2)
  .action(async ({ runs, rounds }: { runs: number; rounds: number }) => {
    const { sweepReport } = await import("./own/sweep.ts");
    console.log(await sweepReport(runs, rounds));
  });

program
  .command("solvers")
  .description("measure both solvers' error and cost as the number of constraints grows")
  .action(async () => console.log(await solversReport()));

program
  .command("noise")
  .description("time 3D noise against simplex-noise and three's ImprovedNoise")
  .option("--runs <n>", "runs of each, of which the best counts", wholeNumber, 20)
  .action(async ({ runs }: { runs: number }) => console.log(await noiseReport(runs)));

program
  .command("particles")
  .description("time particles against three.quarks, and ten times as many against those")
  .option("--count <n>", "particles alive at once", wholeNumber, 100_000)
  .action(async ({ count }: { count: number }) => {
    const { particlesReport } = await import("./own/particles.ts");
    console.log(await particlesReport(count));
  });

program
  .command("cloth")
  .description("time a draped sheet against Jolt's, then with self-collision and ten times as fine")
  .option("--side <n>", "vertices along each side of the sheet", wholeNumber, 64)
  .option("--steps <n>", "steps that are timed", wholeNumber, 120)
  .action(async ({ side, steps }: { side: number; steps: number }) => {
    const { clothReport } = await import("./own/cloth/report.ts");
    console.log(clothReport(side, steps));
  });

program
  .command("evolve")
  .description("time the two example searches on 2 workers; exit 1 when one finds nothing")
  .option("--seeds <n>", "searches of each, from seed 1, which is their own", wholeNumber, 1)
  .action(async ({ seeds }: { seeds: number }) => {
    const { evolveReport } = await import("./own/evolve/report.ts");
    for await (const { holds, words } of evolveReport(seeds)) {
      console.log(words);
      if (!holds) process.exitCode = 1;
    }
  });

await program.parseAsync();
