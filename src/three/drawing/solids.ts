import type { Box3, Intersection, Object3D } from "three";
import type { Frame, SimulatedObject } from "../../simulation/simulation.ts";
import { Batch, batchKeyOf } from "./batch.ts";
import type { Wardrobe } from "./wardrobe.ts";

/** Empty batches that are kept, so that things which come and go do not compile shaders each time. */
const SPARE_BATCHES = 8;

/** An object of the frame, and where it is drawn. A hidden one has no batch. */
interface Member {
  object: SimulatedObject;
  index: number;
  batch: Batch | undefined;
  slot: number;
}

/** Draws a frame's objects. When they change, only those that came, went or changed are dealt with. */
export class Solids {
  readonly #parent: Object3D;
  readonly #wardrobe: Wardrobe;
  readonly #members = new Map<string, Member>();
  readonly #byKey = new Map<string, Batch>();
  readonly #hidden = new Set<string>();
  #highlighted: string | undefined;
  #batches: readonly Batch[] = [];
  /** In the order of the frame. */
  #ordered: readonly Member[] = [];
  #objects: Frame["objects"] | undefined;

  constructor(parent: Object3D, wardrobe: Wardrobe) {
    this.#parent = parent;
    this.#wardrobe = wardrobe;
  }

  draw(frame: Frame): void {
    if (frame.objects !== this.#objects) this.#recast(frame.objects);
    const batches = this.#batches;
    for (let i = 0; i < batches.length; i++) batches[i].draw(frame);
  }

  /** An object's place in the frame last drawn, or -1. */
  indexOf(name: string): number {
    return this.#members.get(name)?.index ?? -1;
  }

  nameOf({ object, instanceId }: Intersection): string | undefined {
    const batch = this.#batches.find(({ meshes }) => meshes.some((mesh) => mesh === object));
    return batch?.names[instanceId!];
  }

  setHidden(name: string, isHidden: boolean): void {
    if (isHidden) this.#hidden.add(name);
    else this.#hidden.delete(name);
    this.#reseat(name);
  }

  highlight(name: string | undefined): void {
    const before = this.#highlighted;
    this.#highlighted = name;
    this.#reseat(before);
    this.#reseat(name);
  }

  expand(box: Box3, movingOnly: boolean): void {
    for (const batch of this.#batches) {
      const { shape, moves } = batch.sample;
      if (shape.type === "plane" || (movingOnly && !moves)) continue;
      for (const mesh of batch.meshes) {
        if (!mesh.boundingBox) mesh.computeBoundingBox();
        box.union(mesh.boundingBox!);
      }
    }
  }

  dispose(): void {
    for (const batch of this.#byKey.values()) batch.dispose();
    this.#byKey.clear();
    this.#members.clear();
    this.#batches = this.#ordered = [];
    this.#objects = undefined;
  }

  #recast(objects: Frame["objects"]): void {
    const before = this.#ordered;
    for (const member of before) member.index = -1;
    this.#ordered = objects.map((object, index) => {
      const known = before[index]?.object === object ? before[index] : this.#enter(object);
      known.index = index;
      if (known.batch) known.batch.indices[known.slot] = index;
      return known;
    });
    for (const member of before) {
      if (member.index >= 0) continue;
      this.#unseat(member);
      this.#members.delete(member.object.name);
    }
    this.#objects = objects;
    this.#dropSpares();
  }

  #enter(object: SimulatedObject): Member {
    const known = this.#members.get(object.name);
    if (known?.object === object) return known;
    const member = known ?? { object, index: -1, batch: undefined, slot: 0 };
    member.object = object;
    this.#members.set(object.name, member);
    this.#seat(member);
    return member;
  }

  #reseat(name: string | undefined): void {
    const member = name === undefined ? undefined : this.#members.get(name);
    if (!member) return;
    this.#seat(member);
    this.#dropSpares();
  }

  #seat(member: Member): void {
    const { object } = member;
    const batch = this.#hidden.has(object.name) ? undefined : this.#batchFor(object);
    if (batch !== member.batch) {
      this.#unseat(member);
      member.batch = batch;
      member.slot = batch?.names.length ?? 0;
    }
    this.#fillSlot(member);
  }

  #fillSlot({ batch, slot, object, index }: Member): void {
    if (!batch) return;
    batch.set(slot, object, object.name === this.#highlighted);
    batch.indices[slot] = index;
  }

  /** The batch's last member takes its slot. */
  #unseat({ batch, slot }: Member): void {
    if (!batch) return;
    const last = this.#members.get(batch.names.at(-1)!)!;
    if (last.slot !== slot) this.#fillSlot(Object.assign(last, { slot }));
    batch.pop();
  }

  #batchFor(object: SimulatedObject): Batch {
    const key = batchKeyOf(object);
    if (!this.#byKey.has(key)) {
      this.#byKey.set(key, new Batch(object, this.#wardrobe, this.#parent));
    }
    return this.#byKey.get(key)!;
  }

  #dropSpares(): void {
    const empty = [...this.#byKey].filter(([, batch]) => batch.names.length === 0);
    for (const [key, batch] of empty.slice(0, -SPARE_BATCHES)) {
      batch.dispose();
      this.#byKey.delete(key);
    }
    this.#batches = [...this.#byKey.values()];
  }
}
