export const PI: f32 = 3.14159265;
export const HUGE: f32 = 1e30;
/** Keeps a divisor away from zero without changing any useful quotient. */
export const TINY: f32 = 1e-20;

// WebAssembly's own min and max pay for ordering NaN and -0, which the kernel never needs.
export function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function greater(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function clamp(value: f32, low: f32, high: f32): f32 {
  return lesser(greater(value, low), high);
}

export function square(value: f32): f32 {
  return value * value;
}

/** The struct that lies at an address. */
export function view<T>(address: usize): T {
  return changetype<T>(address);
}

export function addressOf<T>(struct: T): usize {
  return changetype<usize>(struct);
}

export function clear<T>(struct: T): void {
  memory.fill(addressOf<T>(struct), 0, sizeOf<T>());
}
