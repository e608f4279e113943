import type { Curve } from "../read/curve.ts";
import { CLASS_MARK, type FbxRecord, record } from "../records/record.ts";
import { curveRecords } from "./keys.ts";
import { properties, property } from "./properties.ts";

/** The class in an object's name, where it is not the record's own name. */
const CLASSES: Readonly<Record<string, string>> = {
  AnimationStack: "AnimStack",
  AnimationLayer: "AnimLayer",
  AnimationCurveNode: "AnimCurveNode",
  AnimationCurve: "AnimCurve",
};

/** The owner of the nodes that have no parent. */
export const SCENE_ROOT = 0n;

export type Channels = readonly (readonly [name: string, Curve])[];

/** New objects, and the connections that they need. */
export class ObjectList {
  readonly objects: FbxRecord[] = [];
  readonly connections: FbxRecord[] = [];
  readonly #taken: ReadonlySet<bigint>;
  #lastId = 1_000_000n;

  constructor(taken: ReadonlySet<bigint> = new Set()) {
    this.#taken = taken;
  }

  newId(): bigint {
    do this.#lastId++;
    while (this.#taken.has(this.#lastId));
    return this.#lastId;
  }

  add(type: string, name: string, kind: string, children: readonly FbxRecord[]): bigint {
    const id = this.newId();
    const className = kind === "Cluster" ? "SubDeformer" : (CLASSES[type] ?? type);
    const fullName = name.replaceAll("\0", "") + CLASS_MARK + className;
    this.objects.push(record(type, "LSS", [id, fullName, kind], children));
    return id;
  }

  connect(part: bigint, owner: bigint, property?: string): void {
    this.connections.push(
      property === undefined
        ? record("C", "SLL", ["OO", part, owner])
        : record("C", "SLLS", ["OP", part, owner, property]),
    );
  }

  addCurve(curveNode: bigint, channel: string, curve: Curve): void {
    this.connect(this.add("AnimationCurve", "", "", curveRecords(curve)), curveNode, channel);
  }

  /** Drives a property of a node, on a layer. */
  animate(
    { layer, model }: { layer: bigint; model: bigint },
    names: { property: string; curveNode: string },
    channels: Channels,
  ): void {
    const defaults = channels.map(([name, { values }]) => property(name, "number", values[0]));
    const curveNode = this.add("AnimationCurveNode", names.curveNode, "", [properties(defaults)]);
    this.connect(curveNode, layer);
    this.connect(curveNode, model, names.property);
    for (const [name, curve] of channels) this.addCurve(curveNode, name, curve);
  }
}
