import { type Look, type Shape, shapeKey } from "../schema/index.ts";

function remembered<Data extends object>(keyOf: (data: Data) => string): (data: Data) => string {
  const keys = new WeakMap<Data, string>();
  return (data) => {
    let key = keys.get(data);
    if (key === undefined) keys.set(data, (key = keyOf(data)));
    return key;
  };
}

/** Text that is equal for shapes, or looks, of equal content. Worked out once for each object. */
export const shapeKeyOf = remembered<Shape>(shapeKey);
export const lookKey = remembered<Look>(JSON.stringify);
