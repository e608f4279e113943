import { vec3, type Vec3 } from "../math/index.ts";
import { type FieldSettings, InputError, parse, quote, vector } from "../schema/index.ts";
import type { Bodies } from "./bodies/bodies.ts";
import { Body } from "./bodies/body.ts";
import { BodyLayout, StateLayout } from "./generated/layout.ts";
import { Roster } from "./roster.ts";
import type { SoftBodies } from "./soft/soft-bodies.ts";
import type { SoftBody } from "./soft/soft-body.ts";

/** A handle to a force field in a world. */
export class Field {
  readonly name: string;
  /** @internal */
  readonly index: number;
  readonly type: FieldSettings["type"];
  readonly #fields: Fields;

  /** @internal */
  constructor(fields: Fields, name: string, index: number, type: FieldSettings["type"]) {
    this.#fields = fields;
    this.name = name;
    this.index = index;
    this.type = type;
  }

  get removed(): boolean {
    return !this.#fields.roster.holds(this);
  }
}

type Spreading = FieldSettings & { type: "radial" | "vortex" };

interface Surroundings {
  readonly rate: number;
  readonly gravity: Vec3;
}

/** A rigid body, or a soft one as if all of it were at one of its particles. */
type Subject = Pick<Body, "centerOfMass" | "velocity" | "mass" | "gravityScale">;

function spreadingForce(field: Spreading, body: Subject, rate: number): Vec3 | undefined {
  // The force is held for the step. Taken half-way along, it keeps an orbit's energy.
  const offset = vec3.subtract(
    vec3.addScaled(body.centerOfMass, body.velocity, 0.5 / rate),
    field.center,
  );
  // A vortex is measured from its axis, and this is square to both.
  const along = field.type === "vortex" ? vec3.cross(field.axis, offset) : offset;
  const distance = vec3.length(along);
  const { radius = Infinity, falloff } = field;
  if (distance > radius || distance === 0) return undefined;
  // Without a floor, passing the centre would fling a body out with more than it came in with.
  const near = Math.max(distance, 0.1);
  const share =
    falloff === "linear" ? 1 - distance / radius : falloff === "none" ? 1 : 1 / (near * near);
  return vec3.scale(along, (field.strength * share * body.mass) / distance);
}

/** `others` is the sum of the other forces on the body, gravity aside. */
function forceOf(
  field: FieldSettings,
  body: Subject,
  world: Surroundings,
  others: Vec3,
): Vec3 | undefined {
  switch (field.type) {
    case "uniform":
      return field.force ?? vec3.scale(field.acceleration!, body.mass);
    case "radial":
    case "vortex":
      return spreadingForce(field, body, world.rate);
    case "drag": {
      const flow = vec3.subtract(field.wind, body.velocity);
      // Implicit: against the speed that the step ends with, so that no drag is too strong.
      const drag = field.linear + field.quadratic * vec3.length(flow);
      const acceleration = vec3.addScaled(
        vec3.scale(others, 1 / body.mass),
        world.gravity,
        body.gravityScale,
      );
      const coming = vec3.addScaled(flow, acceleration, -1 / world.rate);
      return vec3.scale(coming, drag / (1 + drag / (body.mass * world.rate)));
    }
    case "function": {
      const force = field.force(body, world);
      return force === undefined ? undefined : parse(vector, force, ["force"]);
    }
  }
}

export class Fields {
  readonly roster = new Roster<Field, FieldSettings>("field");
  readonly #bodies: Bodies;
  readonly #softBodies: SoftBodies;
  readonly #chosenNames = new WeakMap<FieldSettings, ReadonlySet<string>>();

  constructor(bodies: Bodies, softBodies: SoftBodies) {
    this.#bodies = bodies;
    this.#softBodies = softBodies;
  }

  add(settings: FieldSettings, reservedNames?: ReadonlySet<string | undefined>): Field {
    this.roster.checkFree(settings.name);
    settings.bodies?.forEach((name, i) => {
      if (!this.#softBodies.roster.has(name)) this.#bodies.roster.find(name, ["bodies", i]);
      else if (settings.type === "function") {
        const reason = `${quote(name)} is a soft body, and a function acts only on rigid ones. Call its applyForce() before each step.`;
        throw new InputError(["bodies", i], reason);
      }
    });
    const name = settings.name ?? this.roster.makeName(reservedNames);
    const field = new Field(this, name, this.roster.freeIndex, settings.type);
    this.roster.set(field, settings);
    this.#wakeAffected(settings);
    return field;
  }

  remove(field: Field): void {
    this.#wakeAffected(this.roster.dataOf(field));
    this.roster.remove(field);
  }

  /** Fields wake nothing, so a body that one holds against a wall can sleep. */
  apply(world: Surroundings): void {
    if (this.roster.members.length === 0) return;
    const { kernel, roster } = this.#bodies;
    const awake = Array.from(kernel.items(StateLayout.awakeBodies), (index) => roster.at(index));
    // A function may remove anything, or throw, so nothing is written until all have answered.
    const fields = this.roster.members.toSorted(
      (a, b) => Number(a.type === "drag") - Number(b.type === "drag"),
    );
    const sums = awake.map((body) =>
      kernel.readVec3(this.#bodies.recordOf(body) + BodyLayout.force),
    );
    const totals = [...sums];
    for (const field of fields) {
      awake.forEach((body, i) => {
        if (field.removed || body.removed || !this.#actsOn(this.roster.dataOf(field), body)) return;
        const force = forceOf(this.roster.dataOf(field), body, world, totals[i]);
        if (force) totals[i] = vec3.add(totals[i], force);
      });
    }
    awake.forEach((body, i) => {
      if (body.removed) return;
      const at = this.#bodies.recordOf(body) + BodyLayout.force;
      kernel.write(at, vec3.add(kernel.readVec3(at), vec3.subtract(totals[i], sums[i])));
    });
    for (const body of this.#softBodies.roster.members) {
      if (!body.asleep) this.#applyToSoft(body, fields, world);
    }
  }

  #applyToSoft(body: SoftBody, fields: readonly Field[], { rate, gravity }: Surroundings): void {
    const acting = fields
      .flatMap((field) => (field.removed ? [] : [this.roster.dataOf(field)]))
      .filter((settings) => this.#actsOn(settings, body));
    if (acting.length === 0) return;
    const { mass, gravityScale } = body;
    const world = { rate, gravity };
    this.#softBodies.particlesOf(body).accelerate((centerOfMass, velocity, before) => {
      const subject = { centerOfMass, velocity, mass, gravityScale };
      let total = vec3.scale(before, mass);
      for (const field of acting)
        total = vec3.add(total, forceOf(field, subject, world, total) ?? vec3.ZERO);
      return vec3.scale(total, 1 / mass);
    });
  }

  #actsOn(settings: FieldSettings, body: Body | SoftBody): boolean {
    const { bodies, layers } = settings;
    if (body instanceof Body ? body.type !== "dynamic" : settings.type === "function") return false;
    if (!bodies && !layers) return true;
    if (!this.#chosenNames.has(settings)) this.#chosenNames.set(settings, new Set(bodies));
    return this.#chosenNames.get(settings)!.has(body.name) || !!layers?.includes(body.layer);
  }

  #wakeAffected(settings: FieldSettings): void {
    for (const { roster } of [this.#bodies, this.#softBodies]) {
      for (const body of roster.members) if (this.#actsOn(settings, body)) body.wake();
    }
  }
}
