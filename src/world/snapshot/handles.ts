// Finds the handles that a restored world's things had.
import { type FieldSettings, quote } from "../../schema/index.ts";
import { Body } from "../bodies/body.ts";
import type { Contents, Rosters } from "../contents.ts";
import { Field } from "../fields.ts";
import { Joint } from "../joints/joint.ts";
import type { Named, Roster } from "../roster.ts";
import { SoftBody } from "../soft/soft-body.ts";
import { refuse } from "./container.ts";
import type { Saved, SavedField } from "./read.ts";

/** A roster's members by name, and those that were in a snapshot and have since been removed. */
class Known<Member extends Named & object> {
  readonly #roster: Pick<Roster<Member, unknown>, "members" | "has" | "find">;
  readonly #earlier = new Map<string, WeakRef<Member>>();
  #sweepAt = 0;

  constructor(roster: Pick<Roster<Member, unknown>, "members" | "has" | "find">) {
    this.#roster = roster;
  }

  remember(): readonly Member[] {
    const earlier = this.#earlier;
    if (earlier.size > this.#sweepAt) {
      for (const [name, handle] of earlier) if (!handle.deref()) earlier.delete(name);
      this.#sweepAt = 2 * earlier.size;
    }
    const { members } = this.#roster;
    for (const member of members) {
      if (earlier.get(member.name)?.deref() !== member)
        earlier.set(member.name, new WeakRef(member));
    }
    return members;
  }

  find(name: string, fits: (member: Member) => boolean): Member | undefined {
    const present = this.#roster.has(name) ? this.#roster.find(name) : undefined;
    return [present, this.#earlier.get(name)?.deref()].find((member) => member && fits(member));
  }
}

export class Handles {
  readonly #contents: Contents;
  readonly #bodies: Known<Body>;
  readonly #softBodies: Known<SoftBody>;
  readonly #joints: Known<Joint>;
  readonly #fields: Known<Field>;
  readonly #fieldSettings = new WeakMap<Field, FieldSettings>();
  /** A snapshot's bytes keep its handles, and so their `userData`, from being collected. */
  readonly #held = new WeakMap<object, unknown>();

  constructor(contents: Contents) {
    this.#contents = contents;
    this.#bodies = new Known(contents.bodies.roster);
    this.#softBodies = new Known(contents.softBodies.roster);
    this.#joints = new Known(contents.joints.roster);
    this.#fields = new Known(contents.fields.roster);
  }

  remember(snapshot: object): void {
    const { roster } = this.#contents.fields;
    for (const field of roster.members) this.#fieldSettings.set(field, roster.dataOf(field));
    const all = [this.#bodies, this.#softBodies, this.#joints, this.#fields].map((known) =>
      known.remember(),
    );
    this.#held.set(snapshot, all);
  }

  /** A handle for each thing in a snapshot: the one that it had, or else a new one. */
  rostersFor(saved: Saved): Rosters {
    const { namesMade } = saved;
    const bodies = saved.bodies.map((body, index) => {
      if (!body) return undefined;
      const {
        name,
        type,
        sensor,
        look,
        prepared,
        density,
        mass,
        centerOfMass,
        inertia,
        layer,
        ignore,
      } = body;
      const member =
        this.#bodies.find(name, (old) => old.type === type && old.sensor === sensor) ??
        new Body(this.#contents.bodies, { name, index, type, look, sensor });
      return {
        member,
        data: { prepared, look, density, mass, centerOfMass, inertia, layer, ignore },
      };
    });
    const softBodies = saved.softBodies.map((body, index) => {
      if (!body) return undefined;
      const { name, type, look, model, layer, ignore } = body;
      const member =
        this.#softBodies.find(name, (old) => old.type === type) ??
        new SoftBody(this.#contents.softBodies, { name, index, type, look });
      return { member, data: { model, look, layer, ignore } };
    });
    const joints = saved.joints.map((joint, index) => {
      if (!joint) return undefined;
      const { name, settings, placement } = joint;
      const { type } = settings;
      const [first, second] = joint.bodies.map((body) => bodies[body]!.member);
      const fits = (old: Joint): boolean =>
        old.type === type && old.bodies[0] === first && old.bodies[1] === second;
      const member =
        this.#joints.find(name, fits) ??
        new Joint(this.#contents.joints, { name, index, type, bodies: [first, second] });
      return { member, data: { settings, placement } };
    });
    const fields = saved.fields.map((field, index) =>
      field ? this.#field(field, index) : undefined,
    );
    return {
      bodies: { roster: { entries: bodies, namesMade: namesMade.bodies }, layers: saved.layers },
      softBodies: { entries: softBodies, namesMade: saved.soft?.namesMade ?? 0 },
      joints: { entries: joints, namesMade: namesMade.joints },
      fields: { entries: fields, namesMade: namesMade.fields },
    };
  }

  #field(data: SavedField, index: number): { member: Field; data: FieldSettings } {
    const { fields } = this.#contents;
    const { name, type } = data;
    const old = this.#fields.find(name, (field) => field.type === type);
    if (data.type !== "function")
      return { member: old ?? new Field(fields, name, index, type), data };
    if (!old) {
      refuse(
        `the snapshot's field ${quote(name)} is a function, which no snapshot can hold. Add a function field of that name to this world first.`,
      );
    }
    const settings = old.removed ? this.#fieldSettings.get(old) : fields.roster.dataOf(old);
    return { member: old, data: { ...data, force: (settings as typeof data).force } };
  }
}
