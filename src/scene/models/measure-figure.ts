import type { Take } from "../../clip/take.ts";
import type { Kinematics } from "../../motion/body/kinematics.ts";
import { measureBody } from "../../motion/body/measure-body.ts";
import type { BodyOptions } from "../../motion/body/options.ts";
import { type Figure, figureOf } from "../../particles/sources/character-source.ts";
import { InputError } from "../../schema/index.ts";

/** A take's figure, with the unit, the up axis and the first real frame that its body shows. */
export async function measureFigure(
  take: Take,
  options: BodyOptions = {},
): Promise<{ figure: Figure; body?: Kinematics }> {
  const figure = await figureOf(take);
  try {
    const body = await measureBody(take, options);
    const { metersPerUnit, up } = body.assumed;
    const from = body.firstFrame / take.clip.fps;
    const usual = { metersPerUnit: metersPerUnit.value, up: up.value, from };
    return { figure: { ...figure, usual }, body };
  } catch (error) {
    // What has no body to measure, such as an animated prop, is taken as its file states.
    if (error instanceof InputError && !options.boneMap) return { figure };
    throw error;
  }
}
