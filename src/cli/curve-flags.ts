import { InvalidArgumentError, Option } from "commander";
import type { CurveType } from "../curves/rule-curve.ts";
import { toAngle } from "./angle-flag.ts";
import { toNumber, toNumberOrName } from "./flags.ts";

function flag<Value>(
  flags: string,
  help: string,
  read?: (text: string, previous: Value) => Value,
): Option {
  const option = new Option(flags, help);
  return read ? option.argParser(read) : option.argParser(toNumber);
}

const listOf =
  <Value>(read: (text: string) => Value) =>
  (text: string, previous: Value[] = []): Value[] => [...previous, ...text.split(",").map(read)];

function toVector(text: string): number[] {
  const parts = text.split(",");
  if (parts.length === 3) return parts.map(toNumber);
  throw new InvalidArgumentError("It must be three numbers, such as 1,0,0.");
}

const gravity = (): Option =>
  flag(
    "--gravity <m/s²>",
    "or earth, moon, mars, floaty or snappy (default: earth)",
    toNumberOrName,
  );

const airTime = (): Option => flag("--air-time <seconds>", "until it lands");

/** Each flag is the rule's option of the same name. */
export const CURVE_RULES: Record<CurveType, { about: string; flags: Option[] }> = {
  fall: {
    about: "free fall, from any two of height, air time and gravity",
    flags: [flag("--height <metres>", "how far it drops (default: 2)"), airTime(), gravity()],
  },
  jump: {
    about: "a jump, from any two of height, air time and gravity, or through two points",
    flags: [
      flag("--height <metres>", "of its highest point above the start (default: 1)"),
      airTime(),
      gravity(),
      flag(
        "--fall-multiplier <number>",
        "how much stronger gravity is on the way down (default: 1)",
      ),
      flag("--from <x,y,z>", "where it takes off (default: the origin)", toVector),
      flag("--to <x,y,z>", "where it lands (default: where it took off)", toVector),
    ],
  },
  bounce: {
    about: "a ball that bounces until it rests",
    flags: [
      flag("--height <metres>", "of its bottom at the start (default: 2)"),
      flag("--velocity <x,y,z>", "at the start, in m/s (default: none)", toVector),
      gravity(),
      flag("--bounciness <share>", "or a name such as football (default: 0.75)", toNumberOrName),
      flag(
        "--speed-kept <share>",
        "along the floor, or a name such as sand (default: 1)",
        toNumberOrName,
      ),
      flag("--radius <metres>", "(default: 0)"),
    ],
  },
  topple: {
    about: "a body that falls over its planted feet",
    flags: [
      flag(
        "--length <metres...>",
        "from the feet to the centre of mass; several go side by side (default: 1)",
        listOf(toNumber),
      ),
      flag(
        "--start-angle <angle>",
        "the lean at the start: radians, or 5deg (default: 5deg)",
        toAngle,
      ),
      flag("--start-angular-velocity <angle>", "a push, per second (default: 0)", toAngle),
      flag("--end-angle <angle>", "the lean at which it is down (default: 90deg)", toAngle),
      gravity(),
      flag("--direction <x,y,z>", "the level way that it falls (default: 1,0,0)", toVector),
      flag("--step <seconds>", "also show the rectangle rule at this step, such as 1/24", toNumber),
    ],
  },
  squash: {
    about: "a ball that squashes on the floor and stretches in flight",
    flags: [
      flag(
        "--material <names...>",
        "hard, elastic or soft; several go side by side (default: elastic)",
        listOf(String),
      ),
      flag("--height <metres>", "of its bottom at the start (default: 2)"),
      flag("--radius <metres>", "(default: 0.25)"),
      gravity(),
      flag("--frequency <hertz>", "of its spring (default: the material's)"),
      flag("--stiffness <number>", "the same as ω², in N/m for each kg"),
      flag("--depth <metres>", "find the stiffness that sinks it this far"),
      flag("--contact-time <seconds>", "find the stiffness that keeps it down this long", toNumber),
      flag("--damping-ratio <number>", "(default: the material's)"),
      flag("--stretch <share>", "for each m/s in flight (default: the material's)"),
    ],
  },
};
