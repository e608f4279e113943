import * as z from "zod/mini";
import { mustBe } from "./wording.ts";

export type Pair<Item extends z.ZodMiniType> = z.ZodMiniType<
  [z.output<Item>, z.output<Item>],
  readonly z.input<Item>[]
>;

/** A list of two, which errors call `wanted`. */
export function pairOf<Item extends z.ZodMiniType>(item: Item, wanted: string): Pair<Item> {
  const wording = { error: ({ input }: { input?: unknown }) => mustBe(wanted, input) };
  const pair = z.array(item, wording).check(z.length(2, wording));
  return pair as z.ZodMiniType as Pair<Item>;
}
