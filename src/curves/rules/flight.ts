import { vec3, type Vec3 } from "../../math/index.ts";
import { fall, type FallOptions, type Flight, jump, type JumpOptions } from "../../rules/index.ts";
import { InputError } from "../../schema/index.ts";
import { fromView, positionChannels } from "../axes.ts";
import { arrival, brief, frameAfter, type Motion, remembering, type View } from "../motion.ts";

export type FallCurveOptions = Omit<FallOptions, "from" | "to">;

export function fallMotions(options: FallCurveOptions, view: View): Motion[] {
  const moved = ["from", "to"].find((key) => key in options);
  if (moved) throw new InputError([moved], "a fall's curve is straight down. Use a jump's.");
  const { height = options.airTime === undefined ? 2 : undefined } = options;
  return [flightMotion("fall", fall({ ...options, height }), [], view)];
}

export function jumpMotions(options: JumpOptions, view: View): Motion[] {
  const [from, to] = [fromView(options.from, "from", view), fromView(options.to, "to", view)];
  const { height = options.airTime === undefined && !to ? 1 : undefined } = options;
  return [flightMotion("jump", jump({ ...options, height, from, to }), [from, to], view)];
}

function flightMotion(
  name: "fall" | "jump",
  flight: Flight,
  ends: readonly (Vec3 | undefined)[],
  view: View,
): Motion {
  const { height, airTime, gravity, apexTime } = flight;
  const [launchSpeed, landingSpeed] = [flight.launchVelocity, flight.landingVelocity].map(
    vec3.length,
  );
  const at = remembering(flight.at);
  const frames = frameAfter(airTime, view.fps);
  const rise = `It takes off at ${brief(launchSpeed)} m/s, and is highest after ${apexTime.toFixed(3)} s.`;
  return {
    name,
    duration: airTime,
    stops: true,
    figures: { height, gravity, airTime, frames, apexTime, launchSpeed, landingSpeed },
    summary: [
      `A ${name} of ${brief(height)} m, with gravity ${brief(gravity)} m/s².`,
      ...(name === "jump" ? [rise] : []),
      `It lands ${arrival(airTime, view.fps)}, at ${brief(landingSpeed)} m/s.`,
    ],
    channels: positionChannels((time) => at(time).position, ends, view),
    corners: () => [apexTime],
    pose: (time) => ({ position: at(time).position }),
    standIn: { shape: { type: "sphere", radius: 0.1 }, position: [0, 0.1, 0] },
  };
}
