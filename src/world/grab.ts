import { exp, quat, type ReadonlyVec3, vec3, type Vec3 } from "../math/index.ts";
import { InputError, type Numbers, parse, position, quote } from "../schema/index.ts";
import { Body } from "./bodies/body.ts";
import { MAX_SPEED } from "./generated/layout.ts";
import type { Joint } from "./joints/joint.ts";
import { gripAt, pullGrip } from "./soft/grip.ts";
import { SoftBody } from "./soft/soft-body.ts";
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
  /** In the body's own axes. On a soft body: from the first of its `particles`, in the world's. */
  readonly anchorLocal: ReadonlyVec3;
  readonly target: ReadonlyVec3;
  /** Of the body and all that is jointed or pinned to it. */
  readonly mass: number;
  /** Those that are held, of a soft body. */
  readonly particles?: readonly number[];
}

function massWith(start: readonly Body[], joints: readonly Joint[]): number {
  const neighbors = new Map<Body, Body[]>();
  for (const { bodies } of joints) {
    if (bodies.some(({ type }) => type !== "dynamic")) continue;
    bodies.forEach((end, i) => {
      if (!neighbors.get(end)?.push(bodies[1 - i])) neighbors.set(end, [bodies[1 - i]]);
    });
  }
  const reached = new Set(start);
  for (const next of reached) neighbors.get(next)?.forEach((other) => reached.add(other));
  return [...reached].reduce((sum, { mass }) => sum + mass, 0);
}

/**
 * A hand that holds a rigid or soft body at a point and pulls it to a target, with a strength in
 * proportion to its mass. It leaves nothing in the world between steps.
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
    return (this.#body ?? this.#softBody)?.name;
  }

  /** Takes hold of a dynamic or soft body at a point in the world, and lets go of any other. */
  hold(body: Body | SoftBody, point: Numbers): void {
    const target = parse(position, point, ["point"]);
    if (body instanceof SoftBody && this.#world.softBodies.includes(body)) {
      return this.#holdSoft(body, target);
    }
    if (!(body instanceof Body) || !this.#world.bodies.includes(body)) {
      throw new InputError(["body"], "must be a body of this world, such as world.body(name).");
    }
    const { name, type } = body;
    if (type !== "dynamic") {
      throw new InputError([], `the body ${quote(name)} is ${type}, so it cannot be grabbed.`);
    }
    const arm = vec3.subtract(target, body.position);
    const anchorLocal = quat.rotate(quat.conjugate(body.rotation), arm);
    this.restore({ name, anchorLocal, target, mass: massWith([body], this.#world.joints) });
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

  get #softBody(): SoftBody | undefined {
    const [world, state] = [this.#world, this.#state];
    if (!state?.particles || !world.hasSoftBody(state.name)) return undefined;
    // Another may have taken its name, or a rewind may have mended a tear.
    const body = world.softBody(state.name);
    return state.particles.every((particle) => particle < body.particleCount) ? body : undefined;
  }

  get #body(): Body | undefined {
    const name = this.#state?.particles ? undefined : this.#state?.name;
    const body = name !== undefined && this.#world.has(name) ? this.#world.body(name) : undefined;
    return body?.type === "dynamic" ? body : undefined;
  }

  #holdSoft(body: SoftBody, target: Vec3): void {
    const particles = gripAt(this.#world.softStore, body, target);
    const anchorLocal = vec3.subtract(target, body.positionOf(particles[0]));
    const loads = body.pins.flatMap(({ body }) => (body?.type === "dynamic" ? [body] : []));
    const mass = body.mass + massWith(loads, this.#world.joints);
    this.restore({ name: body.name, anchorLocal, target, mass, particles });
  }

  /** How the held point, which is at `anchor`, is to move during the next step. */
  #aim(anchor: Vec3, gravityScale: number): { velocity: Vec3; maxForce: number } {
    const { rate, gravity } = this.#world;
    const { target, mass } = this.#state!;
    const gap = vec3.subtract(target, anchor);
    const closing = (1 - exp(-CLOSING_RATE / rate)) * rate;
    // No faster than it can stop from, with half of its strength.
    const limit = Math.min(FASTEST, Math.sqrt(STRENGTH * vec3.length(gap)));
    return {
      velocity: vec3.clampLength(vec3.scale(gap, closing), limit),
      maxForce: mass * (STRENGTH + vec3.length(gravity) * Math.abs(gravityScale)),
    };
  }

  readonly #pull = (): (Body | Joint)[] => {
    const [body, softBody] = [this.#body, this.#softBody];
    if (softBody) {
      const { anchorLocal, particles } = this.#state!;
      const anchor = vec3.add(softBody.positionOf(particles![0]), anchorLocal);
      const pull = this.#aim(anchor, softBody.gravityScale);
      pullGrip(this.#world.softStore, softBody, particles!, pull);
    }
    return body ? this.#pullRigid(body) : [];
  };

  /** Motors, not forces: the solver then weighs them against contacts and joints of any mass. */
  #pullRigid(body: Body): (Body | Joint)[] {
    const world = this.#world;
    const anchor = vec3.add(body.position, quat.rotate(body.rotation, this.#state!.anchorLocal));
    const { velocity, maxForce } = this.#aim(anchor, body.gravityScale);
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
  }
}
