import { log } from "./exponential.ts";
import * as quat from "./quat.ts";
import type { Quat } from "./quat.ts";
import { cos } from "./trigonometry.ts";
import * as vec3 from "./vec3.ts";
import type { Vec3 } from "./vec3.ts";

const GOLDEN_STEP = 0x9e3779b9;

/** The finaliser of MurmurHash3: every input bit affects every output bit. */
function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/**
 * Seeded random numbers, the same on every machine.
 *
 * @example
 * new Random(7).between(1, 2);
 */
export class Random {
  /** All that the generator remembers: put an earlier value back to repeat what followed it. */
  state: number;

  /** @param seed A whole number, of which the low 32 bits count. */
  constructor(seed: number) {
    this.state = mix(seed);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + GOLDEN_STEP) >>> 0;
    return mix(this.state) / 0x1_0000_0000;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return low + Math.floor((high - low + 1) * this.next());
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.integer(0, items.length - 1)];
  }

  /** From the bell curve, by the method of Box and Muller. */
  normal(mean = 0, deviation = 1): number {
    const radius = Math.sqrt(-2 * log(1 - this.next()));
    return mean + deviation * radius * cos(2 * Math.PI * this.next());
  }

  /** A unit vector, with every direction equally likely. */
  direction(): Vec3 {
    for (;;) {
      const v: Vec3 = [this.between(-1, 1), this.between(-1, 1), this.between(-1, 1)];
      if (isUsableSample(vec3.dot(v, v))) return vec3.normalize(v);
    }
  }

  /** A rotation, with every orientation equally likely. */
  rotation(): Quat {
    const any = (): number => this.between(-1, 1);
    for (;;) {
      const q: Quat = [any(), any(), any(), any()];
      if (isUsableSample(quat.dot(q, q))) return quat.normalize(q);
    }
  }
}

/** Points outside the unit ball would favour the cube's corners. */
function isUsableSample(lengthSquared: number): boolean {
  return lengthSquared <= 1 && lengthSquared > 1e-4;
}
