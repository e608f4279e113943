// Linear memory, from the bottom: the scratch stack, three fixed records, then the heap.

/** The stack grows down from here, so an overflow traps rather than overwrites. */
export const STACK_BYTES = 0x20000;
export const HEAP_RECORD = 0x20000;
export const STATE_RECORD = 0x20040;
export const SCRATCH_RECORD = 0x21000;
export const HEAP_START = 0x23000;

/** 2 GB: addresses stay positive as 32-bit integers in JavaScript. */
export const MAX_PAGES = 32767;
