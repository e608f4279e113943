import type { Path } from "../../schema/input-error.ts";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
import type { Asset } from "./asset.ts";
import type { Item } from "./json.ts";

export const FLOAT = 5126;

interface Component {
  readonly bytes: number;
  /** What stands for 1 in a normalised accessor. */
  readonly unit: number;
  readonly read: (data: DataView, at: number) => number;
}

const COMPONENTS: Partial<Record<number, Component>> = {
  5120: { bytes: 1, unit: 0x7f, read: (data, at) => data.getInt8(at) },
  5121: { bytes: 1, unit: 0xff, read: (data, at) => data.getUint8(at) },
  5122: { bytes: 2, unit: 0x7fff, read: (data, at) => data.getInt16(at, true) },
  5123: { bytes: 2, unit: 0xffff, read: (data, at) => data.getUint16(at, true) },
  5125: { bytes: 4, unit: 1, read: (data, at) => data.getUint32(at, true) },
  [FLOAT]: { bytes: 4, unit: 1, read: (data, at) => data.getFloat32(at, true) },
};

export const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
export type AccessorType = keyof typeof WIDTHS;

/** NaN for a kind of element that is never read. */
export function elementBytes({ type, componentType }: Item<"accessors">): number {
  return WIDTHS[type as AccessorType] * (COMPONENTS[componentType]?.bytes ?? NaN);
}

type Layout = Pick<Item<"accessors">, "bufferView" | "byteOffset" | "componentType" | "count">;

async function numbersAt(asset: Asset, layout: Layout, width: number, path: Path) {
  const { bufferView, byteOffset = 0, componentType, count } = layout;
  const component = COMPONENTS[componentType];
  if (!component) throw asset.fault(path, `glTF has no componentType ${componentType}.`);
  if (count * width > SHAPE_LIMITS.numbers) {
    throw asset.fault(path, `it may hold at most ${SHAPE_LIMITS.numbers} numbers.`);
  }
  if (bufferView === undefined) return new Float64Array(count * width);
  const bytes = await asset.view(bufferView, [...path, "bufferView"]);
  const stride = asset.json.bufferViews![bufferView].byteStride || width * component.bytes;
  if (byteOffset + (count - 1) * stride + width * component.bytes > bytes.length) {
    throw asset.fault(
      path,
      `its ${count} elements run past the end of bufferViews[${bufferView}].`,
    );
  }
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numbers = new Float64Array(count * width);
  for (let i = 0, at = byteOffset; i < numbers.length; at += stride) {
    for (let k = 0; k < width; k++) numbers[i++] = component.read(data, at + k * component.bytes);
  }
  return numbers;
}

/** Turns the integers of a normalised accessor into the fractions that they stand for. */
export function dequantize(numbers: Float64Array, accessor: Item<"accessors">): Float64Array {
  const unit = accessor.normalized ? (COMPONENTS[accessor.componentType]?.unit ?? 1) : 1;
  return unit === 1 ? numbers : numbers.map((value) => Math.max(value / unit, -1));
}

/** The numbers of the accessor that the index at `path` refers to, however they are packed. */
export async function readAccessor(
  asset: Asset,
  index: number,
  type: AccessorType,
  path: Path,
): Promise<Float64Array> {
  const accessor = asset.item("accessors", index, path);
  if (accessor.type !== type)
    throw asset.fault(path, `accessors[${index}] must be of the type ${type}.`);
  const [width, place] = [WIDTHS[type], ["accessors", index]];
  const numbers = await numbersAt(asset, accessor, width, place);
  if (accessor.sparse) {
    const { count, indices, values } = accessor.sparse;
    const { componentType } = accessor;
    place.push("sparse");
    const targets = await numbersAt(asset, { ...indices, count }, 1, place);
    const given = await numbersAt(asset, { ...values, count, componentType }, width, place);
    targets.forEach((target, i) => {
      if (!(target >= 0 && target < accessor.count)) {
        throw asset.fault(
          place,
          `index ${target} is out of range: there are ${accessor.count} elements.`,
        );
      }
      numbers.set(given.subarray(width * i, width * (i + 1)), width * target);
    });
  }
  return dequantize(numbers, accessor);
}
