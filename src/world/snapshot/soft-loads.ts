// The dynamic bodies that a soft body bears on. Without them, the two would not wake each other.
import { SoftLoadLayout as Load, StateLayout } from "../generated/layout.ts";
import { type Kernel, STATE } from "../kernel.ts";

export interface Loads {
  bodies: Int32Array;
  /** For each: the force, the torque and the force's recent peak. */
  amounts: Float32Array;
}

export const AMOUNTS = 7;
const LIST = StateLayout.softLoads;

export function loadsOf(kernel: Kernel, soft: number): Loads {
  const { ints, floats } = kernel;
  const records = Array.from({ length: ints[STATE + LIST.length] }, (_, i) =>
    kernel.item(LIST, i),
  ).filter((at) => ints[at + Load.soft] === soft);
  const amountsAt = (at: number): number[] => [...floats.subarray(at, at + AMOUNTS)];
  return {
    bodies: Int32Array.from(records, (at) => ints[at + Load.body]),
    amounts: Float32Array.from(records.flatMap((at) => amountsAt(at + Load.force))),
  };
}

export function addLoads(kernel: Kernel, soft: number, { bodies, amounts }: Loads): void {
  const first = kernel.ints[STATE + LIST.length];
  kernel.resize(STATE + LIST.at, first + bodies.length, Load.words);
  bodies.forEach((body, i) => {
    const at = kernel.item(LIST, first + i);
    kernel.ints[at + Load.soft] = soft;
    kernel.ints[at + Load.body] = body;
    kernel.write(at + Load.force, amounts.subarray(AMOUNTS * i, AMOUNTS * (i + 1)));
  });
}
