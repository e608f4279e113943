import { shortJson } from "../geometry/digest.ts";
import { type Mass, scaleMass } from "../geometry/inertia.ts";
import { placeSurface, stretch, type Surface } from "../geometry/surface.ts";
import { field, Refusal } from "./field.ts";
import { optional } from "./help.ts";
import type { Shape } from "./shape.ts";
import { mustBe } from "./wording.ts";

/** A model's own triangles and materials, which are drawn in place of the shape made from it. */
export class Drawing {
  /** Of the model itself, where the shape only comes close to it. @internal */
  readonly mass: Mass | undefined;
  readonly #surfaces: readonly Surface[];
  readonly #scale: number;
  #key: string | undefined;

  /** @internal */
  constructor(surfaces: readonly Surface[], mass?: Mass, scale = 1) {
    this.mass = mass;
    this.#surfaces = surfaces;
    this.#scale = scale;
  }

  /** It shares its lists with this one, so rescaling a body in every step is cheap. @internal */
  scaled(factor: number): Drawing {
    return new Drawing(
      this.#surfaces,
      this.mass && scaleMass(this.mass, factor),
      this.#scale * factor,
    );
  }

  /** Its triangles, in the shape's own axes, with one surface for each material. */
  surfaces(): readonly Surface[] {
    const scale = this.#scale;
    if (scale === 1) return this.#surfaces;
    return this.#surfaces.map((surface) => placeSurface(surface, stretch([scale, scale, scale])));
  }

  /** Equal for equal drawings. @internal */
  toJSON(): string {
    return (this.#key ??= shortJson([this.#surfaces, this.#scale]));
  }
}

export const drawing = optional(
  field<Drawing, Drawing>({ not: {} }, (value) =>
    value instanceof Drawing ? value : new Refusal(mustBe("what loadModel() puts there", value)),
  ),
  "Only in programs: the triangles and materials of the model that the shape was made from.",
);

/** A shape that is drawn as `surface`, for what collides with nothing. */
export function drawnShape(surface: Surface): Shape {
  const { positions, indices } = surface;
  return {
    type: "mesh",
    positions: new Float64Array(positions),
    indices: indices as Uint32Array<ArrayBuffer>,
    drawing: new Drawing([surface]),
  };
}
