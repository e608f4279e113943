import { measure, type Request } from "../speed/measure.ts";

type Variant = Omit<Request, "engine" | "cap">;

const CAP_SECONDS = 300;

async function time(variant: Variant): Promise<number> {
  const result = await measure({ ...variant, engine: "aplomb", cap: CAP_SECONDS });
  if ("failure" in result) throw new Error(`${variant.scene}: ${result.reason}`);
  if (result.capped) throw new Error(`${variant.scene}: not done in ${CAP_SECONDS} s`);
  const { name, value, valid } = result.quality;
  if (!valid) throw new Error(`${variant.scene}: invalid (${name}: ${value})`);
  return result.ms;
}

/** Aplomb's best time for each variant. They take turns, so that a busy spell hits them alike. */
export async function bestTimes(variants: Variant[], runs: number): Promise<number[]> {
  const best = variants.map(() => Infinity);
  for (let run = 0; run < runs; run++) {
    for (const [i, variant] of variants.entries()) best[i] = Math.min(best[i], await time(variant));
  }
  return best;
}
