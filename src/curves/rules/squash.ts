import { bisect } from "../../math/search.ts";
import { GRAVITY, gravityStrength } from "../../rules/gravity.ts";
import { squash, type Squash, type SquashOptions } from "../../rules/index.ts";
import { InputError, parse } from "../../schema/index.ts";
import { AXIS_NAMES, inView, positionChannels } from "../axes.ts";
import { MAX_KEYS } from "../fit-keys.ts";
import {
  arrival,
  brief,
  type CurveChannel,
  type Motion,
  remembering,
  type View,
} from "../motion.ts";
import { sideBySide } from "./side-by-side.ts";

type Material = NonNullable<SquashOptions["material"]>;

const PLACING = ["velocity", "position", "floor"] as const;

export interface SquashCurveOptions extends Omit<
  SquashOptions,
  "material" | (typeof PLACING)[number]
> {
  /** Several go side by side. Default "elastic". */
  material?: Material | readonly Material[];
}

export function squashMotions(options: SquashCurveOptions, view: View): Motion[] {
  const placed = PLACING.find((key) => key in options);
  if (placed) {
    throw new InputError(
      [placed],
      "a squash's curve is a straight drop to 0. For more, bake a scene.",
    );
  }
  const gravity = parse(gravityStrength, options.gravity ?? GRAVITY.earth, ["gravity"]);
  return sideBySide(options.material ?? "elastic", "material").map((material) => {
    const ball = squash({ ...options, material });
    const { radius, stiffness, frequency, dampingRatio, predicted, measured } = ball;
    const { impactTime, impactSpeed, bottomedOut, duration } = ball;
    const at = remembering(ball.at);
    const scales = AXIS_NAMES.map((name, axis): CurveChannel => ({
      name: `s${name}`,
      unit: "",
      at: (time) => Math.abs(inView(at(time).scale, view)[axis]),
    }));
    return {
      name: material,
      duration,
      stops: false,
      figures: {
        ...{
          radius,
          gravity,
          stiffness,
          frequency,
          dampingRatio,
          impactTime,
          impactSpeed,
          bottomedOut,
        },
        predictedDepth: predicted.depth,
        measuredDepth: measured.depth,
        predictedContactTime: predicted.contactTime,
        measuredContactTime: measured.contactTime,
      },
      summary: summaryOf(material, ball, view),
      channels: [...positionChannels((time) => at(time).position, [], view), ...scales],
      corners: (end) => cornersOf(ball, gravity, end),
      pose: (time) => ({ position: at(time).position, scale: at(time).scale }),
      standIn: { shape: { type: "sphere", radius }, position: [0, 0, 0] },
    };
  });
}

function summaryOf(name: string, ball: Squash, { fps }: View): string[] {
  const { predicted, measured } = ball;
  const lasting = (time: number): string => (time < Infinity ? `${brief(time)} s` : "no end");
  const frames = measured.contactTime * fps;
  return [
    `${name}: stiffness ${brief(ball.stiffness)} N/m for each kg (${brief(ball.frequency)} Hz), damping ratio ${ball.dampingRatio}.`,
    `It lands ${arrival(ball.impactTime, fps)}, at ${brief(ball.impactSpeed)} m/s.`,
    `Depth: ${brief(predicted.depth)} m predicted, ${brief(measured.depth)} m measured.${ball.bottomedOut ? " It bottoms out." : ""}`,
    `Contact time: ${lasting(predicted.contactTime)} predicted, ${lasting(measured.contactTime)} measured${frames < Infinity ? `, which is ${frames.toFixed(1)} frames` : ""}.`,
  ];
}

/** A stiff ball's contact is too short to be come across, so each bounce is followed through. */
function cornersOf({ at, radius, stiffness }: Squash, gravity: number, end: number): number[] {
  const clearance = (time: number): number => at(time).position[1] / radius;
  const rise = (time: number): number => at(time).velocity[1];
  const touches = (time: number): boolean => at(time).scale[1] >= clearance(time);
  const look = 0.5 / Math.sqrt(stiffness);
  const corners: number[] = [];
  const until = (holds: (time: number) => boolean, time: number): number => {
    while (time < end && holds(time + look)) time += look;
    return bisect(holds, time, time + look);
  };
  for (let apex = 0; apex < end && corners.length < 2 * MAX_KEYS;) {
    const landing = apex + Math.sqrt((2 * radius * Math.max(clearance(apex) - 1, 0)) / gravity);
    const deepest = until((time) => rise(time) < 0, landing);
    const leaving = until((time) => clearance(time) < 1 && rise(time) > 0, deepest);
    corners.push(apex, bisect(touches, landing, apex), landing, deepest, leaving);
    if (clearance(leaving) < 1 - 1e-9) break;
    apex = leaving + Math.max(rise(leaving), 0) / gravity;
    corners.push(bisect(touches, leaving, apex));
  }
  return corners.filter((time) => time < end);
}
