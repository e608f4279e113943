import { range } from "../../scene.ts";
import { length, unit, type Quat, type Vec3 } from "../../vectors.ts";

export interface Random {
  between(low: number, high: number): number;
  direction(): Vec3;
  rotation(): Quat;
}

export function generator(seed: number): Random {
  const next = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const between = (low: number, high: number) => low + (high - low) * next();
  function direction(dimensions: number): number[] {
    for (;;) {
      const v = range(dimensions).map(() => between(-1, 1));
      if (length(v) <= 1 && length(v) > 0.1) return unit(v);
    }
  }
  return { between, direction: () => direction(3) as Vec3, rotation: () => direction(4) as Quat };
}
