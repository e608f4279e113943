// A link that is past its limit splits the particle at one of its ends, across the link. The rip
// then runs on from both of its tips for as long as it meets cloth that is taut enough.
import { nextCorner, previousCorner } from "../../geometry/edges.ts";
import { pointAt } from "../../geometry/points.ts";
import { mix } from "../../geometry/triple-table.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import type { Fans } from "./fans.ts";
import type { SoftModel } from "./model.ts";

/**
 * One rip relieves the cloth round it, so links with less than this share of the worst strain wait
 * for the next step. Otherwise a sheet under even load would crumble all over.
 */
const WORST_SHARE = 0.7;
/** A rip that has begun runs on at this share of the strain that begins one, as in real cloth. */
const RUNNING_LOAD = 0.4;
/** The tangent of the most that a running rip strays by, which makes its edge ragged. */
const FRAYING = 0.9;

/** Chooses the edges of a sheet that one step cuts. Its links are its edges. */
export class Rips {
  readonly #model: SoftModel;
  readonly #fans: Fans;
  /** Both halves of a pinned particle would stay where it is, so none is split. */
  readonly #pinned: ReadonlySet<number>;
  /** A link's strain, over its limit. */
  readonly #loadOf: (link: number) => number;
  readonly #cuts = new Set<number>();
  readonly #relieved = new Set<number>();

  constructor(
    model: SoftModel,
    fans: Fans,
    pinned: ReadonlySet<number>,
    loadOf: (link: number) => number,
  ) {
    this.#model = model;
    this.#fans = fans;
    this.#pinned = pinned;
    this.#loadOf = loadOf;
  }

  cut(suspects: readonly number[]): ReadonlySet<number> {
    const loads = suspects.map((link) => ({ link, load: this.#loadOf(link) }));
    let least = 1;
    for (const { link, load } of loads.sort((a, b) => b.load - a.load)) {
      if (load <= least) break;
      if (this.#begin(link)) least = Math.max(least, WORST_SHARE * load);
    }
    return this.#cuts;
  }

  #begin(link: number): boolean {
    const ends = [...this.#model.links.particles.subarray(2 * link, 2 * link + 2)];
    if (ends.some((end) => this.#relieved.has(end))) return false;
    const cutsAt = (end: number): number[] => this.#across(end, this.#along(end, link));
    const able = ends.filter((end) => !this.#pinned.has(end) && cutsAt(end).length > 0);
    // The tip of an earlier rip is on a border.
    const start = able.find((end) => this.#isOnBorder(end)) ?? able.at(0);
    if (start === undefined) return false;
    const edges = cutsAt(start);
    if (this.#isOnBorder(start)) {
      // One cut is enough there, and the most even one runs straight on.
      const smallerPiece = (edge: number): number =>
        Math.min(...this.#fans.piecesAt(start, new Set([edge])).map((piece) => piece.length));
      edges.sort((a, b) => smallerPiece(b) - smallerPiece(a)).length = 1;
    }
    const path = new Set([start]);
    for (const edge of edges) this.#run(start, edge, path);
    this.#relieve(path);
    return true;
  }

  #run(from: number, first: number, path: Set<number>): void {
    for (let edge: number | undefined = first; edge !== undefined;) {
      this.#cuts.add(edge);
      const tip = this.#beyond(from, edge);
      if (path.has(tip) || this.#pinned.has(tip) || this.#relieved.has(tip)) return;
      path.add(tip);
      if (this.#isOnBorder(tip)) return;
      const taut = best(this.#fans.edgesAt(tip), this.#loadOf);
      if (this.#loadOf(taut) < RUNNING_LOAD) return;
      const heading = this.#along(from, edge);
      const onward = (next: number): number => vec3.dot(heading, this.#along(tip, next));
      const stray = (FRAYING * mix(tip)) / 2 ** 31;
      const pull = vec3.addScaled(this.#along(tip, taut), heading, stray);
      const ahead = this.#across(tip, pull).filter((next) => onward(next) > 0);
      [from, edge] = [tip, ahead.length > 0 ? best(ahead, onward) : undefined];
    }
  }

  /** A rip relieves the cloth for as far round it as it is long. */
  #relieve(path: ReadonlySet<number>): void {
    const reached = new Map([...path].map((particle) => [particle, 0]));
    for (const [particle, cells] of reached) {
      this.#relieved.add(particle);
      if (cells === path.size) continue;
      for (const corner of this.#fans.cornersAt(particle)) {
        const next = this.#model.triangles[nextCorner(corner)];
        if (!reached.has(next) && !this.#relieved.has(next)) reached.set(next, cells + 1);
      }
    }
  }

  #along(particle: number, link: number): Vec3 {
    return vec3.normalize(this.#offset(particle, this.#beyond(particle, link)));
  }

  /** The edges at a particle that part the triangles toward a direction from those behind. */
  #across(particle: number, toward: Vec3): number[] {
    const isAhead = (corner: number): boolean => {
      const [a, b] = [nextCorner(corner), previousCorner(corner)].map((at) =>
        this.#offset(particle, this.#model.triangles[at]),
      );
      return vec3.dot(vec3.add(a, b), toward) > 0;
    };
    return this.#fans
      .cornersAt(particle)
      .filter(isAhead)
      .flatMap((corner) => this.#fans.sidesOf(corner))
      .filter(({ beyond }) => beyond >= 0 && !isAhead(beyond))
      .map(({ edge }) => edge);
  }

  #isOnBorder(particle: number): boolean {
    return this.#fans.edgesAt(particle).length > this.#fans.cornersAt(particle).length;
  }

  #beyond(particle: number, edge: number): number {
    const { particles } = this.#model.links;
    return particles[2 * edge] + particles[2 * edge + 1] - particle;
  }

  /** At rest. */
  #offset(from: number, to: number): Vec3 {
    const { positions } = this.#model;
    return vec3.subtract(pointAt(positions, to), pointAt(positions, from));
  }
}

const best = (items: readonly number[], rate: (item: number) => number): number =>
  items.reduce((a, b) => (rate(b) > rate(a) ? b : a));
