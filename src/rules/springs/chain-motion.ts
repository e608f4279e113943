import { vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Oscillator } from "../oscillator.ts";
import { beamOf, type Beam } from "./chain-beam.ts";
import { keepAngles, keepLengths, turnsOf } from "./chain-constraints.ts";
import { invert, matrixOf, mix, type Matrix } from "./matrix.ts";
import { pointOn, type Stretch } from "./sampled-path.ts";
import { extendTrail, HINDSIGHT, latestPaths, startTrail, type Trail } from "./trail.ts";

/** Inner steps a second, at least. It is their sameness that makes the frame rate not matter. */
const INNER_RATE = 480;
/** A longer step, as after a pause, counts as this many seconds. */
const LONGEST_STEP = 1;
/** A shorter one counts as none: a speed taken over it would be mostly rounding. */
const SHORTEST_STEP = 1e-5;
/** In rad/s. Past it an inner step cannot follow a bone, and would feed it energy. */
const FASTEST_SWING = 100;
/** A bone that is scaled to nothing keeps this share of the chain, so that it has a mass. */
const LEAST_SHARE = 1e-4;
const LEAST_LENGTH = 1e-6;

export interface ChainSettings extends Oscillator {
  readonly gravity: ReadonlyVec3;
  readonly maxAngle: number;
}

/** The bones between two inner steps. */
export interface Swing {
  readonly root: ReadonlyVec3;
  readonly rootVelocity: ReadonlyVec3;
  /** The unit direction of each bone in the animation, and how fast it changes. */
  readonly animated: readonly Vec3[];
  readonly animatedRates: readonly Vec3[];
  readonly directions: readonly Vec3[];
  /** How fast each direction departs from the animated one. */
  readonly swings: readonly Vec3[];
}

export interface ChainState extends Swing {
  readonly trail: Trail;
  /** The swing on each frame from which it may be played on, ending with the present one. */
  readonly starts: readonly Swing[];
}

/** What an inner step of `h` seconds needs. Damping is drag · mass + viscosity · stiffness. */
interface System extends Beam {
  readonly h: number;
  readonly drag: number;
  readonly viscosity: number;
  /** The inverse of mass + h·damping/2 + h²·ω²·stiffness/2: of second order, and stable at any ω. */
  readonly mobility: Matrix;
}

function bonesOf(points: readonly ReadonlyVec3[]): Vec3[] {
  return points.slice(1).map((point, i) => vec3.subtract(point, points[i]));
}

/** A chain's motion, as functions from one state to another. `points` are its animated joints. */
export class ChainMotion {
  readonly #settings: ChainSettings;
  #cached: { key: string; system: System } | undefined;

  constructor(settings: ChainSettings) {
    this.#settings = settings;
  }

  /** As though it had long been held still at `points`, and so has sagged already. */
  start(points: readonly ReadonlyVec3[]): ChainState {
    const animated = bonesOf(points).map((bone) => vec3.normalize(bone, vec3.Y));
    const still = animated.map((): Vec3 => [0, 0, 0]);
    const held = { root: points[0], rootVelocity: vec3.ZERO, animated, animatedRates: still };
    let swing: Swing = { ...held, directions: animated, swings: still };
    if (vec3.length(this.#settings.gravity) > 0) {
      const system = this.#systemFor(points, 1 / INNER_RATE, 1);
      // Critically damped, it is within a millionth of rest by then.
      const seconds = Math.min(10, 0.05 + 20 / this.#loadedOmega(system));
      for (let i = 0; i < seconds * INNER_RATE; i++) swing = this.#innerStep(swing, points, system);
    }
    swing = { ...swing, swings: still };
    return { ...swing, trail: startTrail(points), starts: [swing] };
  }

  /** After `dt` seconds, at the end of which the animation is at `points`. */
  step(state: ChainState, points: readonly ReadonlyVec3[], dt: number): ChainState {
    if (dt < SHORTEST_STEP) return state;
    const trail = extendTrail(state.trail, points, Math.min(dt, LONGEST_STEP));
    const frames = latestPaths(trail);
    const starts = state.starts.slice(0, state.starts.length + 1 - frames.length);
    for (const paths of frames) starts.push(this.follow(starts.at(-1)!, paths));
    return { ...starts.at(-1)!, trail, starts: starts.slice(-HINDSIGHT) };
  }

  /** After its animated joints have gone along `paths`. */
  follow(start: Swing, paths: readonly Stretch[]): Swing {
    const { seconds } = paths[0];
    const count = Math.max(1, Math.ceil(seconds * INNER_RATE - 1e-6));
    const system = this.#systemFor(
      paths.map(({ to }) => to),
      seconds / count,
      this.#settings.dampingRatio,
    );
    let swing = start;
    for (let i = 1; i <= count; i++) {
      swing = this.#innerStep(
        swing,
        paths.map((path) => pointOn(path, i / count)),
        system,
      );
    }
    return swing;
  }

  /** Where the joints and the tip are. */
  points({ trail, directions }: ChainState): Vec3[] {
    const animated = trail.differences.at(-1)!.map(([point]) => point);
    const points: Vec3[] = [[...animated[0]]];
    directions.forEach((direction, i) => {
      points.push(
        vec3.addScaled(points[i], direction, vec3.distance(animated[i], animated[i + 1])),
      );
    });
    return points;
  }

  turns({ directions, animated }: ChainState): Quat[] {
    return turnsOf(directions, animated);
  }

  /** Gravity quickens a hanging chain: a rod swings at ω² = 3g / 2l with no spring at all. */
  #loadedOmega({ length }: Beam): number {
    const { omega, gravity } = this.#settings;
    return Math.sqrt(omega * omega + (1.5 * vec3.length(gravity)) / length);
  }

  #systemFor(points: readonly ReadonlyVec3[], h: number, dampingRatio: number): System {
    // Single precision, so that the rounding of a moving skeleton does not count as a change.
    const lengths = bonesOf(points).map((bone) => Math.fround(vec3.length(bone)));
    const key = [h, dampingRatio, ...lengths].join();
    if (this.#cached?.key === key) return this.#cached.system;
    const length = Math.max(
      LEAST_LENGTH,
      lengths.reduce((sum, each) => sum + each),
    );
    const beam = beamOf(
      lengths.map((each) => Math.max(LEAST_SHARE, each / length)),
      length,
    );
    const { omega } = this.#settings;
    // Together they give the slowest swing its damping ratio. Viscosity calms quick ripples more.
    const viscosity = dampingRatio * omega;
    const drag = 2 * dampingRatio * this.#loadedOmega(beam) - viscosity;
    const [inertial, elastic] = [1 + (h * drag) / 2, (h * (viscosity + h * omega * omega)) / 2];
    const mobility = invert(
      matrixOf(
        lengths.length,
        (i, j) => inertial * beam.mass[i][j] + elastic * beam.stiffness[i][j],
      ),
    );
    this.#cached = { key, system: { ...beam, h, drag, viscosity, mobility } };
    return this.#cached.system;
  }

  #innerStep(last: Swing, points: readonly ReadonlyVec3[], system: System): Swing {
    const { h, drag, viscosity, mobility } = system;
    const { omega, gravity, maxAngle } = this.#settings;
    const rateOf = (from: ReadonlyVec3, to: ReadonlyVec3) =>
      vec3.scale(vec3.subtract(to, from), 1 / h);
    const root = points[0];
    const rootVelocity = rateOf(last.root, root);
    const animated = bonesOf(points).map((bone, i) => vec3.normalize(bone, last.animated[i]));
    const animatedRates = animated.map((direction, i) => rateOf(last.animated[i], direction));
    const departures = last.directions.map((direction, i) =>
      vec3.subtract(direction, last.animated[i]),
    );

    const fall = vec3.addScaled(vec3.subtract(last.rootVelocity, rootVelocity), gravity, h);
    const inertial = mix(
      system.mass,
      last.swings.map((swing, i) =>
        vec3.addScaled(vec3.subtract(last.animatedRates[i], animatedRates[i]), swing, -h * drag),
      ),
    );
    const elastic = mix(
      system.stiffness,
      last.swings.map((swing, i) =>
        vec3.addScaled(vec3.scale(swing, viscosity), departures[i], omega * omega),
      ),
    );
    const impulses = inertial.map((impulse, i) =>
      vec3.addScaled(vec3.addScaled(impulse, elastic[i], -h), fall, system.moment[i]),
    );
    const carried = animated.map((direction, i) => vec3.add(direction, departures[i]));
    const moved = mix(mobility, impulses).map((change, i) =>
      vec3.addScaled(carried[i], vec3.add(last.swings[i], change), h),
    );

    const free = keepLengths(last.directions, moved, mobility);
    const directions = maxAngle < Math.PI ? keepAngles(free, animated, maxAngle, mobility) : free;
    const swings = directions.map((direction, i) =>
      vec3.clampLength(rateOf(carried[i], direction), FASTEST_SWING),
    );
    return { root, rootVelocity, animated, animatedRates, directions, swings };
  }
}
