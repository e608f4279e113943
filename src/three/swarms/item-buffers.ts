import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
} from "three";
import { ITEM_WIDTHS, type Swarm } from "../../simulation/swarm.ts";

/** A swarm's list, which a shader knows by the same name. */
export type ItemList = Exclude<keyof typeof ITEM_WIDTHS, "ids">;

interface Column {
  readonly list: ItemList;
  readonly attribute: InstancedBufferAttribute;
  /** Reused, since `addUpdateRange` would make one for every frame. */
  readonly range: { start: number; count: number };
}

/** A swarm's lists on the graphics card. Unless they are sorted, it reads the swarm's own arrays. */
export class ItemBuffers {
  readonly geometry = new InstancedBufferGeometry();
  readonly #columns: readonly Column[];

  constructor(item: BufferGeometry, swarm: Swarm, lists: readonly ItemList[], isSorted: boolean) {
    this.geometry.setIndex(item.index);
    Object.assign(this.geometry.attributes, item.attributes);
    this.#columns = (["positions", "sizes", "colors", ...lists] as const).map((list) => {
      const array = isSorted ? swarm[list]!.slice() : swarm[list]!;
      const attribute = new InstancedBufferAttribute(array, ITEM_WIDTHS[list], list === "colors");
      this.geometry.setAttribute(list, attribute.setUsage(DynamicDrawUsage));
      return { list, attribute, range: { start: 0, count: 0 } };
    });
  }

  /** A buffer on the graphics card cannot change its length. */
  fits(swarm: Swarm): boolean {
    for (let i = 0; i < this.#columns.length; i++) {
      const { list, attribute } = this.#columns[i];
      if (swarm[list]?.length !== attribute.count * attribute.itemSize) return false;
    }
    return true;
  }

  send(swarm: Swarm, order: Uint32Array | undefined): void {
    const { count } = swarm;
    this.geometry.instanceCount = count;
    for (let i = 0; i < this.#columns.length; i++) {
      const { list, attribute, range } = this.#columns[i];
      if (order) gather(attribute, swarm[list]!, order, count);
      else attribute.array = swarm[list]!;
      range.count = count * attribute.itemSize;
      attribute.updateRanges[0] = range;
      attribute.needsUpdate = true;
    }
  }
}

function gather(
  { array, itemSize }: InstancedBufferAttribute,
  source: Float32Array | Uint8Array,
  order: Uint32Array,
  count: number,
): void {
  for (let i = 0, at = 0; i < count; i++) {
    for (let k = 0; k < itemSize; k++) array[at++] = source[order[i] * itemSize + k];
  }
}
