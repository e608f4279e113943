import type { Finish, LinearColor, Surface } from "../../geometry/surface.ts";
import { cos, quat, type Quat, type ReadonlyVec3, sin, vec3, type Vec3 } from "../../math/index.ts";
import type { LSystemLeaf, LSystemSegment } from "./turtle.ts";

/** The colours are the vertices'. A leaf is one sheet, so both sides are drawn. */
const FINISH: Finish = {
  name: "plant",
  color: [1, 1, 1],
  opacity: 1,
  alphaMode: "OPAQUE",
  roughness: 0.85,
  metalness: 0,
  emission: [0, 0, 0],
  doubleSided: true,
  textures: {},
};

/** A blade of unit length, folded up along its midrib: base, right edge, tip, left edge. */
const BLADE: readonly { point: Vec3; normal: Vec3 }[] = [
  { point: [0, 0, 0], normal: [0, 0, 1] },
  { point: [0.27, 0.42, 0.07], normal: [-0.28, 0, 0.96] },
  { point: [0, 1, 0], normal: [0, 0, 1] },
  { point: [-0.27, 0.42, 0.07], normal: [0.28, 0, 0.96] },
];

/** Gathers the triangles of segments and leaves, about an origin. */
export class PlantMesh {
  readonly #origin: ReadonlyVec3;
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #colors: number[] = [];
  readonly #indices: number[] = [];

  constructor(origin: ReadonlyVec3) {
    this.#origin = origin;
  }

  /** A tapering tube. Its pointed ends fill the wedge that opens where it meets another. */
  addSegment(segment: LSystemSegment, endWidth: number, sides: number, color: LinearColor): void {
    const { start, end, rotation, width } = segment;
    const base = this.#add(start, rotation, [0, -width / 2, 0], [0, -1, 0], color);
    const tip = this.#add(end, rotation, [0, endWidth / 2, 0], vec3.Y, color);
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      const out: Vec3 = [sin(angle), 0, cos(angle)];
      const low = this.#add(start, rotation, vec3.scale(out, width / 2), out, color);
      const high = this.#add(end, rotation, vec3.scale(out, endWidth / 2), out, color);
      const next = tip + 1 + 2 * ((side + 1) % sides);
      this.#indices.push(base, next, low, low, next, high, high, next, next + 1);
      this.#indices.push(high, next + 1, tip);
    }
  }

  addLeaf({ position, rotation, length }: LSystemLeaf, color: LinearColor): void {
    const [base, right, tip, left] = BLADE.map(({ point, normal }) =>
      this.#add(position, rotation, vec3.scale(point, length), normal, color),
    );
    this.#indices.push(base, right, tip, base, tip, left);
  }

  finish(): Surface {
    return {
      positions: new Float32Array(this.#positions),
      normals: new Float32Array(this.#normals),
      colors: new Float32Array(this.#colors),
      indices: new Uint32Array(this.#indices),
      finish: FINISH,
    };
  }

  #add(at: Vec3, turn: Quat, offset: Vec3, normal: ReadonlyVec3, color: LinearColor): number {
    this.#positions.push(...vec3.add(vec3.subtract(at, this.#origin), quat.rotate(turn, offset)));
    this.#normals.push(...quat.rotate(turn, normal));
    return this.#colors.push(...color) / 3 - 1;
  }
}
