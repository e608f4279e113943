// The kernel follows its indices unchecked, so those of a stored image are checked here, once.
import { InputError } from "../../schema/index.ts";
import {
  EMPTY,
  LANES,
  MAX_DEPTH,
  NeighborsLayout,
  NONE,
  ROOT,
  StateLayout,
  TreeNodeLayout,
} from "../generated/layout.ts";
import type { ListLayout } from "../kernel.ts";
import type { Image, Items } from "./image.ts";

export function need(holds: boolean, what: string): void {
  if (!holds) throw new InputError(["exact"], `its ${what} do not hold together.`);
}

export const isBelow = (value: number, end: number): boolean => value >= 0 && value < end;

/** The records of a pool, and which of them are in use. */
export class Pool {
  readonly items: Items;
  readonly used: number[];
  readonly #isUsed: Uint8Array;

  constructor(image: Image, { all, free }: { all: ListLayout; free: ListLayout }) {
    this.items = image.items(all);
    this.#isUsed = new Uint8Array(this.items.count).fill(1);
    for (const index of image.items(free).words) {
      need(this.has(index), "free lists");
      this.#isUsed[index] = 0;
    }
    this.used = [...this.#isUsed.keys()].filter((index) => this.has(index));
  }

  has(index: number): boolean {
    return this.#isUsed[index] === 1;
  }
}

/** A list of some of a pool's records, each of which knows its place in it, or has NONE. */
export function checkListed(
  list: Items,
  pool: Pool,
  placeOf: (index: number) => number,
  field = 0,
): void {
  const listed = pool.used.filter((index) => placeOf(index) !== NONE);
  const isThere = (index: number): boolean => list.at(placeOf(index), field) === index;
  need(listed.length === list.count && listed.every(isThere), "lists of what is awake");
}

/** Each link is in the chains of its two bodies, and nothing else is in any. */
export function checkGraph(
  image: Image,
  graph: { heads: ListLayout; ends: ListLayout },
  links: Pool,
  sides: readonly [a: number, b: number],
  bodies: Pool,
): void {
  const [heads, ends] = [image.items(graph.heads), image.items(graph.ends)];
  need(heads.count === bodies.items.count, "graphs");
  let found = 0;
  for (let body = 0; body < heads.count; body++) {
    // A chain cannot loop, since each end has one before it.
    for (let end = heads.at(body), before = NONE; end !== NONE; found++) {
      const isOwn = links.has(end >> 1) && links.items.at(end >> 1, sides[end & 1]) === body;
      need(
        isOwn && bodies.has(body) && ends.at(end, NeighborsLayout.previous) === before,
        "graphs",
      );
      [before, end] = [end, ends.at(end, NeighborsLayout.next)];
    }
  }
  need(found === 2 * links.used.length, "graphs");
}

export function checkTree(
  image: Image,
  tree: (typeof StateLayout)["staticTree" | "movingTree"],
  belongs: (body: number) => boolean,
): void {
  const nodes = new Pool(image, tree.nodes);
  const places = image.items(tree.places);
  let [nodesFound, bodiesFound] = [0, 0];
  function visit(node: number, from: number, depth: number): void {
    need(nodes.has(node) && nodes.items.at(node, TreeNodeLayout.place) === from, "trees");
    need(depth <= MAX_DEPTH, "trees");
    nodesFound++;
    for (let lane = 0; lane < LANES; lane++) {
      const child = nodes.items.at(node, TreeNodeLayout.children + lane);
      const place = node * LANES + lane;
      if (child < 0) {
        need(belongs(~child) && places.at(~child) === place, "trees");
        bodiesFound++;
      } else if (child !== EMPTY) visit(child, place, depth + 1);
      else need(isUnreachable(nodes.items, node, lane), "trees");
    }
  }
  if (nodes.items.count > 0) visit(ROOT, NONE, 0);
  const placed = places.words.filter((place) => place !== NONE).length;
  need(nodesFound === nodes.used.length, "trees");
  need(bodiesFound === placed && placed === image.words[tree.count], "trees");
}

/** A free lane has a box that is inside out on every axis. A search that entered it would never end. */
function isUnreachable({ floats }: Items, node: number, lane: number): boolean {
  return [0, 1, 2].every((axis) => {
    const at = node * TreeNodeLayout.words + axis * LANES + lane;
    return floats[at + TreeNodeLayout.low] > 1e20 && floats[at + TreeNodeLayout.high] < -1e20;
  });
}
