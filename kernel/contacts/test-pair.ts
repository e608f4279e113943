// Tests one pair's shapes and rewrites its manifolds. Safe on any thread.
import { areJoined } from "../joints/edit";
import { greater, HUGE, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { ShapeType } from "../shapes/shape";
import { MAX_POINTS, Pair, PairFlag } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { LOOK_AHEAD, LOOK_AHEAD_SHARE, RECYCLE_DISTANCE, RECYCLE_SHARE } from "../tuning";
import { collideShapes, Keep, Patches } from "./collide-parts";
import { aimPatch, findFirstTouch, Mover } from "./first-touch";
import { addManifold, fillManifold } from "./manifolds";
import { Patch, Purpose } from "./patch";

export enum Change {
  None,
  /** It has gained or lost a manifold. */
  Manifolds,
  /** A body has entered or left a sensor. */
  Crossed,
  /** It found too few manifolds in stock, and must be tested again. */
  Postponed,
  /** Its boxes no longer overlap. */
  Parted,
}

/** An old manifold first goes to a patch this close to its normal, and only then to any other. */
const SAME_COSINE: f32 = 0.999;

export function testPair(pair: Pair): Change {
  const patches = new Patches();
  const first = state.bodies.at(pair.a);
  const second = state.bodies.at(pair.b);
  if (first.jointCount > 0 && second.jointCount > 0 && areJoined(pair.a, pair.b)) {
    pair.slack = HUGE;
    return replaceManifolds(pair, patches.kept, 0);
  }

  const a = Mover.of(first, state.proxies.at(pair.a).next, second.center);
  const b = Mover.of(second, state.proxies.at(pair.b).next, second.center);
  const size = lesser(a.shape.innerRadius, b.shape.innerRadius);
  const fall = scratch.timing.fall * greater(abs(first.gravityScale), abs(second.gravityScale));
  const patch = patches.current;
  patches.keep = Keep.All;
  patches.lookAhead = lesser(LOOK_AHEAD, LOOK_AHEAD_SHARE * size) + fall;
  patch.margin = patches.lookAhead + a.travel.relativeTo(b.travel);
  patch.tolerance = lesser(RECYCLE_DISTANCE, RECYCLE_SHARE * size);
  const isSensing = (first.isSensor | second.isSensor) != 0;
  patch.purpose = isSensing ? Purpose.Measure : Purpose.Contact;
  patch.normal = pair.axis;
  aimPatch(a, b, first.isDynamic ? 0 : fall, patch);

  const isComposite = a.shape.isComposite || b.shape.isComposite;
  if (isComposite) collideShapes(a, b, patches);
  else {
    findFirstTouch(a, b, patch);
    patches.distance = patch.distance;
    patches.count = i32(patch.count > 0);
  }
  const found = isComposite ? patches.kept : patch.asSpan();
  const change = isSensing
    ? sense(pair, found, patches.count)
    : replaceManifolds(pair, found, patches.count);
  if (change == Change.Postponed) return change;

  // Two balls roll off each other from the slightest lean, which a reused normal would hide.
  const areBalls = a.shape.type == ShapeType.Sphere && b.shape.type == ShapeType.Sphere;
  pair.tolerance = areBalls ? 0.25 * patch.tolerance : patch.tolerance;
  // Four points stand for a whole rim only while one of them lies where it leans.
  if (b.shape.hasRim && !first.isDynamic && !isComposite && patch.count == MAX_POINTS)
    pair.tolerance *= 0.02;
  for (let i = 0; i < patches.count; i++)
    if (found.at(i).share > 0 || isSensing) pair.tolerance = 0;
  pair.slack = patches.count > 0 ? pair.tolerance : patches.distance - patches.lookAhead;
  pair.axis = Vec3.zero();
  if (!isComposite) pair.axis = patch.normal;
  return change;
}

/** A body that passes right through a sensor in this step is in it for this step. */
function sense(pair: Pair, patches: Span<Patch>, count: i32): Change {
  let isInside = false;
  for (let i = 0; i < count; i++) {
    // One that was foreseen to enter may stop a hair short.
    const near = pair.has(PairFlag.Touching) ? patches.at(i).tolerance + scratch.timing.fall : 0;
    if (patches.at(i).share > 0 || patches.at(i).distance <= near) isInside = true;
  }
  return isInside == pair.has(PairFlag.Touching) ? Change.None : Change.Crossed;
}

function replaceManifolds(pair: Pair, patches: Span<Patch>, count: i32): Change {
  let owned = 0;
  for (let index = pair.manifold; index != NONE; index = state.manifolds.at(index).next) owned++;
  const change = owned == count ? Change.None : Change.Manifolds;
  for (; owned < count; owned++) if (!addManifold(pair)) return Change.Postponed;
  if (owned == 1 && count == 1) {
    fillManifold(state.manifolds.at(pair.manifold), pair, patches.at(0));
    return change;
  }

  // One bit for each patch that has its manifold, and for each manifold that has its patch.
  let placed: u32 = 0;
  let taken: u32 = 0;
  for (let round = 0; round < 3; round++) {
    let bit: u32 = 1;
    for (let index = pair.manifold; index != NONE; bit <<= 1) {
      const manifold = state.manifolds.at(index);
      index = manifold.next;
      if (taken & bit) continue;
      let best = NONE;
      let closest: f32 = round == 0 ? SAME_COSINE : round == 1 ? 0.5 : -2;
      for (let i = 0; i < count; i++) {
        const cosine = patches.at(i).normal.dot(manifold.normal);
        if ((placed >> i) & 1 || cosine <= closest) continue;
        best = i;
        closest = cosine;
      }
      if (best != NONE) {
        fillManifold(manifold, pair, patches.at(best));
        placed |= 1 << best;
        taken |= bit;
      } else if (round == 2) manifold.count = 0;
    }
  }
  return change;
}
