import * as z from "zod/mini";
import type { RuleKind } from "./kind.ts";

// prettier-ignore
const KINDS = [
] as const satisfies readonly RuleKind[];

type Format = (typeof KINDS)[number]["format"];

const formats = KINDS.map((kind: RuleKind) => kind.format) as [Format, ...Format[]];

export const ruleEntry = z.discriminatedUnion("type", formats);

export function kindOf(type: string): RuleKind {
  return KINDS.find(({ format }: RuleKind) => z.safeParse(format.shape.type, type).success)!;
}
