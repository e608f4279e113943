import type { EffectsKernel } from "../effects/effects-kernel.ts";
import {
  EmitterShape,
  LifeCurveLayout,
  LifePieceLayout as Piece,
  ParticleForceLayout as Force,
  ParticleForceType,
  ParticlePlaneLayout as Plane,
  ParticlePoolLayout as Pool,
} from "../effects/generated/layout.ts";
import { sin, vec3, type ReadonlyVec3 } from "../math/index.ts";
import type { Curve } from "./ranges.ts";
import type { Kind } from "./settings.ts";

/** What a kind's own keys leave open. */
export interface Surroundings {
  readonly gravity: ReadonlyVec3;
  readonly seed: number;
  readonly hasSource: boolean;
  readonly inheritsColor: boolean;
}

/** The root mean square of the kernel's curl noise, measured over many eddies. */
const CURL_SIZE = 1.6;

/** 1 − cos, without the cancellation. */
function versine(angle: number): number {
  return 2 * sin(angle / 2) * sin(angle / 2);
}

function shapeOf(emitter: Kind["emitter"]): [shape: number, extent: ReadonlyVec3] {
  switch (emitter.type) {
    case "point":
      return [EmitterShape.Point, vec3.ZERO];
    case "disc":
      return [EmitterShape.Disc, [emitter.radius, 0, 0]];
    case "sphere":
      return [emitter.surface ? EmitterShape.Sphere : EmitterShape.Ball, [emitter.radius, 0, 0]];
    case "box":
      return [EmitterShape.Box, emitter.size];
    case "cone":
      return [EmitterShape.Cone, [emitter.radius, versine(emitter.angle), Number(emitter.surface)]];
  }
}

function vectorOf(value: number | string): ReadonlyVec3 {
  if (typeof value === "number") return [value, value, value];
  const part = (at: number): number => parseInt(value.slice(at, at + 2), 16) / 255;
  return [part(1), part(3), part(5)];
}

function writeCurve(kernel: EffectsKernel, at: number, keys: Curve<number | string>): void {
  const values = keys.map(([, value]) => vectorOf(value));
  kernel.floats.set(values[0], at + LifeCurveLayout.start);
  kernel.ints[at + LifeCurveLayout.count] = keys.length - 1;
  for (let i = 0; i < keys.length - 1; i++) {
    const piece = at + LifeCurveLayout.pieces + i * Piece.words;
    const width = Math.max(keys[i + 1][0] - keys[i][0], 1e-9);
    kernel.floats[piece + Piece.from] = keys[i][0];
    kernel.floats[piece + Piece.width] = width;
    const slope = vec3.scale(vec3.subtract(values[i + 1], values[i]), 1 / width);
    kernel.floats.set(slope, piece + Piece.slope);
  }
}

function writePlanes({ floats, ints }: EffectsKernel, pool: number, kind: Kind): void {
  ints[pool + Pool.planeCount] = kind.planes.length;
  kind.planes.forEach((plane, i) => {
    const at = pool + Pool.planes + i * Plane.words;
    floats.set(plane.normal, at + Plane.normal);
    floats[at + Plane.offset] = vec3.dot(plane.normal, plane.point) + kind.radius;
    floats[at + Plane.restitution] = plane.restitution ?? kind.restitution;
    floats[at + Plane.friction] = plane.friction ?? kind.friction;
    ints[at + Plane.kills] = Number(plane.kill ?? kind.killOnImpact);
  });
}

function writeForces({ floats, ints }: EffectsKernel, pool: number, { forces }: Kind): void {
  ints[pool + Pool.forceCount] = forces.length;
  forces.forEach((force, i) => {
    const at = pool + Pool.forces + i * Force.words;
    floats[at + Force.strength] = force.strength;
    if (force.type === "turbulence") {
      ints[at + Force.type] = ParticleForceType.Turbulence;
      floats[at + Force.strength] /= CURL_SIZE;
      floats[at + Force.radius] = force.size;
      floats[at + Force.frequency] = force.frequency;
      return;
    }
    ints[at + Force.type] = ParticleForceType[force.type === "vortex" ? "Vortex" : "Attractor"];
    floats.set(force.center, at + Force.position);
    floats[at + Force.radius] = force.radius;
    if (force.type === "attractor") return;
    floats.set(force.axis, at + Force.axis);
    floats[at + Force.pull] = force.pull;
  });
}

/** Fills in the kernel's `ParticlePool` at the word `pool`, which starts as zeros. */
export function writeSettings(
  kernel: EffectsKernel,
  pool: number,
  kind: Kind,
  { gravity, seed, hasSource, inheritsColor }: Surroundings,
): void {
  const { floats, ints } = kernel;
  const { circling, velocity: [slowest, fastest] = [vec3.ZERO, vec3.ZERO] } = kind;
  const [shape, extent] = shapeOf(kind.emitter);
  ints[pool + Pool.shape] = hasSource ? EmitterShape.Given : shape;
  floats.set(extent, pool + Pool.extent);
  floats.set(kind.direction ?? vec3.ZERO, pool + Pool.direction);
  floats[pool + Pool.spread] = versine(kind.spread);
  floats.set(slowest, pool + Pool.lowVelocity);
  floats.set(vec3.subtract(fastest, slowest), pool + Pool.velocityWidth);
  floats[pool + Pool.inherit] = kind.inherit;
  ints[pool + Pool.inheritsColor] = Number(inheritsColor);
  ints[pool + Pool.seed] = seed;
  floats.set(gravity, pool + Pool.gravity);
  floats.set(kind.wind ?? vec3.ZERO, pool + Pool.wind);
  ints[pool + Pool.hasDrag] = Number(kind.drag[1] > 0);
  ints[pool + Pool.hasCircling] = Number(circling !== undefined);
  floats.set(circling?.axis ?? vec3.Y, pool + Pool.circleAxis);
  floats[pool + Pool.impactSpeed] = Math.min(...kind.onImpact.map(({ minSpeed }) => minSpeed));

  const ranges = { ...kind, circleRadius: circling?.radius, circleFrequency: circling?.frequency };
  // prettier-ignore
  for (const key of ["life", "speed", "size", "opacity", "spin", "spinSpeed", "drag", "circleRadius", "circleFrequency"] as const) {
    const [low, high] = ranges[key] ?? [0, 0];
    floats[pool + Pool[key].low] = low;
    floats[pool + Pool[key].width] = high - low;
  }
  for (const key of ["color", "sizeOverLife", "colorOverLife", "opacityOverLife"] as const) {
    writeCurve(kernel, pool + Pool[key].at, kind[key] ?? [[0, 1]]);
  }
  writeCurve(kernel, pool + Pool.spinOverLife.at, kind.spinOverLife ?? [[0, 0]]);
  writePlanes(kernel, pool, kind);
  writeForces(kernel, pool, kind);
}
