import * as z from "zod/mini";
import { smoothNormals } from "../../geometry/smooth-normals.ts";
import { checkNumber, LIMITS, look, name, numberIn, parse, rotation } from "../../schema/index.ts";
import { linearColor } from "../linear-color.ts";
import { DEFAULT_MATERIAL } from "../../schema/material.ts";
import { hashOf } from "../../simulation/hash.ts";
import type { DeformingMesh } from "../../simulation/mesh.ts";
import type { Frame, Part } from "../../simulation/simulation.ts";
import { Grid } from "./grid.ts";
import { surfaceFunction, surfaceKeys } from "./options.ts";
import { Seams } from "./seams.ts";
import { type Shaper, shaperOf } from "./shaper.ts";

const format = z.strictObject({
  ...surfaceKeys,
  name: z._default(name, "surface"),
  look: z.optional(z.omit(look, { squash: true })),
  rotation: z.optional(rotation),
  rate: z._default(numberIn(LIMITS.rate), 60),
  height: z.optional(surfaceFunction<number>()),
  point: z.optional(surfaceFunction<ArrayLike<number>>()),
});

/** What `new AnimatedSurface()` takes. */
export type AnimatedSurfaceOptions = z.input<typeof format>;

const ANY_TIME = { min: -1e9, max: 1e9, unit: "s" };

/**
 * A mesh whose shape is a function of (u, v, t), or one of five motions of noise. It keeps no state
 * but its time, so any moment is exact and costs the same.
 *
 * @example
 * const sea = new AnimatedSurface({ height: (u, v, t) => 0.1 * Math.sin(10 * u - t) });
 * sea.at(2.5).positions;
 */
export class AnimatedSurface implements Part<number> {
  /** Steps per second, which set only the default frame rate of a bake. */
  readonly rate: number;
  readonly canJump = true;
  readonly #speed: number;
  readonly #shaper: Shaper;
  readonly #seams: Seams | undefined;
  readonly #mesh: DeformingMesh;
  readonly #frame: Frame;
  /** Filled first, so that a function which fails leaves the mesh as it was. */
  readonly #draft: Float32Array;
  #stepCount = 0;
  /** The `t` of the mesh's present shape. */
  #shaped = NaN;

  constructor(options: AnimatedSurfaceOptions) {
    const settings = parse(format, options);
    const { name, position, rotation, speed, bands } = settings;
    const grid = new Grid(settings.resolution);
    this.rate = settings.rate;
    this.#speed = speed;
    this.#shaper = shaperOf(settings, grid);
    this.#seams = settings.point && new Seams(grid);
    this.#draft = new Float32Array(3 * grid.count);
    const description = {
      name,
      look: {
        ...DEFAULT_MATERIAL.look,
        color: bands?.[0] ?? DEFAULT_MATERIAL.look.color,
        ...(settings.look as object),
      },
      indices: grid.indices(),
      uvs: grid.uvs(),
      colors: bands && bandColors(bands, grid),
      position,
      rotation,
      moves: speed !== 0,
    };
    this.#mesh = { description, positions: this.#draft.slice(), normals: this.#draft.slice() };
    this.#frame = { objects: [], poses: new Float64Array(), meshes: [this.#mesh] };
    this.at(0);
  }

  get stepCount(): number {
    return this.#stepCount;
  }

  /**
   * The mesh at any time. The next call fills the same arrays.
   *
   * @example
   * const { positions, normals, description } = flag.at(3600);
   */
  at(seconds: number): DeformingMesh {
    const t = this.#speed * checkNumber(seconds, ANY_TIME, "seconds");
    if (t === this.#shaped) return this.#mesh;
    const { positions, normals, description } = this.#mesh;
    this.#shaper(t, this.#draft);
    positions.set(this.#draft);
    smoothNormals(positions, description.indices, normals, this.#seams?.twinsAt(positions));
    this.#shaped = t;
    return this.#mesh;
  }

  step(): void {
    this.#stepCount++;
  }

  /** @internal */
  jumpTo(step: number): void {
    this.#stepCount = step;
  }

  frame(blend = 1): Frame {
    this.at(Math.max(0, this.#stepCount - 1 + blend) / this.rate);
    return this.#frame;
  }

  hash(): string {
    return hashOf(this.#stepCount);
  }

  checkpoint(): number {
    return this.#stepCount;
  }

  rewind(mark: number): void {
    this.#stepCount = mark;
  }
}

function bandColors(bands: readonly string[], { count, columns, rows }: Grid): Float32Array {
  const linear = bands.map(linearColor);
  const colors = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const fromTop = rows - 0.5 - Math.floor(i / columns);
    colors.set(linear[Math.floor((fromTop * bands.length) / rows)], 3 * i);
  }
  return colors;
}
