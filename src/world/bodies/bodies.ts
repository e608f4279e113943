import { quat, vec3 } from "../../math/index.ts";
import type { BodySettings } from "../../schema/index.ts";
import { BodyLayout, BodyType, StateLayout } from "../generated/layout.ts";
import type { Kernel } from "../kernel.ts";
import { Layers } from "../layers.ts";
import { Roster, type RosterMark } from "../roster.ts";
import { withCenter } from "../shapes/solid.ts";
import { type PreparedShape, ShapeStore } from "../shapes/store.ts";
import { Body } from "./body.ts";

export const BODY_TYPES = {
  static: BodyType.Static,
  kinematic: BodyType.Kinematic,
  dynamic: BodyType.Dynamic,
};

/** What the kernel's record does not say about a body. */
export interface BodyData extends Pick<
  BodySettings,
  "look" | "density" | "mass" | "centerOfMass" | "inertia" | "layer" | "ignore"
> {
  prepared: PreparedShape;
}

export interface BodiesMark {
  readonly roster: RosterMark<Body, BodyData>;
  readonly layers: readonly string[];
  /** Without it, the records are given their shapes' addresses afresh. */
  readonly shapeVersion?: number;
}

const freeAxes = (locked: readonly string[]): number[] =>
  ["x", "y", "z"].map((axis) => Number(!locked.includes(axis)));

/** Keeps a world's body handles, their records in the kernel and their shapes in step. */
export class Bodies {
  readonly kernel: Kernel;
  readonly roster = new Roster<Body, BodyData>("body");
  readonly layers = new Layers();
  readonly shapes: ShapeStore;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
    this.shapes = new ShapeStore(kernel);
  }

  /** The first word of a body's record. A removed body has none. */
  recordOf(body: Body): number {
    this.roster.dataOf(body);
    return this.#recordAt(body.index);
  }

  add(
    settings: BodySettings,
    reservedNames?: ReadonlySet<string | undefined>,
    known?: PreparedShape,
  ): Body {
    const { look, density, mass, centerOfMass, inertia, layer, ignore } = settings;
    this.roster.checkFree(settings.name);
    const prepared = known ?? this.shapes.prepare(settings.shape);
    const data = { prepared, look, density, mass, centerOfMass, inertia, layer, ignore };
    this.layers.admit([layer, ...ignore]);

    const { kernel } = this;
    const index = kernel.exports.reserveBody();
    this.#writeShape(index, data);
    this.#writeLayers(index, data);
    const at = this.#recordAt(index);
    const { floats, ints } = kernel;
    ints[at + BodyLayout.type] = BODY_TYPES[settings.type];
    ints[at + BodyLayout.isSensor] = Number(settings.sensor);
    ints[at + BodyLayout.isBullet] = Number(settings.bullet);
    kernel.write(at + BodyLayout.pose.position, settings.position);
    kernel.write(at + BodyLayout.pose.rotation, settings.rotation);
    kernel.write(at + BodyLayout.velocity, settings.velocity);
    kernel.write(at + BodyLayout.angularVelocity, settings.angularVelocity);
    kernel.write(at + BodyLayout.surfaceVelocity, settings.surfaceVelocity);
    kernel.write(at + BodyLayout.freeAxes, freeAxes(settings.lockPosition));
    kernel.write(at + BodyLayout.freeTurns, freeAxes(settings.lockRotation));
    floats[at + BodyLayout.linearDamping] = settings.linearDamping;
    floats[at + BodyLayout.angularDamping] = settings.angularDamping;
    floats[at + BodyLayout.friction] = settings.friction;
    floats[at + BodyLayout.restitution] = settings.restitution;
    floats[at + BodyLayout.rollingResistance] = settings.rollingResistance;
    floats[at + BodyLayout.gravityScale] = settings.gravityScale;
    kernel.exports.addBody(index);

    const name = settings.name ?? this.roster.makeName(reservedNames);
    const body = new Body(this, {
      name,
      index,
      type: settings.type,
      look,
      sensor: settings.sensor,
    });
    this.roster.set(body, data);
    return body;
  }

  /** `beforeForgetting` runs while the handle can still be found by its index. */
  remove(body: Body, beforeForgetting: () => void): void {
    const { prepared } = this.roster.dataOf(body);
    this.kernel.exports.removeBody(body.index);
    beforeForgetting();
    this.shapes.release(prepared);
    this.roster.remove(body);
  }

  /** Gives a body another shape or mass. */
  reshape(body: Body, changes: Partial<BodyData>): void {
    const before = this.roster.dataOf(body);
    const data = { ...before, ...changes };
    this.#writeShape(body.index, data);
    this.shapes.release(before.prepared);
    this.kernel.exports.placeBody(body.index);
    this.roster.set(body, data);
    this.roster.touch();
  }

  refilter(body: Body, changes: Partial<Pick<BodyData, "layer" | "ignore">>): void {
    const data = { ...this.roster.dataOf(body), ...changes };
    this.layers.admit([data.layer, ...data.ignore]);
    this.#writeLayers(body.index, data);
    this.kernel.exports.refilterBody(body.index);
    this.roster.set(body, data);
  }

  mark(): BodiesMark {
    return {
      roster: this.roster.mark(),
      layers: this.layers.names,
      shapeVersion: this.shapes.version,
    };
  }

  /** Follows the rewinding of the kernel's state. */
  rewind(mark: BodiesMark): void {
    this.layers.names = mark.layers;
    if (this.roster.isAt(mark.roster) && this.shapes.version === mark.shapeVersion) return;
    // A shape that was dropped since the mark was made comes back at another address.
    const leaving = this.roster.mark().entries;
    mark.roster.entries.forEach((entry, index) => {
      if (!entry) return;
      const { prepared, look } = entry.data;
      const address = this.shapes.acquire(prepared);
      this.kernel.ints[this.#recordAt(index) + BodyLayout.shape] = address;
      // A snapshot may have had the same body in another look.
      if (entry.member.look !== look) Object.assign(entry.member, { look });
    });
    for (const entry of leaving) if (entry) this.shapes.release(entry.data.prepared);
    this.roster.rewind(mark.roster);
  }

  #recordAt(index: number): number {
    return this.kernel.item(StateLayout.bodies.all, index);
  }

  #writeShape(index: number, { prepared, density, mass, centerOfMass, inertia }: BodyData): void {
    const { kernel } = this;
    const address = this.shapes.acquire(prepared);
    const solid = centerOfMass ? withCenter(prepared.solid, centerOfMass) : prepared.solid;
    const kilograms = mass ?? density * solid.volume;
    const at = this.#recordAt(index);
    kernel.ints[at + BodyLayout.shape] = address;
    kernel.ints[at + BodyLayout.shapeHash] = prepared.hash;
    kernel.floats[at + BodyLayout.mass] = kilograms;
    kernel.floats[at + BodyLayout.outerRadius] = solid.outerRadius;
    kernel.floats[at + BodyLayout.turnRadius] = solid.turnRadius;
    kernel.write(at + BodyLayout.localCenter, solid.center);
    kernel.write(at + BodyLayout.inertia, inertia ?? vec3.scale(solid.gyration, kilograms));
    kernel.write(at + BodyLayout.principalAxes, inertia ? quat.IDENTITY : solid.principalAxes);
  }

  #writeLayers(index: number, { layer, ignore }: BodyData): void {
    const at = this.#recordAt(index);
    this.kernel.ints[at + BodyLayout.layer] = this.layers.maskOf([layer]);
    this.kernel.ints[at + BodyLayout.ignoredLayers] = this.layers.maskOf(ignore);
  }
}
