import { outOfMemory } from "../host";
import { addressOf, view } from "../math/scalar";
import { allocate, release } from "./heap";

export const NONE = -1;

/** A growing array. Growth moves its items, so a view of one does not survive it. */
export class List<T> {
  data: usize;
  length: i32;
  capacity: i32;
  /** Lets JavaScript copy any list without knowing its type. */
  itemSize: usize;

  get items(): Span<T> {
    return view<Span<T>>(this.data);
  }
  /** The items from this one on. */
  itemsFrom(first: i32): Span<T> {
    return view<Span<T>>(this.data + usize(first) * sizeOf<T>());
  }
  at(index: i32): T {
    assert(u32(index) < u32(this.length));
    return this.items.at(index);
  }
  put(index: i32, value: T): void {
    assert(u32(index) < u32(this.length));
    this.items.put(index, value);
  }
  reserve(capacity: i32): void {
    if (capacity > this.capacity) growList(view<List<u32>>(addressOf(this)), capacity, sizeOf<T>());
  }
  /** New items are uninitialised. */
  resize(length: i32): void {
    this.reserve(length);
    this.length = length;
  }
  /** Resizes without keeping the items. */
  reset(length: i32): void {
    this.length = 0;
    this.resize(length);
  }
  /** With 0 or NONE, each integer in it becomes that. */
  fillBytes(byte: i32): void {
    memory.fill(this.data, u8(byte), usize(this.length) * sizeOf<T>());
  }
  /** Adds an uninitialised item and gives its index. */
  extend(): i32 {
    this.resize(this.length + 1);
    return this.length - 1;
  }
  push(value: T): i32 {
    const index = this.extend();
    this.put(index, value);
    return index;
  }
  pop(): T {
    this.length -= 1;
    return this.items.at(this.length);
  }
  /** Moves the last item into the gap. True if there was one to move. */
  removeAt(index: i32): bool {
    this.items.put(index, this.pop());
    return index < this.length;
  }
  swap(first: i32, second: i32): void {
    swapWords(
      this.data + usize(first) * sizeOf<T>(),
      this.data + usize(second) * sizeOf<T>(),
      sizeOf<T>(),
    );
  }
  /** Adds from any thread, without growing. Past the capacity it only counts. */
  claim(value: T): void {
    const index = addShared(addressOf(this) + sizeof<usize>(), 1);
    if (index < this.capacity) this.items.put(index, value);
  }
  release(): void {
    release(this.data, usize(this.capacity) * sizeOf<T>());
    this.length = 0;
    this.capacity = 0;
  }
}

/** Items that keep their index for life. */
export class Pool<T> {
  all: List<T>;
  free: List<i32>;

  at(index: i32): T {
    return this.all.at(index);
  }
  /** The index of an uninitialised item. */
  take(): i32 {
    return this.free.length > 0 ? this.free.pop() : this.all.extend();
  }
  giveBack(index: i32): void {
    this.free.push(index);
  }
  /** Makes sure that `count` items can be claimed. */
  stock(count: i32): void {
    while (this.free.length < count) this.giveBack(this.all.extend());
  }
  /** Takes from any thread, without growing: NONE when the stock has run out. */
  claim(): i32 {
    const length = addressOf(this.free) + sizeof<usize>();
    const index = addShared(length, -1) - 1;
    if (index >= 0) return this.free.items.at(index);
    addShared(length, 1);
    return NONE;
  }
}

function swapWords(first: usize, second: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += sizeof<i32>()) {
    const word = load<i32>(first + at);
    store<i32>(first + at, load<i32>(second + at));
    store<i32>(second + at, word);
  }
}

/** Adds to an integer that other threads may add to, and gives its old value. */
export function addShared(address: usize, amount: i32): i32 {
  if (ASC_FEATURE_THREADS) return atomic.add<i32>(address, amount);
  const old = load<i32>(address);
  store<i32>(address, old + amount);
  return old;
}

export function growList(list: List<u32>, needed: i32, itemSize: usize): void {
  const capacity = max(needed, list.capacity + (list.capacity >> (list.length == 0 ? 2 : 1)) + 4);
  if (u64(capacity) * u64(itemSize) > u64(i32.MAX_VALUE)) outOfMemory();
  // An empty list gives its block back first, so that the new one can include it.
  if (list.length == 0) {
    release(list.data, usize(list.capacity) * itemSize);
    list.capacity = 0;
  }
  const data = allocate(usize(capacity) * itemSize);
  memory.copy(data, list.data, usize(list.length) * itemSize);
  release(list.data, usize(list.capacity) * itemSize);
  list.data = data;
  list.capacity = capacity;
  list.itemSize = itemSize;
}
