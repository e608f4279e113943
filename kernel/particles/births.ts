import { FloatWide } from "../math/float-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { aroundAxis } from "./circle";
import { Die, roll } from "./dice";
import { blocksInRun, EmitterShape, lanesInRun, ParticleBirth, ParticlePool } from "./records";
import { colorOfTint, packTint } from "./tint";

/** Leans `axis` toward `side` by the angle whose 1 − cosine is given: even in that is even by area. */
function lean(axis: Vec3Wide, side: Vec3Wide, versine: FloatWide): Vec3Wide {
  const sine = versine.mul(versine.negate().plus(2)).sqrt();
  return axis.scale(versine.negate().plus(1)).addScaled(side, sine);
}

/** Fills in a place on the emitter, and the way out of it. They start as its origin and +Y. */
function sampleEmitter(
  pool: ParticlePool,
  key: FloatWide,
  place: Vec3Wide,
  normal: Vec3Wide,
): void {
  const shape = pool.shape;
  const share = roll(key, Die.Place0);
  if (shape == EmitterShape.Box) {
    const shares = new Vec3Wide(share, roll(key, Die.Place1), roll(key, Die.Place2));
    place.copy(shares.sub(Vec3Wide.splat(Vec3.splat(0.5))).mul(Vec3Wide.splat(pool.extent)));
    return;
  }
  const side = aroundAxis(normal, roll(key, Die.Place1));
  if (shape == EmitterShape.Disc || shape == EmitterShape.Cone) {
    // A hollow cone has 1 for its third extent, which puts every birth on the rim.
    const outward = share.max(FloatWide.splat(pool.extent.z));
    place.copy(side.scale(outward.sqrt().times(pool.extent.x)));
    normal.copy(lean(normal, side, outward.times(pool.extent.y)));
    return;
  }
  normal.copy(lean(normal, side, share.times(2)));
  place.copy(normal.times(pool.extent.x));
  if (shape == EmitterShape.Sphere) return;
  // The greatest of three is distributed as the cube root of one.
  place.copy(
    place.scale(roll(key, Die.Place2).max(roll(key, Die.Place3)).max(roll(key, Die.Place4))),
  );
}

/** Fills in the place and velocity of four births, in the emitter's space. */
function launch(
  pool: ParticlePool,
  birth: ParticleBirth,
  place: Vec3Wide,
  velocity: Vec3Wide,
): void {
  const key = birth.key;
  const way = Vec3Wide.splat(Vec3.axis(1));
  if (pool.shape == EmitterShape.Given) way.copy(birth.normal.normalize());
  else if (pool.shape != EmitterShape.Point) sampleEmitter(pool, key, place, way);
  if (pool.direction.lengthSquared() > 0) way.copy(Vec3Wide.splat(pool.direction));
  if (pool.spread > 0) {
    const side = aroundAxis(way, roll(key, Die.Heading));
    way.copy(lean(way, side, roll(key, Die.Spread).times(pool.spread)));
  }
  const shares = new Vec3Wide(
    roll(key, Die.VelocityX),
    roll(key, Die.VelocityY),
    roll(key, Die.VelocityZ),
  );
  const added = Vec3Wide.splat(pool.lowVelocity).addProduct(
    shares,
    Vec3Wide.splat(pool.velocityWidth),
  );
  velocity.copy(added.addScaled(way, pool.speed.pick(roll(key, Die.Speed))));
}

/** Makes `count` particles from slot `first` on, of the pool's `births`, which lie in the same lanes. */
export function bearParticles(pool: ParticlePool, first: i32, count: i32, firstId: i32): void {
  for (let i = 0; i < blocksInRun(first, count); i++) {
    const index = ((first >> 2) + i) % pool.blockCount;
    const birth = pool.births.at(i);
    const key = birth.key;
    const place = Vec3Wide.zero();
    const velocity = Vec3Wide.zero();
    launch(pool, birth, place, velocity);
    const color = pool.color.colorAt(roll(key, Die.Color)).times(255);
    if (pool.inheritsColor) color.copy(colorOfTint(birth.tint));
    const tint = packTint(color, pool.opacity.pick(roll(key, Die.Opacity)).times(255));

    const born = lanesInRun(i, first, count);
    const block = pool.blocks.at(index);
    const inherited = birth.velocity.times(pool.inherit);
    block.position = block.position.replace(born, birth.origin.add(birth.rotation.rotate(place)));
    block.velocity = block.velocity.replace(born, inherited.add(birth.rotation.rotate(velocity)));
    block.second = born.choose(birth.second, block.second);
    block.fraction = born.choose(birth.fraction, block.fraction);
    block.life = born.choose(pool.life.pick(roll(key, Die.Life)), block.life);
    const ids = i32x4.add(i32x4.splat(firstId + 4 * i - (first & 3)), i32x4(0, 1, 2, 3));
    block.id = born.choose(new FloatWide(ids), block.id);
    block.tint = born.choose(tint, block.tint);
    block.key = born.choose(key, block.key);
  }
  if (pool.isStepped) startParticleTrails(pool, first, count);
}

export function startParticleTrails(pool: ParticlePool, first: i32, count: i32): void {
  for (let i = 0; i < blocksInRun(first, count); i++) {
    const index = ((first >> 2) + i) % pool.blockCount;
    const born = lanesInRun(i, first, count);
    const block = pool.blocks.at(index);
    const trail = pool.trails.at(index);
    trail.previous = trail.previous.replace(born, block.position);
    trail.end = born.choose(block.life, trail.end);
    trail.hits = trail.hits.unless(born);
  }
}
