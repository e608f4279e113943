import { vec3, type ReadonlyVec3 } from "../math/index.ts";
import { InputError, quote, type Path } from "../schema/index.ts";
import { showCount } from "../schema/wording.ts";
import { keyOf } from "./dice.ts";
import { MAX_PARTICLES } from "./limits.ts";
import type { Schedule } from "./schedule.ts";
import type { Kind, Room, SystemSettings } from "./settings.ts";
import type { Surroundings } from "./write-settings.ts";

/** A kind with all that follows from its place in the system, worked out before any memory is taken. */
export interface Plan extends Surroundings, Room {
  readonly kind: Kind;
  readonly name: string;
  readonly expectedCount: (seconds: number) => number;
  readonly litterSize: number;
  /** Of the impacts that give birth to it. One that is born of deaths has none. */
  readonly minSpeed: number | undefined;
  readonly children: readonly Plan[];
}

type Births = Pick<Schedule, "countBy" | "mostWithin">;
type Origin = Omit<Plan, "kind" | "gravity" | keyof Room | "expectedCount" | "children">;

/** The impacts in a life that a child's pool has room for, unless it is given a capacity. */
const IMPACTS = 3;

function birthsOfChild(parent: Kind, births: Births, count: number, ofImpacts: boolean): Births {
  const [shortest, longest] = parent.life;
  const diesEarly = parent.killOnImpact || parent.planes.some(({ kill }) => kill);
  const isAnyTime = ofImpacts || diesEarly;
  const each = ofImpacts && !parent.killOnImpact ? IMPACTS * count : count;
  const delay = (shortest + longest) / (isAnyTime ? 4 : 2);
  return {
    countBy: (time) => each * births.countBy(time - delay),
    mostWithin: (seconds) =>
      each * births.mostWithin(seconds + longest - (isAnyTime ? 0 : shortest)),
  };
}

/** The parts into which a range of lives is cut, to judge how many are alive at once. */
const SLICES = 64;
/** Spare slots, as a share: the fewer, the more often the dead are shed. */
const SLACK = 0.06;

function roomFor(
  { capacity, life: [shortest, longest] }: Kind,
  births: Births,
  rate: number,
  least: number,
): Room {
  if (capacity) return { capacity, sheds: false };
  // A step's births come before its deaths.
  const all = births.mostWithin(longest + 2 / rate);
  let alive = 0;
  for (let i = 1; i <= SLICES; i++) {
    alive += births.mostWithin(shortest + ((longest - shortest) * i) / SLICES + 1 / rate) / SLICES;
  }
  // The number alive has a standard deviation below its root, so chance does not fill this.
  const living = Math.ceil(alive * (1 + SLACK) + 6 * Math.sqrt(alive));
  return { capacity: Math.max(Math.min(all, living), least), sheds: living < all };
}

export function planSystem(
  settings: SystemSettings,
  schedule: Schedule,
  rate: number,
  worldGravity: ReadonlyVec3,
): Plan {
  const names = new Set<string>();
  let total = 0;

  function reserve(capacity: number, path: Path): void {
    total += capacity;
    if (total <= MAX_PARTICLES) return;
    const [have, limit] = [total, MAX_PARTICLES].map(showCount);
    const reason = `this system needs room for ${have} particles, and the limit is ${limit}. Give it fewer births, a shorter "life" or a smaller "capacity".`;
    throw new InputError(path, reason);
  }

  function plan(kind: Kind, births: Births, origin: Origin, path: Path): Plan {
    if (names.has(origin.name)) {
      const reason = `something else already uses the name ${quote(origin.name)}. Names must be unique.`;
      throw new InputError([...path, "name"], reason);
    }
    names.add(origin.name);
    if (kind.wind?.some(Boolean) && kind.drag[1] === 0) {
      throw new InputError([...path, "wind"], 'acts through "drag", so give that too, such as 1.');
    }
    const { capacity, sheds } = roomFor(kind, births, rate, settings.leastCapacity ?? 1);
    reserve(capacity, path);
    const life = (kind.life[0] + kind.life[1]) / 2;
    const children = (["onDeath", "onImpact"] as const).flatMap((key, side) =>
      kind[key].map((child, i) => {
        const own: Origin = {
          name: child.name ?? `${origin.name}.${key}_${i}`,
          seed: keyOf(origin.seed, 2 * i + side),
          hasSource: false,
          inheritsColor: child.inheritColor,
          litterSize: child.count,
          minSpeed: key === "onImpact" ? child.minSpeed : undefined,
        };
        const born = birthsOfChild(kind, births, child.count, key === "onImpact");
        return plan(child, born, own, [...path, key, i]);
      }),
    );
    return {
      ...origin,
      kind,
      capacity,
      sheds,
      gravity: kind.gravity ?? (kind.path ? vec3.ZERO : worldGravity),
      expectedCount: (time) =>
        Math.min(capacity, births.countBy(time) - births.countBy(time - life)),
      children,
    };
  }

  const origin: Origin = {
    name: settings.name ?? "particles",
    seed: keyOf(0, settings.seed ?? 0),
    hasSource: settings.source !== undefined,
    inheritsColor: false,
    litterSize: 1,
    minSpeed: undefined,
  };
  return plan(settings, schedule, origin, []);
}
