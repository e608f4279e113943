// A first-fit allocator. Its blocks are few and large: growing lists, and shapes.
import { memoryGrew, outOfMemory } from "../host";
import { addressOf, view } from "../math/scalar";
import { HEAP_RECORD, HEAP_START, MAX_PAGES } from "./map";

/** A cache line, so that records of that size never straddle two. */
const ALIGNMENT: usize = 64;
const PAGE_BITS: usize = 16;

/** Free blocks are linked in order of address, so that neighbours can merge. */
class FreeBlock {
  next: usize;
  size: usize;
}

class Heap {
  head: FreeBlock;
  used: usize;
}

const heap = changetype<Heap>(HEAP_RECORD);

function aligned(size: usize): usize {
  return (size + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
}

/** The address of `bytes` uninitialised bytes. */
export function allocate(bytes: usize): usize {
  const size = aligned(bytes);
  for (let before = heap.head; before.next != 0; before = view<FreeBlock>(before.next)) {
    const block = view<FreeBlock>(before.next);
    if (block.size < size) {
      if (addressOf(block) + block.size < heap.used + HEAP_START) continue;
      // The last block is too small, so the new one starts where it does.
      heap.used -= block.size;
      before.next = 0;
      break;
    }
    // From its start, so that what is left can still merge with the top of the heap.
    before.next = block.next;
    if (block.size > size) {
      const rest = view<FreeBlock>(addressOf(block) + size);
      rest.size = block.size - size;
      rest.next = block.next;
      before.next = addressOf(rest);
    }
    return addressOf(block);
  }
  const address = heap.used + HEAP_START;
  const pages = i32((u64(address) + u64(size)) >> PAGE_BITS) + 1;
  if (pages > MAX_PAGES) outOfMemory();
  // Growing is slow and makes JavaScript rebuild its views, so it takes a little extra.
  const generous = min(pages + (pages >> 4) + 2, MAX_PAGES);
  if (pages > memory.size()) {
    if (memory.grow(generous - memory.size()) < 0) outOfMemory();
    memoryGrew();
  }
  heap.used += size;
  return address;
}

export function release(address: usize, bytes: usize): void {
  if (bytes == 0) return;
  let before = heap.head;
  while (before.next != 0 && before.next < address) before = view<FreeBlock>(before.next);
  const block = view<FreeBlock>(address);
  block.size = aligned(bytes);
  block.next = before.next;
  before.next = address;
  mergeWithNext(block);
  mergeWithNext(before);
}

function mergeWithNext(block: FreeBlock): void {
  if (addressOf(block) + block.size != block.next) return;
  const next = view<FreeBlock>(block.next);
  block.size += next.size;
  block.next = next.next;
}
