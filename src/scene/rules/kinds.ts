import * as z from "zod/mini";
import { bounceKind } from "./bounce.ts";
import { bouncingBallKind } from "./bouncing-ball.ts";
import { fallKind, jumpKind } from "./flights.ts";
import { lSystemKind } from "./l-system.ts";
import { squashKind } from "./squash.ts";
import { toppleKind } from "./topple.ts";
import { flockKind } from "./flock.ts";
import { formulaKind } from "./formula.ts";
import { springKind } from "./spring.ts";
import { springChainKind } from "./spring-chain.ts";
import { surfaceKind } from "./surface.ts";
import type { RuleKind } from "./kind.ts";

// prettier-ignore
const KINDS = [
  bouncingBallKind,
  bounceKind,
  fallKind,
  jumpKind,
  toppleKind,
  squashKind,
  lSystemKind,
  formulaKind,
  springKind,
  springChainKind,
  flockKind,
  surfaceKind,
] as const satisfies readonly RuleKind[];

type Format = (typeof KINDS)[number]["format"];

const formats = KINDS.map((kind: RuleKind) => kind.format) as [Format, ...Format[]];

export const ruleEntry = z.discriminatedUnion("type", formats);

export function kindOf(type: string): RuleKind {
  return KINDS.find(({ format }: RuleKind) => z.safeParse(format.shape.type, type).success)!;
}
