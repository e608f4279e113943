import { type ReadonlyVec3, vec3 } from "../../math/index.ts";
import { DEGREE } from "../../math/trigonometry.ts";
import { topple, type ToppleOptions } from "../../rules/index.ts";
import { axis, InputError, parse } from "../../schema/index.ts";
import { AXIS_NAMES, fromView, inView } from "../axes.ts";
import {
  arrival,
  brief,
  type CurveChannel,
  frameAfter,
  type Motion,
  remembering,
  type View,
} from "../motion.ts";
import { sideBySide } from "./side-by-side.ts";

export interface ToppleCurveOptions extends Omit<ToppleOptions, "length" | "pivot" | "step"> {
  /** From the pivot to the centre of mass, in metres. Several go side by side. Default 1. */
  length?: number | readonly number[];
  /** Seconds. When given, the rectangle rule at this step goes beside each accurate curve. */
  step?: number;
}

/** A channel as a multiple of the angle in degrees, of l sin θ or of l cos θ. */
interface Column {
  readonly name: string;
  readonly part: "angle" | "x" | "y";
  readonly factor: number;
}

/** The lean, the centre of mass, and the root bone's rotation about the axes. */
export function toppleColumns(direction: ReadonlyVec3, view: View): Column[] {
  const along = (part: Column["part"], vector: ReadonlyVec3, prefix = ""): Column[] =>
    inView(vector, view)
      .map((factor, index) => ({ name: prefix + AXIS_NAMES[index], part, factor }))
      .filter(({ factor }) => Math.abs(factor) > 1e-9);
  return [
    { name: "angle", part: "angle", factor: 1 },
    ...[...along("x", direction), ...along("y", vec3.Y)].sort((a, b) => (a.name < b.name ? -1 : 1)),
    ...along("angle", vec3.cross(vec3.Y, direction), "r"),
  ];
}

export function toppleMotions(options: ToppleCurveOptions, view: View): Motion[] {
  if ("pivot" in options) throw new InputError(["pivot"], "a curve's pivot is the origin.");
  const { length = 1, step, ...shared } = options;
  const direction = parse(axis, fromView(options.direction, "direction", view) ?? vec3.X, [
    "direction",
  ]);
  if (Math.abs(direction[1]) >= 1e-9) {
    throw new InputError(["direction"], `must be level, with a ${view.up} of 0.`);
  }
  return sideBySide(length, "length").flatMap((length, index) => {
    const settings = { ...shared, length, direction };
    const accurate = toppleMotion(settings, view);
    const opening = index === 0 ? [openingOf(accurate)] : [];
    const motions: Motion[] = [{ ...accurate, summary: [...opening, ...accurate.summary] }];
    if (step !== undefined) motions.push(toppleMotion({ ...settings, step }, view, accurate));
    return motions;
  });
}

/** The figures of a topple's motion, from which its workbook starts. */
export type ToppleFigures = {
  readonly [
    Key in "length" | "gravity" | "startAngle" | "startAngularVelocity" | "endAngle"
  ]: number;
} & { readonly direction: ReadonlyVec3; readonly step?: number };

function openingOf({ figures }: Motion): string {
  const { startAngle, startAngularVelocity, endAngle, gravity } = figures as ToppleFigures;
  const [from, push, to] = [startAngle, startAngularVelocity, endAngle].map((angle) =>
    brief(angle / DEGREE),
  );
  const pushed = push === 0 ? "" : `, pushed at ${push}°/s`;
  return `A topple from ${from}° to ${to}°${pushed}, with gravity ${brief(gravity)} m/s².`;
}

function toppleMotion(
  options: ToppleOptions & { direction: ReadonlyVec3 },
  view: View,
  accurate?: Motion,
): Motion {
  const { length, gravity, duration, at: stateAt } = topple(options);
  const { direction, step } = options;
  const at = remembering(stateAt);
  const name = `${length} m${accurate ? " by rectangles" : ""}`;
  const late = accurate ? duration - accurate.duration : 0;
  const cost = accurate
    ? `: a step of ${brief(step!)} s makes it ${Math.abs(late).toFixed(3)} s ${late < 0 ? "early" : "late"}`
    : "";
  const { angle: startAngle, angularVelocity: startAngularVelocity } = at(0);
  const endAngle = Math.abs(at(duration).angle);
  const settings = { length, gravity, startAngle, startAngularVelocity, endAngle, direction, step };
  const channels = toppleColumns(direction, view).map(({ name, part, factor }): CurveChannel => {
    const [unit, size] = part === "angle" ? (["°", DEGREE] as const) : (["m", 1] as const);
    return { name, unit, at: (time) => (factor * at(time)[part]) / size };
  });
  return {
    name,
    duration,
    stops: true,
    isCoarse: accurate !== undefined,
    figures: { ...settings, frames: frameAfter(duration, view.fps) },
    summary: [`${name} is on the floor ${arrival(duration, view.fps)}${cost}.`],
    channels,
    corners: () => [],
    pose: (time) => ({ rotation: at(time).rotation }),
    standIn: { shape: { type: "box", size: [0.1, 2 * length, 0.1] }, position: [0, length, 0] },
  };
}
