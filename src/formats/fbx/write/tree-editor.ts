import { CHANNELS, type Part } from "../channels.ts";
import type { Curve } from "../read/curve.ts";
import { type FbxObject, type Link, Properties } from "../read/objects.ts";
import { curveObjectOf } from "../read/stack.ts";
import type { Origin } from "../read/takes.ts";
import {
  childOf,
  childrenOf,
  type FbxRecord,
  type FbxTree,
  record,
  textAt,
} from "../records/record.ts";
import { definitionsOf } from "./definitions.ts";
import { curveRecords } from "./keys.ts";
import { type Channels, ObjectList } from "./object-list.ts";
import { nodeProperty, property, spanProperties, withProperties } from "./properties.ts";

/** Whether a curve, or a node of curves, drives more than one property. */
export const isShared = ({ owners }: FbxObject): boolean =>
  owners.filter(({ property }) => property).length > 1;

/** Gathers changes to a tree, which itself stays as it was read. */
export class TreeEditor {
  readonly #tree: FbxTree;
  readonly #added: ObjectList;
  /** From records of the top two levels to what stands in their place, if anything does. */
  readonly #replaced = new Map<FbxRecord, FbxRecord | undefined>();
  readonly #changed = new Set<FbxObject>();

  constructor({ tree, objects }: Origin) {
    this.#tree = tree;
    this.#added = new ObjectList(new Set(objects.map(({ id }) => id)));
  }

  hasChanged(curveNode: FbxObject): boolean {
    return this.#changed.has(curveNode);
  }

  setCurve(curveNode: FbxObject, channel: string, curve: Curve): void {
    this.#changed.add(curveNode);
    const old = curveObjectOf(curveNode, channel);
    if (old && !isShared(old)) {
      this.#replaced.set(old.record, { ...old.record, children: curveRecords(curve) });
      return;
    }
    for (const link of curveNode.parts) if (link.property === channel) this.#remove(link);
    this.#added.addCurve(curveNode.id, channel, curve);
  }

  /** Ends a curve node's hold on a property. If it drives nothing else, it goes, with its curves. */
  release(driver: Link): void {
    const curveNode = driver.object;
    this.#remove(driver);
    if (isShared(curveNode)) return;
    this.#changed.add(curveNode);
    const curves = curveNode.parts.map(({ object }) => object).filter((curve) => !isShared(curve));
    for (const each of [curveNode, ...curveNode.owners, ...curveNode.parts, ...curves])
      this.#remove(each);
  }

  animate(layer: FbxObject, model: FbxObject, part: Part, channels: Channels): void {
    const name = CHANNELS[part].property;
    this.#setProperties(model.record, [nodeProperty(name, model.properties.vector(name), true)]);
    this.#added.animate({ layer: layer.id, model: model.id }, CHANNELS[part], channels);
  }

  /** A span is stated in three places: the stack, the list of takes and the scene's timeline. */
  setSpan(stack: FbxObject, start: number, stop: number): void {
    const { root } = this.#tree;
    this.#setProperties(stack.record, spanProperties(start, stop));
    for (const take of childrenOf(childOf(root, "Takes"), "Take")) {
      if (textAt(take) !== stack.name) continue;
      const children = take.children?.map((child) =>
        child.name.endsWith("Time") ? record(child.name, "LL", [start, stop]) : child,
      );
      this.#replaced.set(take, { ...take, children });
    }
    const settings = childOf(root, "GlobalSettings");
    const timelineStop = new Properties(settings).number("TimeSpanStop");
    if (settings && timelineStop === stack.properties.number("LocalStop")) {
      this.#setProperties(settings, [property("TimeSpanStop", "time", stop)]);
    }
  }

  finish(): FbxTree {
    const current = (records: readonly FbxRecord[]): FbxRecord[] =>
      records.flatMap((each) =>
        this.#replaced.has(each) ? (this.#replaced.get(each) ?? []) : each,
      );
    const added = new Map([
      ["Objects", this.#added.objects],
      ["Connections", this.#added.connections],
    ]);
    const sections = current(this.#tree.root.children ?? []).map((section) => ({
      ...section,
      children: section.children && [
        ...current(section.children),
        ...(added.get(section.name) ?? []),
      ],
    }));
    const objects = sections.find(({ name }) => name === "Objects")?.children ?? [];
    const children = sections.map((section) =>
      section.name === "Definitions" ? definitionsOf(objects, section) : section,
    );
    return { ...this.#tree, root: { ...this.#tree.root, children } };
  }

  #remove({ record }: Link | FbxObject): void {
    this.#replaced.set(record, undefined);
  }

  #setProperties(owner: FbxRecord, changed: readonly FbxRecord[]): void {
    this.#replaced.set(owner, withProperties(this.#replaced.get(owner) ?? owner, changed));
  }
}
