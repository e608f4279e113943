// What the build adds to AssemblyScript. `docs/kernel.md` explains the rules.

/** Items that lie one after another in memory. */
declare class Span<T> {
  /** A number, or a view of a struct. */
  at(index: i32): T;
  /** Stores a number, or copies a struct. */
  put(index: i32, value: T): void;
}

/** A field that holds `Length` items inside its owner. */
declare type Inline<T, Length extends number> = Span<T> & { readonly capacity?: Length };

/** A field that holds the address of a T. Without it, a T lies inside its owner. */
declare type Ref<T> = T;

/** The bytes that a T takes in memory. */
declare function sizeOf<T>(): usize;

/** Copies every field. */
declare function assign<T>(target: T, source: T): void;
