import { vec3 } from "../math/index.ts";
import { type BodySettings, InputError, quote } from "../schema/index.ts";
import { Body } from "./body.ts";
import { BodyLayout, BodyType, StateLayout } from "./generated/layout.ts";
import type { Kernel } from "./kernel.ts";
import { Roster, type RosterMark } from "./roster.ts";
import { type PreparedShape, ShapeStore } from "./shapes/store.ts";

const TYPES = { static: BodyType.Static, kinematic: BodyType.Kinematic, dynamic: BodyType.Dynamic };

export interface BodiesMark {
  readonly roster: RosterMark<Body>;
  readonly shapes: readonly (PreparedShape | undefined)[];
}

/** Keeps a world's body handles, their records in the kernel and their shapes in step. */
export class Bodies {
  readonly kernel: Kernel;
  readonly roster = new Roster<Body>("body");
  readonly #store: ShapeStore;
  #shapes: (PreparedShape | undefined)[] = [];
  #mark: BodiesMark | undefined;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
    this.#store = new ShapeStore(kernel);
  }

  /** The first word of a body's record. A removed body has none. */
  recordOf(body: Body): number {
    if (this.roster.holds(body)) return this.kernel.item(StateLayout.bodies.all, body.index);
    throw new InputError([], `the body ${quote(body.name)} is not in this world: was it removed?`);
  }

  shapeOf(body: Body): PreparedShape {
    this.recordOf(body);
    return this.#shapes[body.index]!;
  }

  add(settings: BodySettings, reservedNames?: ReadonlySet<string | undefined>): Body {
    this.roster.checkFree(settings.name);
    const { kernel } = this;
    const prepared = this.#store.prepare(settings.shape);
    const address = this.#store.acquire(prepared);
    const index = kernel.exports.reserveBody();
    const at = kernel.item(StateLayout.bodies.all, index);
    const { floats, ints } = kernel;
    const { solid } = prepared;

    ints[at + BodyLayout.type] = TYPES[settings.type];
    ints[at + BodyLayout.shape] = address;
    ints[at + BodyLayout.shapeHash] = prepared.hash;
    kernel.write(at + BodyLayout.pose.position, settings.position);
    kernel.write(at + BodyLayout.pose.rotation, settings.rotation);
    kernel.write(at + BodyLayout.velocity, settings.velocity);
    kernel.write(at + BodyLayout.angularVelocity, settings.angularVelocity);
    const mass = settings.mass ?? settings.density * solid.volume;
    floats[at + BodyLayout.mass] = mass;
    kernel.write(at + BodyLayout.inertia, vec3.scale(solid.gyration, mass));
    kernel.write(at + BodyLayout.principalAxes, solid.principalAxes);
    kernel.write(at + BodyLayout.localCenter, solid.center);
    floats[at + BodyLayout.outerRadius] = solid.outerRadius;
    floats[at + BodyLayout.turnRadius] = solid.turnRadius;
    floats[at + BodyLayout.linearDamping] = settings.linearDamping;
    floats[at + BodyLayout.angularDamping] = settings.angularDamping;
    floats[at + BodyLayout.friction] = settings.friction;
    floats[at + BodyLayout.restitution] = settings.restitution;
    kernel.exports.addBody(index);

    const name = settings.name ?? this.roster.makeName(reservedNames);
    const body = new Body(this, { name, index, type: settings.type, look: settings.look });
    this.roster.add(body);
    this.#shapes[index] = prepared;
    this.#mark = undefined;
    return body;
  }

  remove(body: Body): void {
    const prepared = this.shapeOf(body);
    this.kernel.exports.removeBody(body.index);
    this.#store.release(prepared);
    this.roster.remove(body);
    this.#shapes[body.index] = this.#mark = undefined;
  }

  mark(): BodiesMark {
    return (this.#mark ??= { roster: this.roster.mark(), shapes: [...this.#shapes] });
  }

  /** Follows the rewinding of the kernel's state. */
  rewind(mark: BodiesMark): void {
    if (mark === this.#mark) return;
    // A shape that was dropped since the mark was made comes back at another address.
    mark.shapes.forEach((prepared, index) => {
      if (!prepared) return;
      const address = this.#store.acquire(prepared);
      this.kernel.ints[this.kernel.item(StateLayout.bodies.all, index) + BodyLayout.shape] =
        address;
    });
    for (const prepared of this.#shapes) if (prepared) this.#store.release(prepared);
    this.#shapes = [...mark.shapes];
    this.roster.rewind(mark.roster);
    this.#mark = undefined;
  }
}
