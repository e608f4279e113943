import { bisect } from "../../math/search.ts";
import { InputError, LIMITS } from "../../schema/index.ts";
import { type Contact, contactOf, type Cushion, deepestOf, SCALE_FLOOR } from "./contact.ts";

type Ball = Omit<Cushion, "omega">;

const SOFTEST = 2 * Math.PI * LIMITS.frequency.min;
const STIFFEST = 2 * Math.PI * LIMITS.frequency.max;

const rounded = (figure: number): number => Number(figure.toPrecision(3));

/** The least ω at which a landing is `stiffEnough`, or the greatest if none is. */
function softest(ball: Ball, speed: number, stiffEnough: (contact: Contact) => boolean): number {
  const holds = (omega: number): boolean => stiffEnough(contactOf({ ...ball, omega }, speed));
  return bisect(holds, STIFFEST, SOFTEST);
}

/** The ω at which a landing at `speed` sinks the ball by `depth`. */
export function omegaForDepth(ball: Ball, speed: number, depth: number): number {
  const stiffest = { ...ball, omega: STIFFEST };
  const least = contactOf(stiffest, speed).depth;
  if (depth > deepestOf(stiffest)) {
    const limit = `a ball of radius ${ball.radius} m bottoms out at ${rounded(deepestOf(stiffest))} m`;
    throw new InputError(["depth"], `${limit}, where its scale is ${SCALE_FLOOR}. Ask for less.`);
  }
  if (depth < least) {
    const limit = `at ${rounded(speed)} m/s, the stiffest spring still sinks ${rounded(least)} m`;
    throw new InputError(["depth"], `${limit}. Ask for more, or land more slowly.`);
  }
  return softest(ball, speed, (contact) => !contact.bottomedOut && contact.depth <= depth);
}

/** The ω at which a landing at `speed` lasts for `contactTime`, without bottoming out. */
export function omegaForContactTime(ball: Ball, speed: number, contactTime: number): number {
  const refuse = (reason: string): InputError => new InputError(["contactTime"], reason);
  const atSpeed = `at ${rounded(speed)} m/s`;
  const least = contactOf({ ...ball, omega: STIFFEST }, speed).duration;
  if (least === Infinity) {
    const cause = `${atSpeed}, with a damping ratio of ${ball.dampingRatio}`;
    throw refuse(`${cause}, it never leaves the floor. Damp it less, or land faster.`);
  }
  if (contactTime < least) {
    throw refuse(`the stiffest spring still stays for ${rounded(least)} s. Ask for more.`);
  }
  const omega = softest(ball, speed, (is) => !is.bottomedOut && is.duration <= contactTime);
  const { duration } = contactOf({ ...ball, omega }, speed);
  if (duration > contactTime * (1 - 1e-6)) return omega;
  const softer = contactOf({ ...ball, omega: omega * (1 - 1e-6) }, speed);
  const [fate, advice] = softer.bottomedOut
    ? ["bottoms out", "make it larger, or land more slowly"]
    : ["never leaves the floor", "damp it less, or land faster"];
  throw refuse(
    `${atSpeed}, a contact lasts ${rounded(duration)} s at most: any softer, and the ball ${fate}. Ask for less, ${advice}.`,
  );
}
