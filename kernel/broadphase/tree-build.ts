import { Bounds } from "../math/bounds";
import { LANES } from "../math/float-wide";
import { List, NONE } from "../memory/list";
import { addNode, MAX_DEPTH, setChild, Tree } from "./tree";

export class TreeItem {
  constructor(
    public bounds: Bounds,
    public item: i32,
  ) {}
}

/** The items from `starts[i]` to `starts[i + 1]` go in lane `i`. */
class Partition {
  starts: Inline<i32, 5>;
  count: i32;

  size(part: i32): i32 {
    return this.starts.at(part + 1) - this.starts.at(part);
  }
}

/** Replaces the tree by one of these items, which it reorders. */
export function buildTree(tree: Tree, items: List<TreeItem>): void {
  tree.nodes.all.length = 0;
  tree.nodes.free.length = 0;
  tree.count = items.length;
  tree.wear = 0;
  buildNode(tree, items.items, 0, items.length, NONE, 0);
}

function buildNode(
  tree: Tree,
  items: Span<TreeItem>,
  begin: i32,
  end: i32,
  place: i32,
  depth: i32,
): i32 {
  const index = addNode(tree, place);
  const parts = new Partition();
  parts.starts.put(0, begin);
  parts.starts.put(1, end);
  parts.count = min(end - begin, 1);
  while (parts.count < min(end - begin, LANES)) {
    let largest = 0;
    for (let i = 1; i < parts.count; i++) if (parts.size(i) > parts.size(largest)) largest = i;
    const from = parts.starts.at(largest);
    const to = parts.starts.at(largest + 1);
    // Halving by count is enough for the last few, and bounds the depth for any spread.
    const byCount = end - begin <= LANES || depth > MAX_DEPTH / 2;
    for (let i = parts.count; i > largest; i--) parts.starts.put(i + 1, parts.starts.at(i));
    parts.starts.put(largest + 1, byCount ? (from + to) >> 1 : splitInSpace(items, from, to));
    parts.count++;
  }

  for (let lane = 0; lane < parts.count; lane++) {
    const from = parts.starts.at(lane);
    const here = index * LANES + lane;
    if (parts.size(lane) == 1) setChild(tree, here, ~items.at(from).item, items.at(from).bounds);
    else {
      const child = buildNode(tree, items, from, from + parts.size(lane), here, depth + 1);
      setChild(tree, here, child, tree.nodes.at(child).union());
    }
  }
  return index;
}

/** Parts the items at the middle of their centres' longest axis, and gives the second part's start. */
function splitInSpace(items: Span<TreeItem>, begin: i32, end: i32): i32 {
  const centers = Bounds.empty();
  for (let i = begin; i < end; i++) centers.copy(centers.including(items.at(i).bounds.center()));
  const axis = centers.size().greatestAxis();
  const middle = centers.center().component(axis);

  let split = begin;
  for (let i = begin; i < end; i++) {
    const item = new TreeItem(items.at(i).bounds, items.at(i).item);
    if (item.bounds.center().component(axis) >= middle) continue;
    items.put(i, items.at(split));
    items.put(split++, item);
  }
  return split == begin || split == end ? (begin + end) >> 1 : split;
}
