import type { ClipNode } from "../../clip/clip.ts";
import type { Take } from "../../clip/take.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { snapshotOf, type Snapshot } from "./snapshot.ts";

/** Enough to meet each phase of a gait, and few enough to cost nothing. */
const SAMPLES = 48;

export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** The item with the highest score, and the first of equals. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let [found, toBeat]: [Item | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const own = score(item);
    if (own > toBeat) [found, toBeat] = [item, own];
  }
  return found;
}

export function meanOf(vectors: readonly Readonly<Vec3>[]): Vec3 {
  const sum = vectors.reduce<Vec3>((total, vector) => vec3.add(total, vector), [0, 0, 0]);
  return vec3.scale(sum, 1 / Math.max(1, vectors.length));
}

/** The unit vector from the middle of some nodes to the middle of others. */
export function directionIn(pose: Snapshot, from: readonly number[], to: readonly number[]): Vec3 {
  const middle = (nodes: readonly number[]) => meanOf(nodes.map((node) => pose.positions[node]));
  return vec3.normalize(vec3.subtract(middle(to), middle(from)));
}

/**
 * A take's hierarchy and a sample of its poses, in the file's space. Shapes are judged on the
 * poses, as some files' rest pose is a heap of bones along one axis.
 */
export class Skeleton {
  readonly nodes: readonly ClipNode[];
  readonly bones: readonly number[];
  /** Bones and tips, parents first. */
  readonly joints: readonly number[];
  readonly rest: Snapshot;
  readonly poses: readonly Snapshot[];
  readonly #tips: ReadonlySet<number>;
  /** The nearest joint above each node, and the joints next below it. */
  readonly #parents: (number | undefined)[] = [];
  readonly #children: number[][];
  readonly #distances = new Map<number, number>();

  constructor({ clip: { nodes }, bones, tips, frameCount }: Take) {
    const joints = new Set([...bones, ...tips]);
    this.nodes = nodes;
    this.#tips = new Set(tips);
    this.joints = [...joints].sort((a, b) => a - b);
    this.bones = this.joints.filter((joint) => !this.isTip(joint));
    this.#children = nodes.map(() => []);
    nodes.forEach(({ parent }, node) => {
      const above = parent === undefined || joints.has(parent) ? parent : this.#parents[parent];
      this.#parents.push(above);
      if (above !== undefined && joints.has(node)) this.#children[above].push(node);
    });
    const count = Math.min(SAMPLES, frameCount);
    this.rest = snapshotOf(nodes);
    this.poses = Array.from({ length: count }, (_, i) =>
      snapshotOf(nodes, Math.floor(((i + 0.5) * frameCount) / count)),
    );
  }

  isTip(node: number): boolean {
    return this.#tips.has(node);
  }

  parent(node: number): number | undefined {
    return this.#parents[node];
  }

  children(node: number): readonly number[] {
    return this.#children[node];
  }

  /** `node` and the nodes above it, joints or not, nearest first. */
  lineage(node: number): number[] {
    const line = [];
    for (let at: number | undefined = node; at !== undefined; at = this.nodes[at].parent) {
      line.push(at);
    }
    return line;
  }

  /** Whether `node` is `top` or hangs from it. */
  holds(top: number, node: number): boolean {
    let at: number | undefined = node;
    while (at !== undefined && at > top) at = this.nodes[at].parent;
    return at === top;
  }

  below(top: number): number[] {
    const found = [...this.children(top)];
    for (const joint of found) found.push(...this.children(joint));
    return found;
  }

  /** The lowest node that holds them all. */
  fork(nodes: readonly number[]): number | undefined {
    return this.lineage(nodes[0]).find((top) => nodes.every((node) => this.holds(top, node)));
  }

  distances(a: number, b: number): number[] {
    return this.poses.map(({ positions }) => vec3.distance(positions[a], positions[b]));
  }

  distance(a: number, b: number): number {
    const key = a * this.nodes.length + b;
    if (!this.#distances.has(key)) this.#distances.set(key, median(this.distances(a, b)));
    return this.#distances.get(key)!;
  }

  /** How much the distance between two nodes varies, but for a stray pose or two. */
  slack(a: number, b: number): number {
    const distances = this.distances(a, b);
    return quantile(distances, 0.95) - quantile(distances, 0.05);
  }

  /** How far a node strays from where it starts. */
  travel(node: number): number {
    const start = this.poses[0].positions[node];
    return Math.max(...this.poses.map(({ positions }) => vec3.distance(positions[node], start)));
  }

  /** Whether its own position keys differ. */
  slides(node: number): boolean {
    const values = this.nodes[node].tracks.position?.values;
    const size = 1e-4 * vec3.length(this.nodes[node].rest.position);
    return values?.some((value, i) => Math.abs(value - values[i % 3]) > size) ?? false;
  }

  /** For messages. */
  label(node: number): string {
    return this.nodes[node].name || `node ${node}`;
  }
}
