import { Bounds } from "../math/bounds";
import { Vec3Wide } from "../math/vec3-wide";
import { NONE } from "../memory/list";
import { ROOT, Tree, TreeNode } from "./tree";

/** Three children wait for each level of the deepest tree. */
export const SEARCH_STACK = 160;

/** Goes through the items of a tree that overlap a box. */
export class BoxSearch {
  low: Vec3Wide;
  high: Vec3Wide;
  nodes: Ref<Span<TreeNode>>;
  waiting: i32;
  stack: Inline<i32, typeof SEARCH_STACK>;

  constructor(tree: Tree, bounds: Bounds) {
    this.low = Vec3Wide.splat(bounds.low);
    this.high = Vec3Wide.splat(bounds.high);
    this.nodes = tree.nodes.all.items;
    this.waiting = i32(tree.count > 0);
    this.stack.put(0, ROOT);
  }

  /** The next item, or NONE. */
  next(): i32 {
    let waiting = this.waiting;
    while (waiting > 0) {
      const child = this.stack.at(--waiting);
      if (child < 0) {
        this.waiting = waiting;
        return ~child;
      }
      const node = this.nodes.at(child);
      const hits = node.overlaps(this.low, this.high);
      // Writing every lane and counting only the hits leaves nothing to mispredict.
      for (let lane = 0; lane < 4; lane++) {
        this.stack.put(waiting, node.children.at(lane));
        waiting += (hits >> lane) & 1;
      }
    }
    return NONE;
  }
}
