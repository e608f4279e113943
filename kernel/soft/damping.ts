// Damping takes away motion within a body and leaves its flight and spin (Müller et al. 2007).
import { FloatWide, LANES } from "../math/float-wide";
import { Mat3 } from "../math/mat3";
import { addressOf, TINY, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { decay } from "../solver/load-bodies";
import { state } from "../state/state";
import { invertInertia } from "./inertia";
import { PointWide } from "./point";
import { SoftBody } from "./records";
import { dampingOf } from "./rigid/loads";

/** A straight strand has no inertia about its own line. This share of the rest stands in. */
const LEAST_INERTIA_SHARE: f32 = 1e-4;

export class RigidMotion {
  constructor(
    public center: Vec3,
    public velocity: Vec3,
    public spin: Vec3,
  ) {}

  static still(): RigidMotion {
    return new RigidMotion(Vec3.zero(), Vec3.zero(), Vec3.zero());
  }
}

function total(v: Vec3Wide): Vec3 {
  return new Vec3(v.x.sum(), v.y.sum(), v.z.sum());
}

/** The motion of a rigid body with the same momentum and angular momentum. */
export function fitRigidMotion(body: SoftBody, motion: RigidMotion): void {
  const masses = view<Span<FloatWide>>(addressOf(body.model.masses));
  // Sums of small differences from one particle lose nothing to a fast flight.
  const base = body.points.at(0).vector;
  const baseVelocity = body.velocities.at(0).vector;
  const mass = FloatWide.zero();
  const moment = Vec3Wide.zero();
  const momentum = Vec3Wide.zero();
  const whirl = Vec3Wide.zero();
  const squares = Vec3Wide.zero();
  const products = Vec3Wide.zero();
  for (let i = 0; i < body.particles.count; i += LANES) {
    const own = masses.at(i / LANES);
    const arm = PointWide.load(body.points, i).vector.sub(Vec3Wide.splat(base));
    const velocity = PointWide.load(body.velocities, i).vector.sub(Vec3Wide.splat(baseVelocity));
    const weighed = arm.scale(own);
    mass.copy(mass.add(own));
    moment.copy(moment.add(weighed));
    momentum.copy(momentum.addScaled(velocity, own));
    whirl.copy(whirl.add(weighed.cross(velocity)));
    squares.copy(squares.addProduct(weighed, arm));
    products.copy(products.addProduct(weighed, new Vec3Wide(arm.y, arm.z, arm.x)));
  }
  const share: f32 = 1 / mass.sum();
  const center = total(moment).scale(share);
  const velocity = total(momentum).scale(share);
  motion.center = base.add(center);
  motion.velocity = baseVelocity.add(velocity);
  motion.spin = spinOf(
    total(whirl).scale(share).sub(center.cross(velocity)),
    total(squares).scale(share).sub(center.mul(center)),
    total(products)
      .scale(share)
      .sub(center.mul(new Vec3(center.y, center.z, center.x))),
  );
}

/** From the angular momentum, the means of x², y² and z², and those of xy, yz and zx. */
function spinOf(whirl: Vec3, squares: Vec3, products: Vec3): Vec3 {
  const size = squares.x + squares.y + squares.z + TINY;
  const own = Vec3.splat(1 + LEAST_INERTIA_SHARE).sub(squares.scale(1 / size));
  const mixed = products.scale(-1 / size);
  const x = new Vec3(own.x, mixed.x, mixed.z);
  const y = new Vec3(mixed.x, own.y, mixed.y);
  const z = new Vec3(mixed.z, mixed.y, own.z);
  const inverse = new Mat3(x, y, z);
  invertInertia(inverse, inverse);
  return inverse.apply(whirl).scale(1 / size);
}

/** Brings every velocity a step's worth nearer to `motion`. */
export function damp(body: SoftBody, motion: RigidMotion): void {
  const lost = FloatWide.splat(1 - decay(dampingOf(body) * state.stepTime));
  for (let i = 0; i < body.particles.count; i += LANES) {
    const point = PointWide.load(body.points, i);
    const velocity = PointWide.load(body.velocities, i);
    const arm = point.vector.sub(Vec3Wide.splat(motion.center));
    const kept = Vec3Wide.splat(motion.velocity).add(Vec3Wide.splat(motion.spin).cross(arm));
    const change = kept.sub(velocity.vector).scale(lost.where(point.weight.positive()));
    new PointWide(velocity.vector.add(change), velocity.weight).store(body.velocities, i);
  }
}
