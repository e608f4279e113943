// Flight among planes under a steady acceleration, from one exact moment of touch to the next.
import { FloatWide, LANES } from "../math/float-wide";
import { HUGE, TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { ParticleFlight } from "./flight";
import { MAX_PARTICLE_IMPACTS, ParticlePlane, ParticlePool } from "./records";

/** A bounce slower than this, in m/s, is the last: on Earth it would rise 0.02 mm. */
const REST_SPEED: f32 = 0.02;
/** Nearer than this, in metres, a particle is on a plane. */
const REST_HEIGHT: f32 = 0.00002;
/** Slower than this, in m/s, a slide has stopped. */
const STOP_SPEED: f32 = 0.0001;
/** Ends a flight that is caught in a corner, or that hops without loss for minutes. */
const BASE_TOUCHES = 8;
const TOUCHES_PER_SECOND: f32 = 300;

/** A flight that may meet planes. */
export class ParticleJourney {
  constructor(
    public flight: ParticleFlight,
    public acceleration: Vec3Wide,
    /** Seconds left to fly. */
    public left: FloatWide,
    public age: FloatWide,
    public hits: FloatWide,
    /** A mask. */
    public killed: FloatWide,
  ) {}
}

/** The next thing that happens to each lane: a touch, the end of a slide, or the end of its time. */
class ParticleTouch {
  constructor(
    public time: FloatWide,
    /** Zero for no touch. */
    public normal: Vec3Wide,
    public restitution: FloatWide,
    public friction: FloatWide,
    public kills: FloatWide,
  ) {}
}

export function heightOver(plane: ParticlePlane, position: Vec3Wide): FloatWide {
  return position.dot(Vec3Wide.splat(plane.normal)).plus(-plane.offset);
}

function isResting(plane: ParticlePlane, flight: ParticleFlight): FloatWide {
  const rise = flight.velocity.dot(Vec3Wide.splat(plane.normal));
  const isOn = heightOver(plane, flight.position).atMost(FloatWide.splat(REST_HEIGHT));
  return isOn.where(rise.abs().atMost(FloatWide.splat(plane.kills ? -1 : REST_SPEED)));
}

function liftOntoPlanes(pool: ParticlePool, flight: ParticleFlight): void {
  for (let i = 0; i < pool.planeCount; i++) {
    const plane = pool.planes.at(i);
    const depth = heightOver(plane, flight.position).negate().max(FloatWide.zero());
    flight.position = flight.position.addScaled(Vec3Wide.splat(plane.normal), depth);
  }
}

/** Gives those that lie on a plane its support and Coulomb friction, until they stop. */
function slide(
  plane: ParticlePlane,
  flight: ParticleFlight,
  pull: Vec3Wide,
  until: FloatWide,
): void {
  const normal = Vec3Wide.splat(plane.normal);
  const load = pull.dot(normal).negate();
  const lies = isResting(plane, flight).where(load.positive());
  if (lies.bits() == 0) return;
  const velocity = flight.velocity.reject(normal);
  const downhill = pull.addScaled(normal, load);
  const grip = load.times(plane.friction);
  const moves = velocity.length().above(FloatWide.splat(STOP_SPEED));
  const way = velocity.normalize();
  const held = downhill.normalize().scale(downhill.length().sub(grip).max(FloatWide.zero()));
  const sliding = held.replace(moves, downhill.sub(way.scale(grip)));
  const braking = sliding.dot(way).negate();
  const stops = lies.where(moves).where(braking.positive());
  until.copy(stops.choose(until.min(velocity.length().div(braking)), until));
  flight.velocity = flight.velocity.replace(lies, velocity.where(moves));
  pull.copy(pull.replace(lies, sliding));
}

/** Takes the plane for `touch` where it is met sooner: the falling root of h + v t + a t² / 2. */
function meet(
  plane: ParticlePlane,
  flight: ParticleFlight,
  pull: Vec3Wide,
  touch: ParticleTouch,
): void {
  const normal = Vec3Wide.splat(plane.normal);
  const height = heightOver(plane, flight.position).max(FloatWide.zero());
  const rise = flight.velocity.dot(normal);
  const load = pull.dot(normal).negate();
  const speed = rise.mul(rise).addScaled(load, height.times(2)).sqrt();
  // Two forms of one root, each of which keeps its digits on its own side.
  const afterTop = load.positive().choose(rise.add(speed).div(load), FloatWide.splat(HUGE));
  const isFalling = FloatWide.zero().above(rise);
  const time = isFalling.choose(height.times(2).div(speed.sub(rise)), afterTop);
  const isFirst = time.atMost(touch.time).unless(isResting(plane, flight));
  touch.time = isFirst.choose(time, touch.time);
  touch.normal = touch.normal.replace(isFirst, normal);
  touch.restitution = isFirst.choose(FloatWide.splat(plane.restitution), touch.restitution);
  touch.friction = isFirst.choose(FloatWide.splat(plane.friction), touch.friction);
  touch.kills = isFirst.choose(FloatWide.splat(f32(plane.kills)), touch.kills);
}

function bounce(flight: ParticleFlight, touch: ParticleTouch, speed: FloatWide): void {
  const rebound = speed.mul(touch.restitution);
  const kept = rebound.where(rebound.above(FloatWide.splat(REST_SPEED)));
  const along = flight.velocity.addScaled(touch.normal, speed);
  const loss = speed.add(kept).mul(touch.friction).div(along.length().plus(TINY));
  const share = loss.negate().plus(1).max(FloatWide.zero());
  flight.velocity = along.scale(share).addScaled(touch.normal, kept);
}

function listImpacts(
  pool: ParticlePool,
  journey: ParticleJourney,
  normal: Vec3Wide,
  speed: FloatWide,
  lanes: i32,
  firstIndex: i32,
): void {
  for (let lane = 0; lane < LANES && pool.impactCount < MAX_PARTICLE_IMPACTS; lane++) {
    if ((lanes & (1 << lane)) == 0) continue;
    const impact = pool.impacts.at(pool.impactCount);
    pool.impactCount += 1;
    impact.index = firstIndex + lane;
    impact.age = journey.age.lane(lane);
    impact.hits = journey.hits.lane(lane);
    impact.speed = speed.lane(lane);
    impact.point = journey.flight.position.lane(lane);
    impact.normal = normal.lane(lane);
    impact.velocity = journey.flight.velocity.lane(lane);
  }
}

/** @param firstIndex The first lane's, for the list of impacts. */
export function flyAmongPlanes(
  pool: ParticlePool,
  journey: ParticleJourney,
  firstIndex: i32,
): void {
  const flight = journey.flight;
  const most = BASE_TOUCHES + i32(journey.left.greatest() * TOUCHES_PER_SECOND);
  liftOntoPlanes(pool, flight);
  for (let round = 0; round < most; round++) {
    const flies = journey.left.positive();
    if (flies.bits() == 0) return;
    // A lane that has arrived keeps its bits, however long its neighbours go on.
    const arrived = new ParticleFlight(flight.position, flight.velocity);
    const pull = journey.acceleration.clone();
    const zero = FloatWide.zero();
    const touch = new ParticleTouch(journey.left, Vec3Wide.zero(), zero, zero, zero);
    for (let i = 0; i < pool.planeCount; i++) slide(pool.planes.at(i), flight, pull, touch.time);
    for (let i = 0; i < pool.planeCount; i++) meet(pool.planes.at(i), flight, pull, touch);
    flight.fall(pull, touch.time);
    liftOntoPlanes(pool, flight);
    const speed = flight.velocity.dot(touch.normal).negate().max(zero);
    bounce(flight, touch, speed);
    flight.position = arrived.position.replace(flies, flight.position);
    flight.velocity = arrived.velocity.replace(flies, flight.velocity);

    const touched = touch.normal.lengthSquared().positive().where(flies);
    journey.killed = journey.killed.or(touch.kills.positive().where(flies));
    journey.age = journey.age.add(touch.time.where(flies));
    journey.left = journey.left.sub(touch.time).where(flies).unless(journey.killed);
    journey.hits = journey.hits.add(FloatWide.splat(1).where(touched));
    const listed = FloatWide.splat(pool.impactSpeed).atMost(speed).where(touched).bits();
    if (listed != 0) listImpacts(pool, journey, touch.normal, speed, listed, firstIndex);
  }
}
