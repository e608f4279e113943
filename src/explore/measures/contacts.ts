import type { Body } from "../../world/bodies/body.ts";
import type { Member, Names, Stage } from "./stage.ts";

type PerMember = (member: Member) => number;

/** Tells whether a body is one of those named, even once it has been removed. */
function matcher(stage: Stage, names: Names | undefined): (body: Body) => boolean {
  if (names === undefined) return () => true;
  const group = stage.group(names);
  const known = new Set<Body | undefined>();
  let latest: unknown;
  return (body) => {
    if (latest !== (latest = group())) for (const member of group()) known.add(member.body);
    return known.has(body);
  };
}

/** 1 for a member that touches one of the `others`, or has in the latest step. */
export function touching(stage: Stage, others: Names | undefined): PerMember {
  const { world } = stage.player;
  const isOther = matcher(stage, others);
  const partners = new Map<Body | undefined, Set<Body>>();
  const lastMet = new Map<Body | undefined, number>();
  world.on("contactBegin", ({ bodies: [a, b] }) => {
    for (const [own, other] of [
      [a, b],
      [b, a],
    ]) {
      if (!isOther(other)) continue;
      partners.set(own, (partners.get(own) ?? new Set<Body>()).add(other));
      lastMet.set(own, world.stepCount);
    }
  });
  world.on("contactEnd", ({ bodies: [a, b] }) => {
    partners.get(a)?.delete(b);
    partners.get(b)?.delete(a);
  });
  return ({ body }) => Number(!!partners.get(body)?.size || lastMet.get(body) === world.stepCount);
}

/** Folds the speeds of the blows between `own` and `others` into one number, and one for each body. */
export function blows(
  stage: Stage,
  [own, others]: readonly [Names | undefined, Names | undefined],
  fold: (soFar: number, speed: number) => number,
): { ofAll: () => number; ofOne: PerMember } {
  const [isOwn, isOther] = [matcher(stage, own), matcher(stage, others)];
  const byBody = new Map<Body | undefined, number>();
  let ofAll = 0;
  stage.player.world.on("hit", ({ bodies, speed }) => {
    const struck = bodies.filter((body, side) => isOwn(body) && isOther(bodies[1 - side]));
    if (struck.length > 0) ofAll = fold(ofAll, speed);
    for (const body of struck) byBody.set(body, fold(byBody.get(body) ?? 0, speed));
  });
  return { ofAll: () => ofAll, ofOne: ({ body }) => byBody.get(body) ?? 0 };
}
