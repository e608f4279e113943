import { exp, quat, type ReadonlyVec3, vec3 } from "../math/index.ts";
import { InputError, type Numbers, parse, position, quote } from "../schema/index.ts";
import { Body } from "./bodies/body.ts";
import { MAX_SPEED } from "./generated/layout.ts";
import type { Joint } from "./joints/joint.ts";
import type { World } from "./world.ts";

/** The gap to the target decays at this rate a second: quick, yet it smooths a pointer's jumps. */
const CLOSING_RATE = 25;
/** In m/s², beyond gravity. Much more would press a body into what stops it. */
const STRENGTH = 100;
/** Per second, about the held point, so that a body held by its corner comes to hang. */
const SPIN_DAMPING = 6;
/** In m/s. */
const FASTEST = 50;
/** For a world with no static body to pull against: out of everything's way. */
const POST = {
  type: "static",
  shape: { type: "sphere", radius: 0.001 },
  position: [0, -10_000, 0],
} as const;

/** What a grab holds, as plain data. */
export interface GrabState {
  readonly name: string;
  /** In the body's own axes. */
  readonly anchorLocal: ReadonlyVec3;
  readonly target: ReadonlyVec3;
  /** Of the body and all that is jointed to it. */
  readonly mass: number;
}

function massWith(body: Body, joints: readonly Joint[]): number {
  const neighbors = new Map<Body, Body[]>();
  for (const { bodies } of joints) {
    if (bodies.some(({ type }) => type !== "dynamic")) continue;
    bodies.forEach((end, i) => {
      if (!neighbors.get(end)?.push(bodies[1 - i])) neighbors.set(end, [bodies[1 - i]]);
    });
  }
  const reached = new Set([body]);
  for (const next of reached) neighbors.get(next)?.forEach((other) => reached.add(other));
  return [...reached].reduce((sum, { mass }) => sum + mass, 0);
}

/**
 * A hand that holds a body at a point and pulls it to a target, with a strength in proportion to
 * its mass. It leaves nothing in the world between steps.
 *
 * @example
 * const grab = new Grab(world);
 * grab.hold(world.body("crate"), [0.5, 1, 0]);
 * grab.move([2, 3, 0]);
 */
export class Grab {
  readonly #world: World;
  #state: GrabState | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  /** The name of the body that it holds, if that is present. */
  get held(): string | undefined {
    return this.#body?.name;
  }

  /** Takes hold of a dynamic body at a point in the world, and lets go of any other. */
  hold(body: Body, point: Numbers): void {
    const target = parse(position, point, ["point"]);
    if (!(body instanceof Body) || !this.#world.bodies.includes(body)) {
      throw new InputError(["body"], "must be a body of this world, such as world.body(name).");
    }
    const { name, type } = body;
    if (type !== "dynamic") {
      throw new InputError([], `the body ${quote(name)} is ${type}, so it cannot be grabbed.`);
    }
    const arm = vec3.subtract(target, body.position);
    const anchorLocal = quat.rotate(quat.conjugate(body.rotation), arm);
    this.restore({ name, anchorLocal, target, mass: massWith(body, this.#world.joints) });
  }

  /** Sets where the held point is pulled to. */
  move(point: Numbers): void {
    const target = parse(position, point, ["point"]);
    this.#state &&= { ...this.#state, target };
  }

  /** The body flies on as it was moving, which is at the target's speed. */
  release(): void {
    this.restore(undefined);
  }

  /** To keep beside a checkpoint, where a replay must pull as the first run did. */
  save(): GrabState | undefined {
    return this.#state;
  }

  restore(state: GrabState | undefined): void {
    this.#state = state;
    if (state) this.#world.braces.add(this.#pull);
    else this.#world.braces.delete(this.#pull);
  }

  get #body(): Body | undefined {
    const name = this.#state?.name;
    const body = name !== undefined && this.#world.has(name) ? this.#world.body(name) : undefined;
    return body?.type === "dynamic" ? body : undefined;
  }

  /** Motors, not forces: the solver then weighs them against contacts and joints of any mass. */
  readonly #pull = (): (Body | Joint)[] => {
    const [world, body] = [this.#world, this.#body];
    if (!body) return [];
    const { anchorLocal, target, mass } = this.#state!;
    const anchor = vec3.add(body.position, quat.rotate(body.rotation, anchorLocal));
    const gap = vec3.subtract(target, anchor);
    const closing = (1 - exp(-CLOSING_RATE / world.rate)) * world.rate;
    // No faster than it can stop from, with half of its strength.
    const limit = Math.min(FASTEST, Math.sqrt(STRENGTH * vec3.length(gap)));
    const velocity = vec3.clampLength(vec3.scale(gap, closing), limit);
    const maxForce = mass * (STRENGTH + vec3.length(world.gravity) * Math.abs(body.gravityScale));
    const [x, y, z] = velocity.map((speed) => ({ motor: { speed, maxForce } }));
    const braking = vec3.scale(body.angularVelocity, exp(-SPIN_DAMPING / world.rate) - 1);
    const swing = vec3.cross(braking, vec3.subtract(body.centerOfMass, anchor));
    body.angularVelocity = vec3.add(body.angularVelocity, braking);
    body.velocity = vec3.clampLength(vec3.add(body.velocity, swing), 0.999 * MAX_SPEED);

    const ground = world.bodies.find(({ type }) => type === "static");
    const post = ground ?? world.addBody({ ...POST, name: `grab ${world.bodies.length} post` });
    const joint = world.addJoint({
      type: "sixAxis",
      name: `grab ${world.joints.length} joint`,
      bodies: [post.name, body.name],
      collide: true,
      anchor,
      ...{ x, y, z, rx: "free", ry: "free", rz: "free" },
    });
    return ground ? [joint] : [joint, post];
  };
}
