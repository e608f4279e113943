// A genetic algorithm on real numbers. Its mutation is that of differential evolution, in the form
// "current to p-best" (Zhang and Sanderson, JADE): steps are differences between members, so they
// follow the valleys of the goal and shrink as the population gathers, with no step size to tune.
import { Random } from "../../math/index.ts";

/** One number from 0 to 1 for each value that varies. */
export type Genome = readonly number[];

export interface PopulationOptions<Score> {
  /** For each gene, whether near numbers mean near values, as they do not in a list of names. */
  readonly ordered: readonly boolean[];
  /** Below 0 if the first is better, as `sort` takes it. */
  readonly compare: (first: Score, second: Score) => number;
  readonly size: number;
  readonly seed: number;
  /** A member of the first generation. Genes that are undefined are drawn at random. */
  readonly start?: readonly (number | undefined)[];
}

interface Member<Score> {
  readonly genome: Genome;
  readonly score: Score;
  readonly crossover: number;
}

/** Mates come from this best share. A larger one explores more, and climbs more slowly. */
const ELITE_SHARE = 0.2;
/** The range of a child's step, as a share of the differences that it follows. */
const STEP = [0.4, 0.9] as const;
/**
 * The share of genes that a child takes from the mutant is one of these. Many suit values that act
 * together, as a gait's do, and few suit values that each have many peaks of their own.
 */
const CROSSOVERS = [0.9, 0.9, 0.1];
/** A child has its parent's share but for this chance, so the share that succeeds spreads. */
const FRESH_CROSSOVER = 0.2;
/** The chance that a child has one gene drawn afresh, so that no value is lost for good. */
const FRESH_GENE = 0.08;
/** A population whose genes all lie this close together has nothing left to try. */
const COLLAPSED = 1e-6;
/** Nor has one whose best member has stood for so many generations, and two more for each gene. */
const PATIENCE = 20;

/** Gives generations, and takes their scores. All depends on the seed and on those. */
export class Population<Score> {
  /** The generation that awaits its scores. */
  children: readonly Genome[];
  readonly #ordered: readonly boolean[];
  readonly #compare: PopulationOptions<Score>["compare"];
  readonly #random: Random;
  #members: readonly Member<Score>[] = [];
  /** Parents that were replaced. Differences from them keep steps from shrinking too early. */
  #ancestors: Genome[] = [];
  #stalled = 0;
  /** Those that bred the children. */
  #crossovers: readonly number[] = [];

  constructor({ ordered, compare, size, seed, start = [] }: PopulationOptions<Score>) {
    this.#compare = compare;
    this.#ordered = ordered;
    this.#random = new Random(seed);
    const [first, ...others] = this.#spread(size);
    this.children = [first.map((gene, i) => start[i] ?? gene), ...others];
  }

  /** Each child takes its parent's place unless it is worse, which keeps rival families alive. */
  advance(scores: readonly Score[]): void {
    const compare = this.#compare;
    const parents = this.#members;
    this.#members = this.children.map((genome, i) => {
      if (parents[i] && compare(parents[i].score, scores[i]) < 0) return parents[i];
      if (parents[i]) this.#remember(parents[i].genome);
      return {
        genome,
        score: scores[i],
        crossover: parents[i] ? this.#crossovers[i] : CROSSOVERS[0],
      };
    });
    const ranked = [...this.#members].sort((a, b) => compare(a.score, b.score));
    const isStalled = parents.some(({ score }) => compare(score, ranked[0].score) <= 0);
    this.#stalled = isStalled ? this.#stalled + 1 : 0;
    if (this.#isSpent()) {
      [this.#members, this.#ancestors, this.#stalled] = [[], [], 0];
      this.children = this.#spread(ranked.length);
      return;
    }
    const elite = ranked.slice(0, Math.max(2, Math.round(ELITE_SHARE * ranked.length)));
    const living = this.#members.map(({ genome }) => genome);
    const all = [...living, ...this.#ancestors];
    this.#crossovers = this.#members.map(({ crossover }) =>
      this.#random.next() < FRESH_CROSSOVER ? this.#random.pick(CROSSOVERS) : crossover,
    );
    this.children = living.map((parent, i) => {
      const mate = this.#random.pick(elite).genome;
      const from = this.#pickOther(living, [parent]);
      return this.#breed(
        parent,
        mate,
        from,
        this.#pickOther(all, [parent, from]),
        this.#crossovers[i],
      );
    });
  }

  /** A Latin hypercube: each gene has one member in each of `size` equal parts of its range. */
  #spread(size: number): Genome[] {
    const columns = this.#ordered.map(() => {
      const column: number[] = [];
      for (let part = 0; part < size; part++) {
        column.splice(this.#random.integer(0, part), 0, (part + this.#random.next()) / size);
      }
      return column;
    });
    return Array.from({ length: size }, (_, member) => columns.map((column) => column[member]));
  }

  #breed(parent: Genome, mate: Genome, plus: Genome, minus: Genome, crossover: number): Genome {
    const random = this.#random;
    const step = random.between(...STEP);
    const certain = random.integer(0, parent.length - 1);
    const child = parent.map((gene, i) => {
      if (i !== certain && random.next() >= crossover) return gene;
      if (!this.#ordered[i]) return random.pick([gene, mate[i], plus[i]]);
      const mutant = gene + step * (mate[i] - gene + plus[i] - minus[i]);
      // Half-way to the bound, so that members do not pile up on it.
      return mutant < 0 ? gene / 2 : mutant > 1 ? (gene + 1) / 2 : mutant;
    });
    if (random.next() < FRESH_GENE) child[random.integer(0, child.length - 1)] = random.next();
    return child;
  }

  #pickOther(genomes: readonly Genome[], taken: readonly Genome[]): Genome {
    for (;;) {
      const genome = this.#random.pick(genomes);
      if (!taken.includes(genome)) return genome;
    }
  }

  #remember(genome: Genome): void {
    const [count, size] = [this.#ancestors.length, this.children.length];
    this.#ancestors[count < size ? count : this.#random.integer(0, size - 1)] = genome;
  }

  #isSpent(): boolean {
    if (this.#stalled >= PATIENCE + 2 * this.#ordered.length) return true;
    const [{ genome: first }] = this.#members;
    return this.#members.every(({ genome }) =>
      genome.every((gene, i) => Math.abs(gene - first[i]) < COLLAPSED),
    );
  }
}
