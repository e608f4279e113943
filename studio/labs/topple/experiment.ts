import { cumsum } from "d3-array";
import { DEGREE } from "../../../src/math/trigonometry.ts";
import { topple } from "../../../src/rules/index.ts";
import { checkNumber } from "../../../src/schema/index.ts";
import { COLORS, type Experiment, floorAt, tidy } from "../experiment.ts";

export const TOPPLE_START = {
  short: 0.6,
  medium: 1,
  tall: 1.5,
  /** In degrees. */
  startAngle: 5,
  fps: 24,
  showsRectangles: true,
  step: 0.1,
};

const FIGURES = ["short", "medium", "tall"] as const;

const LENGTH = { min: 0.01, max: 100, unit: "m" };
const STEP = { min: 0.001, max: 1, unit: "s" };
/** A pale twin for each of `COLORS`. */
const PALE = ["#b5d9f0", "#f8c6b6", "#fae2b0"];

/** Three bodies that fall from one lean, each with a twin that follows the rectangle rule. */
export function toppleExperiment(settings: typeof TOPPLE_START) {
  const { fps, showsRectangles } = settings;
  const lengths = FIGURES.map((name) => checkNumber(settings[name], LENGTH, name));
  const degrees = checkNumber(settings.startAngle, { min: 0, max: 180 }, "startAngle");
  const step = showsRectangles ? checkNumber(settings.step, STEP, "step") : undefined;
  const longest = Math.max(...lengths);
  const radius = tidy(longest / 16);
  /** Where each stands, with room to lie down, and where the row ends. */
  const places = [0, ...cumsum(lengths, (length) => 2 * length + 5 * radius)];
  const width = places[3] - 5 * radius;

  const figures = FIGURES.map((name, i) => {
    const options = { length: lengths[i], startAngle: degrees * DEGREE };
    const coarse = step === undefined ? undefined : topple({ ...options, step });
    return { name, color: COLORS[i], accurate: topple(options), coarse };
  });
  const rules = figures.flatMap(({ name, color, accurate: { length } }, i) => {
    const rule = (name: string, color: string, z: number) =>
      ({
        type: "topple",
        name,
        length,
        startAngle: `${degrees}deg`,
        // One radius up, so that the capsule stands and lies on the floor.
        pivot: [tidy(places[i]), radius, tidy(z * radius)],
        shape: { type: "capsule", radius, height: 2 * length },
        look: { color },
      }) as const;
    const twin = { ...rule(`${name} by rectangles`, PALE[i], -3), step };
    return showsRectangles ? [rule(name, color, 0), twin] : [rule(name, color, 0)];
  });

  const times = figures.flatMap(({ accurate, coarse }) => [
    accurate.duration,
    coarse?.duration ?? 0,
  ]);
  const experiment: Experiment = {
    scene: {
      aplomb: 1,
      rate: fps,
      duration: Math.ceil(2 * Math.max(...times) + 0.5) / 2,
      bodies: [floorAt(width / 2, [tidy(width + 10 * radius), longest])],
      rules,
    },
    extent: [
      [-radius, 0, -4 * radius],
      [width + radius, 2 * (longest + radius), radius],
    ],
  };
  return { ...experiment, figures, fps, step };
}
