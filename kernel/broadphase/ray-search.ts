import { FloatWide, LANES } from "../math/float-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { NONE } from "../memory/list";
import { SEARCH_STACK } from "./box-search";
import { ROOT, Tree, TreeNode } from "./tree";

class Waiting {
  constructor(
    public child: i32,
    public distance: f32,
  ) {}
}

/** Goes through the items of a tree that a box of half-size `half` meets on a ray, near ones first. */
export class RaySearch {
  lowOrigin: Vec3Wide;
  highOrigin: Vec3Wide;
  slowness: Vec3Wide;
  nodes: Ref<Span<TreeNode>>;
  waiting: i32;
  stack: Inline<Waiting, typeof SEARCH_STACK>;

  constructor(tree: Tree, origin: Vec3, direction: Vec3, half: Vec3) {
    const safe = direction.abs().max(Vec3.splat(1e-12)).withSignsOf(direction);
    this.lowOrigin = Vec3Wide.splat(origin.add(half));
    this.highOrigin = Vec3Wide.splat(origin.sub(half));
    this.slowness = Vec3Wide.splat(Vec3.splat(1).div(safe));
    this.nodes = tree.nodes.all.items;
    this.waiting = i32(tree.count > 0);
    this.stack.put(0, new Waiting(ROOT, 0));
  }

  /** The next item within `limit`, or NONE. */
  next(limit: f32): i32 {
    let waiting = this.waiting;
    while (waiting > 0) {
      const top = this.stack.at(--waiting);
      const child = top.child;
      if (top.distance > limit) continue;
      if (child < 0) {
        this.waiting = waiting;
        return ~child;
      }
      const node = this.nodes.at(child);
      const lows = node.low.sub(this.lowOrigin).mul(this.slowness);
      const highs = node.high.sub(this.highOrigin).mul(this.slowness);
      const nears = lows.min(highs);
      const fars = lows.max(highs);
      const enter = nears.x.max(nears.y).max(nears.z.max(FloatWide.zero()));
      const leave = fars.x.min(fars.y).min(fars.z.min(FloatWide.splat(limit)));
      const floor = waiting;
      // A free lane's box is inside out, which the slab test alone would not notice.
      let hits = enter.atMost(leave.times(1.000001)).where(node.low.x.atMost(node.high.x)).bits();
      for (; hits != 0; hits &= hits - 1) {
        const lane = ctz(hits) & (LANES - 1);
        const distance = enter.lane(lane);
        let hole = waiting++;
        for (; hole > floor && this.stack.at(hole - 1).distance < distance; hole--) {
          this.stack.put(hole, this.stack.at(hole - 1));
        }
        this.stack.put(hole, new Waiting(node.children.at(lane), distance));
      }
    }
    return NONE;
  }
}
