import { edgesOf } from "../../geometry/edges.ts";
import { boundsOf, farthest, pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { InputError, type Path } from "../../schema/index.ts";
import type { Place, SelectorPart, SelectorSettings } from "../../schema/soft-pins.ts";
import type { SoftModel } from "./model.ts";

/** How far a particle may miss a side, a box or a ball, as a share of the body's diagonal. */
const SLACK = 1e-4;

/** Rightward, upward and forward. */
const DIRECTIONS: Partial<Record<Place, Vec3>> = {
  left: [-1, 0, 0],
  right: [1, 0, 0],
  top: [0, 1, 0],
  bottom: [0, -1, 0],
  front: [0, 0, 1],
  back: [0, 0, -1],
  topLeft: [-1, 1, 0],
  topRight: [1, 1, 0],
  bottomLeft: [-1, -1, 0],
  bottomRight: [1, -1, 0],
};

const CORNERS = ["topLeft", "topRight", "bottomLeft", "bottomRight"] as const;

const showPoint = (point: Vec3): string =>
  `[${point.map((part) => Number(part.toFixed(4))).join(", ")}]`;

/** A body at rest, in its own axes. */
class Pattern {
  readonly #model: SoftModel;
  readonly #points: Float32Array;
  readonly #low: Vec3;
  readonly #high: Vec3;
  readonly #diagonal: number;
  readonly #slack: number;
  #isDrawn: Uint8Array | undefined;

  constructor(model: SoftModel) {
    this.#model = model;
    this.#points = model.positions;
    ({ low: this.#low, high: this.#high } = boundsOf(this.#points));
    this.#diagonal = vec3.distance(this.#low, this.#high);
    this.#slack = SLACK * this.#diagonal;
  }

  /** The particles, or why there are none. */
  find(part: SelectorPart): number[] | string {
    if (typeof part === "string") return this.#named(part);
    if (typeof part === "number") return this.#vertex(part);
    if ("particle" in part)
      return indexWithin(part.particle, this.#model.masses.length, "particles");
    const slack = this.#slack;
    const found =
      "min" in part
        ? this.#where((point) =>
            point.every((x, k) => x >= part.min[k] - slack && x <= part.max[k] + slack),
          )
        : this.#near(part.point, part.radius);
    if (found.length > 0) return found;
    return `no vertex is there. In its own axes, the body reaches from ${showPoint(this.#low)} to ${showPoint(this.#high)}.`;
  }

  #where(test: (point: Vec3) => boolean): number[] {
    return [...this.#model.masses.keys()].filter((i) => test(pointAt(this.#points, i)));
  }

  #near(center: Vec3, radius: number | undefined): number[] {
    if (radius !== undefined) {
      return this.#where((point) => vec3.distance(point, center) <= radius + this.#slack);
    }
    const { index, distance } = farthest(this.#points, (point) => -vec3.distance(point, center));
    // A point that is far off was most likely given in the world's axes.
    return -distance <= this.#diagonal / 4 ? [index] : [];
  }

  #vertex(vertex: number): number[] | string {
    const { sources, weights, width, indices, strands } = this.#model.shown;
    if (strands) return indexWithin(vertex, this.#model.masses.length, "points");
    const count = sources.length / width;
    if (vertex >= count) return indexWithin(vertex, count, "vertices");
    if (!this.#isDrawn) {
      this.#isDrawn = new Uint8Array(count);
      for (const drawn of indices) this.#isDrawn[drawn] = 1;
    }
    if (!this.#isDrawn[vertex]) return `vertex ${vertex} is in no triangle that has an area.`;
    const own = weights?.subarray(width * vertex, width * (vertex + 1));
    return [sources[width * vertex + (own ? own.indexOf(Math.max(...own)) : 0)]];
  }

  #named(place: Place): number[] | string {
    const { triangles, shown } = this.#model;
    switch (place) {
      case "all":
        return this.#where(() => true);
      case "corners":
        return CORNERS.flatMap((corner) => this.#outermost(DIRECTIONS[corner]!));
      case "border": {
        const { ends, wings } = edgesOf(triangles);
        const border = ends.filter((_, at) => wings[at | 1] < 0);
        return border.length > 0 ? [...border] : 'only an open sheet has a "border".';
      }
      case "start":
      case "end":
      case "roots":
        if (!shown.strands) return `"${place}" is for strands. Try a side, such as "top".`;
        if (place === "end") return Array.from(shown.strands.subarray(1), (next) => next - 1);
        return [...shown.strands.subarray(0, -1)].flatMap((first) =>
          place === "start" ? [first] : [first, first + 1],
        );
      default:
        return this.#outermost(DIRECTIONS[place]!);
    }
  }

  #outermost([right, up, forward]: Vec3): number[] {
    const size = vec3.subtract(this.#high, this.#low);
    const [thinX, thinY] = size.map((extent) => extent <= this.#slack);
    // A sheet that lies flat is seen from above, and one that is edge-on from its right.
    const direction: Vec3 = thinY
      ? [right, 0, forward - up]
      : thinX
        ? [0, up, forward - right]
        : [right, up, forward];
    const scaled = direction.map((part, k) => (size[k] > this.#slack ? part / size[k] : 0)) as Vec3;
    const { distance } = farthest(this.#points, (point) => vec3.dot(point, scaled));
    return this.#where((point) => vec3.dot(point, scaled) >= distance - SLACK);
  }
}

function indexWithin(index: number, count: number, items: string): number[] | string {
  if (index < count) return [index];
  return `index ${index} is out of range: there are ${count} ${items}, numbered from 0 to ${count - 1}.`;
}

const patterns = new WeakMap<SoftModel, Pattern>();

/** The particles that a selector names, in order. A part that names none is refused under `path`. */
export function selectParticles(model: SoftModel, select: SelectorSettings, path: Path): number[] {
  if (!patterns.has(model)) patterns.set(model, new Pattern(model));
  const chosen = new Set<number>();
  [select].flat().forEach((part, index) => {
    const found = patterns.get(model)!.find(part);
    if (typeof found === "string") {
      throw new InputError(Array.isArray(select) ? [...path, index] : path, found);
    }
    for (const particle of found) chosen.add(particle);
  });
  return [...chosen].sort((a, b) => a - b);
}
