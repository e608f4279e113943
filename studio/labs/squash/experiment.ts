import { greatest, range } from "d3-array";
import { DEGREE } from "../../../src/math/trigonometry.ts";
import { squash } from "../../../src/rules/index.ts";
import { SQUASH_MATERIALS } from "../../../src/rules/squash/materials.ts";
import { checkNumber } from "../../../src/schema/index.ts";
import { COLORS, type Experiment, floorAt, tidy } from "../experiment.ts";

export const SQUASH_START = { dropHeight: 2, softness: 1, throwSpeed: 0, throwAngle: 0 };

const MATERIALS = ["hard", "elastic", "soft"] as const;
const RADIUS = 0.25;
const SPACING = 1.1;
/** Seconds that are shown after the first landing. */
const AFTERWARDS = 2.25;

/** One ball of each material, with every spring `softness` times as yielding as its own. */
export function squashExperiment(settings: typeof SQUASH_START) {
  const height = checkNumber(settings.dropHeight, { min: 0, max: 100, unit: "m" }, "dropHeight");
  const softness = checkNumber(settings.softness, { min: 0.01, max: 100 }, "softness");
  const speed = checkNumber(settings.throwSpeed, { min: 0, max: 50, unit: "m/s" }, "throwSpeed");
  const angle = checkNumber(settings.throwAngle, { min: 0, max: 180 }, "throwAngle") * DEGREE;
  const velocity = [Math.sin(angle), -Math.cos(angle), 0].map((x) => +(speed * x).toFixed(9) + 0);

  const balls = MATERIALS.map((material, i) => {
    const options = {
      material,
      frequency: tidy(SQUASH_MATERIALS[material].frequency / Math.sqrt(softness)),
      radius: RADIUS,
      position: [(i - 1) * SPACING, tidy(height + RADIUS), 0],
      velocity,
    };
    const motion = squash(options);
    const contact = Math.min(motion.measured.contactTime, AFTERWARDS);
    const inContact = range(201).map((step) => motion.impactTime + (contact * step) / 200);
    const deepestTime = greatest(inContact, (time) => -motion.at(time).position[1])!;
    return { name: material, color: COLORS[i], options, motion, contact, deepestTime };
  });

  const [{ motion: first }] = balls;
  const duration = Math.ceil(first.impactTime + AFTERWARDS);
  const travel = velocity[0] * duration;
  const top = first.impactSpeed ** 2 / (2 * 9.81) + 2 * RADIUS;
  const reach = SPACING + 2 * RADIUS;
  const experiment: Experiment = {
    scene: {
      aplomb: 1,
      rate: 120,
      duration,
      bodies: [floorAt(travel / 2, [Math.ceil(travel) + 4, 1.6])],
      rules: balls.map(({ name, color, options }) => {
        return { type: "squash", name, ...options, look: { color } };
      }),
    },
    extent: [
      [-reach, 0, -RADIUS],
      [reach + travel, Math.max(top, 1), RADIUS],
    ],
  };
  return { ...experiment, balls };
}
