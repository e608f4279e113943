import { mix } from "../geometry/triple-table.ts";

const bits = new DataView(new ArrayBuffer(8));

/** 64 bits that stand for the contents of some data. The order of an object's keys does not count. */
export function hashOf(data: unknown): string {
  let [low, high] = [1, 2];
  /** Each object is read once, in the order met, so links and cycles cost nothing more. */
  const met = new Map<object, number>();

  function addWord(word: number): void {
    low = mix(low ^ word);
    high = mix(high + word) ^ low;
  }

  function addText(text: string): void {
    addWord(text.length);
    for (let i = 0; i < text.length; i++) addWord(text.charCodeAt(i));
  }

  function add(value: unknown): void {
    if (typeof value === "number" && !Number.isNaN(value)) {
      bits.setFloat64(0, value);
      addWord(bits.getInt32(0));
      addWord(bits.getInt32(4));
    } else if (typeof value === "object" && value !== null) {
      if (!met.has(value)) met.set(value, met.size);
      addText(`object ${met.get(value)}`);
    } else {
      addText(typeof value === "function" ? "function" : `${typeof value} ${String(value)}`);
    }
  }

  add(data);
  for (const object of met.keys()) {
    const members = membersOf(object);
    addWord(members.length);
    members.forEach(add);
  }
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

function membersOf(value: object): unknown[] {
  if (Symbol.iterator in value) return [...(value as Iterable<unknown>)];
  const given = Object.entries(value).filter(([, member]) => member !== undefined);
  return given.sort(([a], [b]) => (a < b ? -1 : 1)).flat();
}
