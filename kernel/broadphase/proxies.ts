// Keeps each body's broad-phase box round it, and the trees up to date with the boxes.
import { Bounds } from "../math/bounds";
import { lesser } from "../math/scalar";
import { shapeBounds } from "../shapes/shape";
import { Body, BodyType, Proxy, ProxyFlag, Travel } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import {
  BOX_MARGIN,
  BOX_MARGIN_SHARE,
  BOX_STEPS_AHEAD,
  LOOK_AHEAD,
  LOOK_AHEAD_SHARE,
} from "../tuning";
import { insertItem, moveItem, Tree } from "./tree";
import { buildTree, TreeItem } from "./tree-build";

const WEAR_PER_SEARCH = 4;

export function treeOf(body: Body): Tree {
  return body.type == BodyType.Static ? state.staticTree : state.movingTree;
}

/** Predicts the body's next step, and gives it a new box if it needs one. Safe on any thread. */
export function foresee(body: Body, proxy: Proxy): void {
  const time = state.stepTime;
  const swing = lesser(body.swingOf(body.angularVelocity.scale(time)), 2 * body.turnRadius);
  proxy.next = new Travel(body.velocity.scale(time), swing);

  const size = body.shape.innerRadius;
  const fall: f32 = body.isDynamic
    ? 0.5 * state.gravity.length() * abs(body.gravityScale) * time * time
    : 0;
  const tight = new Bounds(body.center, body.center);
  shapeBounds(body.shape, body.pose, tight);
  const padded = tight.grow(swing + fall + 0.5 * lesser(LOOK_AHEAD, LOOK_AHEAD_SHARE * size));
  const margin: f32 =
    body.type == BodyType.Static ? 0 : lesser(BOX_MARGIN, BOX_MARGIN_SHARE * size);
  const roomy = padded.sweep(proxy.next.path.scale(BOX_STEPS_AHEAD)).grow(margin);
  // A box made for a fast body would keep it in needless pairs after it has slowed down.
  const oversized = proxy.bounds.size().sub(roomy.size()).lengthSquared() > 16 * margin * margin;
  if (!oversized && proxy.bounds.contains(padded.sweep(proxy.next.path))) return;
  proxy.bounds = roomy;
  proxy.set(ProxyFlag.Moved, true);
}

/** Follows `foresee`, on one thread. */
export function listIfMoved(id: i32): void {
  const proxy = state.proxies.at(id);
  if (!proxy.has(ProxyFlag.Moved)) return;
  const tree = treeOf(state.bodies.at(id));
  if (!proxy.has(ProxyFlag.Listed)) state.movedBodies.push(id);
  else if (tree.holds(id)) moveItem(tree, id, proxy.bounds);
  else state.indexedCount = 0;
  proxy.set(ProxyFlag.Listed, true);
}

/** Brings the trees up to date. They wait until asked, so that many new bodies cost one build. */
export function updateTrees(): void {
  if (state.indexedCount == state.movedBodies.length) return;
  updateTree(state.staticTree);
  updateTree(state.movingTree);
  state.indexedCount = state.movedBodies.length;
}

/** Boxes only grow between rebuilds, so a tree that is searched often is worth rebuilding sooner. */
export function noteSearch(tree: Tree): void {
  if (tree.wear * 8 > tree.count) tree.wear += WEAR_PER_SEARCH;
  if (tree.isWorn) rebuild(tree);
}

function updateTree(tree: Tree): void {
  let added = 0;
  for (let i = state.indexedCount; i < state.movedBodies.length; i++) {
    const id = state.movedBodies.at(i);
    if (!belongsIn(tree, id)) continue;
    const bounds = state.proxies.at(id).bounds;
    let fits: bool = true;
    if (tree.holds(id)) moveItem(tree, id, bounds);
    else fits = ++added * 4 < tree.count && insertItem(tree, id, bounds);
    if (!fits || tree.isWorn) {
      rebuild(tree);
      return;
    }
  }
}

function belongsIn(tree: Tree, id: i32): bool {
  const body = state.bodies.at(id);
  return body.type != BodyType.Absent && treeOf(body) == tree;
}

function rebuild(tree: Tree): void {
  scratch.treeItems.length = 0;
  for (let id = 0; id < state.proxies.length; id++) {
    if (belongsIn(tree, id)) scratch.treeItems.push(new TreeItem(state.proxies.at(id).bounds, id));
  }
  buildTree(tree, scratch.treeItems);
}
