import { clamp, quat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import type { Quantity } from "../../scene/format/measure.ts";
import { blows, touching } from "./contacts.ts";
import { breakages, jointChannel, jointsNamed } from "./joints.ts";
import type { Member, Stage } from "./stage.ts";

/** Gives a quantity after the latest step, or NaN while there is nothing to measure. */
export type Gauge = () => number;

type Members = readonly Member[];
type Reading = (members: Members) => number;
type Of<Type> = Extract<Quantity, { type: Type }>;

/** In metres, where the measure gives none. */
const USUAL = { move: 0.01, drop: 0.1 };
/** What turns slower than this, in rad/s, and barely moves, is at rest. */
const RESTING = { spin: 0.2, speed: 0.05 };
/** The cosine of 45°. */
const TIPPED = Math.SQRT1_2;

const FOLDS = {
  min: (values: number[]) => values.reduce((a, b) => Math.min(a, b), values[0] ?? NaN),
  max: (values: number[]) => values.reduce((a, b) => Math.max(a, b), values[0] ?? NaN),
  mean: (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length,
};

const total =
  (read: (member: Member) => number | boolean): Reading =>
  (members) =>
    members.reduce((sum, member) => sum + Number(read(member)), 0);

const mean =
  (read: (member: Member) => number): Reading =>
  (members) =>
    FOLDS.mean(members.map(read));

/** By mass. */
function meanVector(members: Members, read: (member: Member) => ReadonlyVec3): ReadonlyVec3 {
  if (members.length === 1) return read(members[0]);
  let [sum, mass]: [Vec3, number] = [[0, 0, 0], 0];
  for (const member of members) {
    sum = vec3.addScaled(sum, read(member), member.mass);
    mass += member.mass;
  }
  return vec3.scale(sum, 1 / mass);
}

const shiftOf = ({ center, start }: Member): Vec3 => vec3.subtract(center(), start.center);
const centerOf = (members: Members) => meanVector(members, ({ center }) => center());
const velocityOf = (members: Members) => meanVector(members, ({ velocity }) => velocity());

function hasFallen(member: Member, drop: number): boolean {
  if (shiftOf(member)[1] < -drop) return true;
  const turn = quat.multiply(member.rotation(), quat.conjugate(member.start.rotation));
  return !member.isRound && quat.rotate(turn, vec3.Y)[1] < TIPPED;
}

function distance({ to, take }: Of<"distance">, stage: Stage): Reading {
  const others = typeof to === "string" ? stage.group(to) : undefined;
  let before: Vec3 | undefined;
  return (members) => {
    const now = vec3.subtract(centerOf(members), others ? centerOf(others()) : (to as Vec3));
    // Something fast comes nearest between two steps.
    const back = take === "min" && before ? vec3.subtract(before, now) : vec3.ZERO;
    const share = clamp(-vec3.dot(now, back) / vec3.dot(back, back), 0, 1);
    before = now;
    return vec3.length(share > 0 ? vec3.addScaled(now, back, share) : now);
  };
}

function path(): Reading {
  const places = new Map<Member, ReadonlyVec3>();
  let length = 0;
  function stride(member: Member): Vec3 {
    const before = places.get(member) ?? member.start.center;
    places.set(member, member.center());
    return vec3.subtract(places.get(member)!, before);
  }
  return (members) => (length += vec3.length(meanVector(members, stride)) || 0);
}

function inside({ region }: Of<"inside">, stage: Stage): Reading {
  if (typeof region !== "string") {
    const { min, max } = region;
    return total(({ center }) => center().every((at, i) => (at - min[i]) * (max[i] - at) >= 0));
  }
  const holders = stage.group(region);
  return total(({ center, body: own }) => {
    const filter = (body: unknown) => body !== own && holders().some((each) => each.body === body);
    const query = { point: center(), maxDistance: 1e-6, sensors: true, filter };
    return stage.player.world.closestPoint(query) !== undefined;
  });
}

const stirs = ({ body, velocity, spin }: Member, below: number): boolean =>
  !body?.asleep && (vec3.length(velocity()) > below || spin() > RESTING.spin);

function stirring(below: number): Reading {
  let latest = 0;
  return (members) => {
    // What moved in the last step most likely still does, which spares a look at all the others.
    for (let i = 0; i < members.length; i++) {
      const index = (latest + i) % members.length;
      if (!stirs(members[index], below)) continue;
      latest = index;
      return 1;
    }
    return 0;
  };
}

/** Each call makes a reading with a memory of its own. */
function readingOf(quantity: Quantity, stage: Stage): Reading {
  switch (quantity.type) {
    case "spin":
      return mean(({ spin }) => spin());
    case "speed":
      return (members) => vec3.length(velocityOf(members));
    case "distance":
      return distance(quantity, stage);
    case "travel": {
      const { along } = quantity;
      const sizeOf = along ? (shift: ReadonlyVec3) => vec3.dot(shift, along) : vec3.length;
      return (members) => sizeOf(meanVector(members, shiftOf));
    }
    case "path":
      return path();
    case "upright":
      return mean(({ rotation }) => quat.rotate(rotation(), quantity.axis ?? vec3.Y)[1]);
    case "turn":
      return mean(({ rotation, start }) => quat.angleBetween(rotation(), start.rotation));
    case "count":
      return total(({ count }) => count());
    case "moved":
      return total((member) => vec3.length(shiftOf(member)) > (quantity.by ?? USUAL.move));
    case "fallen":
      return total((member) => hasFallen(member, quantity.by ?? USUAL.drop));
    case "inside":
      return inside(quantity, stage);
    case "restTime":
      return stirring(quantity.below ?? RESTING.speed);
    default: {
      const axis = "xyz".indexOf(quantity.type.at(-1)!);
      const read = quantity.type.startsWith("v") ? velocityOf : centerOf;
      return (members) => read(members)[axis];
    }
  }
}

/** Whether a quantity must be read after every step, even if only one step's value is wanted. */
export const accumulates = ({ type }: Quantity): boolean => type === "path";

/** For `restTime`, the gauge gives 1 while anything moves. */
export function gaugeOf(quantity: Quantity, stage: Stage): Gauge {
  const group = stage.group(quantity.of);
  const each = "each" in quantity ? quantity.each : undefined;
  const byMember =
    (read: (member: Member) => number): Gauge =>
    () =>
      FOLDS[each!](group().map(read));
  switch (quantity.type) {
    case "broken":
      return breakages(stage, quantity.of);
    case "touching": {
      const touches = touching(stage, quantity.with);
      return each ? byMember(touches) : () => total(touches)(group());
    }
    case "hits":
    case "impact": {
      const fold = quantity.type === "hits" ? (count: number) => count + 1 : Math.max;
      const { ofAll, ofOne } = blows(stage, [quantity.of, quantity.with], fold);
      return each ? byMember(ofOne) : ofAll;
    }
    case "channel":
      return () => {
        const own = group().map(({ channels }) => channels()[quantity.name]);
        const ofJoints = jointChannel(jointsNamed(stage, quantity.of), quantity.name);
        return FOLDS[each ?? "mean"]([
          ...own.filter((one) => typeof one === "number"),
          ...ofJoints,
        ]);
      };
  }
  if (each) {
    const readings = new Map<Member, Reading>();
    return byMember((member) => {
      if (!readings.has(member)) readings.set(member, readingOf(quantity, stage));
      return readings.get(member)!([member]);
    });
  }
  const read = readingOf(quantity, stage);
  if (quantity.type !== "count") return () => read(group());
  return () => read(group()) || jointsNamed(stage, quantity.of).length;
}
