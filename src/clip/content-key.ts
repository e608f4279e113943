const keys = new WeakMap<object, string>();

/** Text that is equal for shapes, or looks, of equal content. Worked out once for each object. */
export function contentKey(data: object): string {
  let key = keys.get(data);
  if (key === undefined) keys.set(data, (key = JSON.stringify(data)));
  return key;
}
