import type { Vec3 } from "../../../math/vec3.ts";
import {
  childOf,
  childrenOf,
  CLASS_MARK,
  type FbxRecord,
  type FbxTree,
  idAt,
  numberAt,
  textAt,
} from "../records/record.ts";

/** A property's record has its name, two names for its type and its flags, and then its values. */
const FIRST_VALUE = 4;

/** The named values of a record, with a template's behind them. */
export class Properties {
  readonly #own: ReadonlyMap<string, FbxRecord>;
  readonly #template: Properties | undefined;

  constructor(owner: FbxRecord | undefined, template?: Properties) {
    const records = childrenOf(childOf(owner, "Properties70"), "P");
    this.#own = new Map(records.map((each) => [textAt(each), each]));
    this.#template = template;
  }

  find(name: string): FbxRecord | undefined {
    return this.#own.get(name) ?? this.#template?.find(name);
  }

  number(name: string, fallback = 0): number {
    const found = this.find(name);
    return found ? numberAt(found, FIRST_VALUE) : fallback;
  }

  vector(name: string, fallback = 0): Vec3 {
    const found = this.find(name);
    return [0, 1, 2].map((i) => (found ? numberAt(found, FIRST_VALUE + i) : fallback)) as Vec3;
  }
}

/** One end of a connection, seen from the other. */
export interface Link {
  readonly object: FbxObject;
  /** The property of the owner that the part drives, if it drives one. */
  readonly property: string;
  readonly record: FbxRecord;
}

/** An entry of `Objects`. Connections make it a part of its owners. */
export class FbxObject {
  readonly record: FbxRecord;
  readonly id: bigint;
  readonly name: string;
  /** Such as `LimbNode` for a `Model`, or `Cluster` for a `Deformer`. */
  readonly kind: string;
  readonly parts: Link[] = [];
  readonly owners: Link[] = [];
  readonly #template: Properties | undefined;
  #properties: Properties | undefined;

  constructor(record: FbxRecord, template: Properties | undefined) {
    this.record = record;
    this.id = idAt(record);
    this.name = textAt(record, 1).split(CLASS_MARK)[0];
    this.kind = textAt(record, 2);
    this.#template = template;
  }

  get properties(): Properties {
    return (this.#properties ??= new Properties(this.record, this.#template));
  }

  partsOf(type: string): FbxObject[] {
    return plainLinks(this.parts, type);
  }

  ownersOf(type: string): FbxObject[] {
    return plainLinks(this.owners, type);
  }
}

function plainLinks(links: readonly Link[], type: string): FbxObject[] {
  const found = links.filter(({ object, property }) => object.record.name === type && !property);
  return [...new Set(found.map(({ object }) => object))];
}

/** A file's objects, in its order and connected. */
export function objectsOf({ root }: FbxTree): FbxObject[] {
  const templates = new Map(
    childrenOf(childOf(root, "Definitions"), "ObjectType").map((type) => [
      textAt(type),
      new Properties(childOf(type, "PropertyTemplate")),
    ]),
  );
  const objects = (childOf(root, "Objects")?.children ?? [])
    .filter(({ types }) => /^[LI]/.test(types))
    .map((record) => new FbxObject(record, templates.get(record.name)));
  const byId = new Map(objects.map((object) => [object.id, object]));
  for (const record of childrenOf(childOf(root, "Connections"), "C")) {
    if (textAt(record)[0] !== "O") continue;
    const [part, owner] = [byId.get(idAt(record, 1)), byId.get(idAt(record, 2))];
    if (!part || !owner) continue;
    const property = textAt(record, 3);
    owner.parts.push({ object: part, property, record });
    part.owners.push({ object: owner, property, record });
  }
  return objects;
}
