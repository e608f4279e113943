// A tree of boxes with four children a node, which one SIMD test covers. A box that moves is
// refitted in place; the owner rebuilds the tree once enough of that has worn it.
import { Bounds } from "../math/bounds";
import { FloatWide, LANES } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { List, NONE, Pool } from "../memory/list";

export const ROOT = 0;
/** The root is no node's child, so its index can mark a free lane. */
export const EMPTY = 0;
export const MAX_DEPTH = 48;
/** Refits for each item before a rebuild pays. */
const WEAR_PER_ITEM = 6;

/** A "place" is one lane of one node: `node * LANES + lane`. */
export class TreeNode {
  low: Vec3Wide;
  high: Vec3Wide;
  /** A node's index, `~item`, or EMPTY. */
  children: Inline<i32, typeof LANES>;
  /** The place that holds this node, or NONE. */
  place: i32;

  bounds(lane: i32): Bounds {
    return new Bounds(this.low.lane(lane), this.high.lane(lane));
  }
  setBounds(lane: i32, bounds: Bounds): void {
    this.low.setLane(lane, bounds.low);
    this.high.setLane(lane, bounds.high);
  }
  union(): Bounds {
    return this.bounds(0)
      .union(this.bounds(1))
      .union(this.bounds(2).union(this.bounds(3)));
  }
  /** One bit for each lane that overlaps the box. */
  overlaps(low: Vec3Wide, high: Vec3Wide): i32 {
    const gaps = this.low.sub(high).max(low.sub(this.high));
    return gaps.x.max(gaps.y).max(gaps.z).atMost(FloatWide.zero()).bits();
  }
}

export class Tree {
  nodes: Pool<TreeNode>;
  /** For each item, its place or NONE. */
  places: List<i32>;
  count: i32;
  wear: i32;

  get isWorn(): bool {
    return this.wear > WEAR_PER_ITEM * this.count;
  }
  holds(item: i32): bool {
    return item < this.places.length && this.places.at(item) != NONE;
  }
  nodeAt(place: i32): TreeNode {
    return this.nodes.at(place >> 2);
  }
}

export function addNode(tree: Tree, place: i32): i32 {
  const index = tree.nodes.take();
  const node = tree.nodes.at(index);
  const empty = Bounds.empty();
  node.low = Vec3Wide.splat(empty.low);
  node.high = Vec3Wide.splat(empty.high);
  for (let lane = 0; lane < LANES; lane++) node.children.put(lane, EMPTY);
  node.place = place;
  return index;
}

/** Puts a node, `~item` or EMPTY in a place. */
export function setChild(tree: Tree, place: i32, child: i32, bounds: Bounds): void {
  tree.nodeAt(place).children.put(place & 3, child);
  tree.nodeAt(place).setBounds(place & 3, bounds);
  if (child >= 0) return;
  while (tree.places.length <= ~child) tree.places.push(NONE);
  tree.places.put(~child, place);
}

export function moveItem(tree: Tree, item: i32, bounds: Bounds): void {
  const place = tree.places.at(item);
  tree.nodeAt(place).setBounds(place & 3, bounds);
  refitAbove(tree, place);
}

/** Goes down by least growth. False if that would make the tree too deep. */
export function insertItem(tree: Tree, item: i32, bounds: Bounds): bool {
  if (tree.nodes.all.length == 0) addNode(tree, NONE);
  let index = ROOT;
  for (let depth = 1; depth < MAX_DEPTH; depth++) {
    const node = tree.nodes.at(index);
    const lane = cheapestLane(node, bounds);
    const place = index * LANES + lane;
    const child = node.children.at(lane);
    if (child == EMPTY) {
      setChild(tree, place, ~item, bounds);
      tree.count++;
      refitAbove(tree, place);
      return true;
    }
    index = child > 0 ? child : pushDown(tree, place);
  }
  return false;
}

export function removeItem(tree: Tree, item: i32): void {
  let place = tree.places.at(item);
  tree.places.put(item, NONE);
  tree.count--;
  setChild(tree, place, EMPTY, Bounds.empty());
  while (place >> 2 != ROOT && isEmpty(tree.nodeAt(place))) {
    tree.nodes.giveBack(place >> 2);
    place = tree.nodeAt(place).place;
    setChild(tree, place, EMPTY, Bounds.empty());
  }
  refitAbove(tree, place);
}

function isEmpty(node: TreeNode): bool {
  const children = node.children;
  return (children.at(0) | children.at(1) | children.at(2) | children.at(3)) == EMPTY;
}

/** Replaces an item by a node that holds it. */
function pushDown(tree: Tree, place: i32): i32 {
  const child = tree.nodeAt(place).children.at(place & 3);
  const bounds = tree.nodeAt(place).bounds(place & 3);
  const index = addNode(tree, place);
  setChild(tree, index * LANES, child, bounds);
  setChild(tree, place, index, bounds);
  return index;
}

function cheapestLane(node: TreeNode, bounds: Bounds): i32 {
  const grown = node.high
    .max(Vec3Wide.splat(bounds.high))
    .sub(node.low.min(Vec3Wide.splat(bounds.low)));
  const cost = grown.lengthSquared().times(1.1).sub(node.high.sub(node.low).lengthSquared());
  let best = 0;
  for (let lane = 0; lane < LANES; lane++) {
    if (node.children.at(lane) == EMPTY) return lane;
    if (cost.lane(lane) < cost.lane(best)) best = lane;
  }
  return best;
}

function refitAbove(tree: Tree, changed: i32): void {
  tree.wear++;
  for (let node = tree.nodeAt(changed); node.place != NONE; node = tree.nodeAt(node.place)) {
    const bounds = node.union();
    if (
      tree
        .nodeAt(node.place)
        .bounds(node.place & 3)
        .contains(bounds)
    )
      return;
    tree.nodeAt(node.place).setBounds(node.place & 3, bounds);
    tree.wear++;
  }
}
