import { quat, type ReadonlyVec3, vec3 } from "../../math/index.ts";
import type { Look, Path } from "../../schema/index.ts";
import type { PinSettings } from "../../schema/soft-pins.ts";
import type { SoftType } from "../../simulation/mesh.ts";
import type { Bodies } from "../bodies/bodies.ts";
import type { Body } from "../bodies/body.ts";
import { NONE, SoftBodyLayout as Layout } from "../generated/layout.ts";
import { Roster, type RosterMark } from "../roster.ts";
import type { ParticlePin, SoftModel } from "./model.ts";
import { Particles } from "./particles.ts";
import { selectParticles } from "./select.ts";
import { SoftBody } from "./soft-body.ts";
import { type Placement, SoftStore } from "./store.ts";

/** What the kernel's record does not say about a soft body. */
export interface SoftData {
  readonly model: SoftModel;
  readonly look: Look;
  readonly layer: string;
  readonly ignore: readonly string[];
}

export interface SoftSettings extends Placement, Omit<SoftData, "model"> {
  readonly name?: string | undefined;
  readonly type: SoftType;
  readonly pins: readonly PinSettings[];
}

/** A pin whose names have been looked up. */
interface Fastening {
  readonly particles: readonly number[];
  readonly carrier: Body | undefined;
}

/** Keeps a world's soft body handles, their records in the kernel and their models in step. */
export class SoftBodies {
  readonly roster = new Roster<SoftBody, SoftData>("soft body", "softBody");
  readonly bodies: Bodies;
  readonly store: SoftStore;
  /** How far the world's display has come through the last step. */
  readonly blend: () => number;
  readonly #toldAsleep = new Set<SoftBody>();
  readonly #torn = new Set<SoftBody>();

  constructor(bodies: Bodies, blend: () => number) {
    this.bodies = bodies;
    this.blend = blend;
    this.store = new SoftStore(bodies.kernel);
    this.roster.shareNamesWith(bodies.roster);
  }

  /** This and the next two refuse a removed body. */
  modelOf(body: SoftBody): SoftModel {
    return this.roster.dataOf(body).model;
  }

  recordOf(body: SoftBody): number {
    this.roster.dataOf(body);
    return this.store.record(body.index);
  }

  particlesOf(body: SoftBody): Particles {
    return new Particles(this.bodies.kernel, this.store, body.index, this.modelOf(body));
  }

  add(
    settings: SoftSettings,
    model: SoftModel,
    reservedNames?: ReadonlySet<string | undefined>,
  ): SoftBody {
    const { type, look, layer, ignore } = settings;
    this.roster.checkFree(settings.name);
    const fastenings = settings.pins.map((pin, i) => this.#lookUp(model, pin, ["pins", i]));
    this.bodies.layers.admit([layer, ...ignore]);
    const index = this.roster.freeIndex;
    this.store.add(index, model, settings);
    const name = settings.name ?? this.roster.makeName(reservedNames);
    const body = new SoftBody(this, { name, index, type, look });
    this.roster.set(body, { model, look, layer, ignore });
    this.writeLayers(index, settings);
    this.#fasten(body, fastenings);
    return body;
  }

  remove(body: SoftBody): void {
    this.roster.dataOf(body);
    this.wakeAround(body);
    this.store.remove(body.index);
    this.roster.remove(body);
    this.#toldAsleep.delete(body);
  }

  /** Gives a torn body its new model, whose particle `i` comes from `parents[i]`, pins and all. */
  swapModel(body: SoftBody, model: SoftModel, parents: ArrayLike<number>): void {
    const data = this.roster.dataOf(body);
    const held = new Map(this.store.pinsOf(body.index).map((pin) => [pin.particle, pin]));
    const pins: ParticlePin[] = [];
    for (let particle = 0; particle < parents.length; particle++) {
      const pin = held.get(parents[particle]);
      if (pin) pins.push({ ...pin, particle });
    }
    this.store.replace(body.index, model, parents);
    this.store.setPins(body.index, pins);
    this.roster.set(body, { ...data, model });
    this.roster.touch();
    this.#torn.add(body);
  }

  pin(body: SoftBody, pin: PinSettings): void {
    this.#fasten(body, [this.#lookUp(this.modelOf(body), pin, [])]);
  }

  unpin(body: SoftBody, isFreed: (pin: ParticlePin) => boolean): void {
    const pins = this.store.pinsOf(body.index);
    const kept = pins.filter((pin) => !isFreed(pin));
    if (kept.length < pins.length) this.store.setPins(body.index, kept);
  }

  /** Takes out the pins of a rigid body that is about to be removed. */
  freeFrom({ index }: Body): void {
    for (const body of this.roster.members) this.unpin(body, (pin) => pin.body === index);
  }

  refilter(body: SoftBody, changes: Partial<Pick<SoftData, "layer" | "ignore">>): void {
    const data = { ...this.roster.dataOf(body), ...changes };
    this.bodies.layers.admit([data.layer, ...data.ignore]);
    this.wakeAround(body);
    this.writeLayers(body.index, data);
    this.roster.set(body, data);
    body.wake();
  }

  /** Wakes the soft bodies that may lie on one. */
  wakeAround(body: SoftBody): void {
    this.bodies.kernel.exports.wakeAroundSoftBody(body.index);
  }

  writeLayers(index: number, { layer, ignore }: Pick<SoftData, "layer" | "ignore">): void {
    const { kernel, layers } = this.bodies;
    kernel.ints[this.store.record(index) + Layout.layer] = layers.maskOf([layer]);
    kernel.ints[this.store.record(index) + Layout.ignoredLayers] = layers.maskOf(ignore);
  }

  /** Tells what has changed since the last call. */
  tellNews(tell: (name: "softSleep" | "softWake" | "tear", body: SoftBody) => void): void {
    for (const body of this.roster.members) {
      const { asleep } = body;
      if (asleep !== this.#toldAsleep.has(body)) tell(asleep ? "softSleep" : "softWake", body);
      this.#toldAsleep[asleep ? "add" : "delete"](body);
      if (this.#torn.delete(body)) tell("tear", body);
    }
  }

  /** Follows a change of the kernel's whole state. */
  rewind(mark: RosterMark<SoftBody, SoftData>): void {
    if (!this.roster.isAt(mark)) {
      this.store.bind(Array.from(mark.entries, (entry) => entry?.data.model));
      // A snapshot may have had the same body in another look.
      for (const entry of mark.entries) {
        if (entry) Object.assign(entry.member, { look: entry.data.look });
      }
      this.roster.rewind(mark);
    }
    this.#toldAsleep.clear();
    this.tellNews(() => {});
  }

  #lookUp(model: SoftModel, { select, body }: PinSettings, path: Path): Fastening {
    return {
      particles: selectParticles(model, select, [...path, "select"]),
      carrier: body === undefined ? undefined : this.bodies.roster.find(body, [...path, "body"]),
    };
  }

  /** Holds particles where they are now. One that had a pin loses it. */
  #fasten(body: SoftBody, fastenings: readonly Fastening[]): void {
    const all = this.particlesOf(body);
    const pins = new Map(this.store.pinsOf(body.index).map((pin) => [pin.particle, pin]));
    for (const { particles, carrier } of fastenings) {
      const toLocal = (point: ReadonlyVec3): ReadonlyVec3 =>
        carrier
          ? quat.rotate(quat.conjugate(carrier.rotation), vec3.subtract(point, carrier.position))
          : point;
      for (const particle of particles) {
        const anchor = toLocal(all.positionOf(particle));
        pins.set(particle, { particle, body: carrier?.index ?? NONE, anchor });
      }
    }
    this.store.setPins(
      body.index,
      [...pins.values()].sort((a, b) => a.particle - b.particle),
    );
  }
}
