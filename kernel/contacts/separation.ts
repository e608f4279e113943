// The distance or depth between any two convex shapes, by GJK (Gilbert, Johnson and Keerthi).
//
// GJK needs its shapes apart. Touching ones are lifted apart along the best normal so far, and the
// normal found there is never worse. Repeating that settles on a least depth, which for resting
// shapes takes one round.
import { Patch, Purpose } from "./patch";
import { Frame } from "../math/pose";
import { greater, HUGE, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Shape } from "../shapes/shape";
import { support, supportIn } from "../shapes/support";
import { reduceSimplex, Simplex } from "./simplex";

const MAX_GJK_ROUNDS = 32;
const MAX_LIFTS = 12;
/** Shares of the smaller shape's size: the gap that lifting leaves, and GJK's precision. */
const LIFT_SHARE: f32 = 0.02;
const PRECISION_SHARE: f32 = 5e-5;
/** Past this share, overlap may have several least depths, and each start is followed. */
const DEEP_SHARE: f32 = 0.25;

export class Separation {
  /** From `a` to `b`. Going in, a guess or zero. */
  normal: Vec3;
  /** Between the cores. */
  distance: f32;
  /** The deepest point of the core of `b`. */
  witness: Vec3;
}

class ConvexPair {
  constructor(
    public a: Ref<Shape>,
    public b: Ref<Shape>,
    public frame: Frame,
    public size: f32,
    public patch: Ref<Patch>,
  ) {}

  /** Then any lower bound on the distance will do. */
  isFar(direction: Vec3, gap: f32): bool {
    return !this.patch.matters(direction, gap - this.b.radius);
  }
}

export function findSeparation(
  a: Shape,
  b: Shape,
  frame: Frame,
  patch: Patch,
  result: Separation,
): void {
  const pair = new ConvexPair(
    a,
    b,
    frame,
    lesser(a.innerRadius, greater(b.innerRadius, 0.01)),
    patch,
  );
  const hasGuess = result.normal.lengthSquared() > 0.5;
  if (hasGuess) {
    descend(pair, result);
    if (result.distance > (patch.purpose == Purpose.Measure ? 0 : -DEEP_SHARE * pair.size)) return;
  }
  const between = frame.toWorld(b.center).sub(a.center).normalize();
  const trial = new Separation();
  trial.normal = between;
  if (between.lengthSquared() < 0.5) trial.normal = Vec3.axis(1);
  if (runGjk(pair, 0, trial)) {
    assign(result, trial);
    if (result.distance < 0.1 * LIFT_SHARE * pair.size) descend(pair, result);
    return;
  }

  if (!hasGuess) result.distance = -HUGE;
  for (let start = 0; start < 13 && result.distance < -0.02 * pair.size; start++) {
    const axis = Vec3.axis(start % 3).scale(start & 1 ? 1 : -1);
    if (start > 6) axis.copy(frame.axes.apply(axis));
    if (start > 0) trial.normal = axis;
    descend(pair, trial);
    if (trial.distance > result.distance + 1e-3 * pair.size) assign(result, trial);
  }
}

function descend(pair: ConvexPair, result: Separation): void {
  for (let round = 0; round < MAX_LIFTS; round++) {
    const normal = result.normal.clone();
    result.witness = supportIn(pair.b, pair.frame, normal.negate());
    const gap = result.witness.sub(support(pair.a, normal)).dot(normal);
    result.distance = gap;
    if (pair.isFar(normal, gap)) return;
    // A larger lift is safer from rounding, and a smaller one leaves a corner sooner.
    const lift = greater(0, (round == 0 ? 1 : 0.25) * LIFT_SHARE * pair.size - gap);
    if (!runGjk(pair, lift, result) || lift == 0) return;
    if (result.normal.sub(normal).length() * lift < 4 * PRECISION_SHARE * pair.size) return;
  }
}

/** With `b` lifted along the result's normal. False, and no change, if the shapes overlap. */
function runGjk(pair: ConvexPair, lift: f32, result: Separation): bool {
  const raised = result.normal.scale(lift);
  const precision = PRECISION_SHARE * pair.size;
  const simplex = new Simplex();
  const direction = result.normal.clone();
  const normal = direction.clone();
  const witness = Vec3.zero();
  let upper = HUGE;
  let lower = -HUGE;
  simplex.count = 0;
  for (let round = 0; round < MAX_GJK_ROUNDS; round++) {
    const onB = supportIn(pair.b, pair.frame, direction.negate());
    const difference = onB.sub(support(pair.a, direction)).add(raised);
    const gap = difference.dot(direction);
    // The direction that parts the shapes most is kept, as the last may be spoilt by rounding.
    if (gap > lower) normal.copy(direction);
    lower = greater(lower, gap);
    if (round == 0) witness.copy(onB);
    if (upper - lower < precision || pair.isFar(normal, lower - raised.dot(normal))) break;

    simplex.add(difference, onB);
    const isOutside = reduceSimplex(simplex);
    const length = simplex.nearest.length();
    if (!isOutside || length >= upper || length < precision) break;
    upper = length;
    direction.copy(simplex.nearest.scale(1 / length));
    witness.copy(simplex.witness());
  }
  if (lower <= 0) return false;
  result.normal = normal;
  result.distance = lower - raised.dot(normal);
  result.witness = witness;
  return true;
}
