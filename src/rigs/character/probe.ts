import { cos, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import type { CharacterSettings } from "./format.ts";
import { skinOf } from "./parts.ts";

export const DOWN: ReadonlyVec3 = [0, -1, 0];

export interface Touch {
  readonly body: Body;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly distance: number;
}

/** What a character finds around it. Positions are those of the middle of its capsule. */
export class Probe {
  readonly skin: number;
  readonly radius: number;
  readonly halfHeight: number;
  readonly stepHeight: number;
  /** The upward part of the steepest normal that it stands on. */
  readonly leastUpward: number;
  readonly #world: World;
  readonly #shape: Shape;
  readonly #seen: { exclude: Body[]; filter: (other: Body) => boolean };

  /** @param unseen A body to pass through. */
  constructor(world: World, settings: CharacterSettings, self: Body, unseen?: Body) {
    this.#world = world;
    this.#shape = self.shape;
    this.skin = skinOf(settings);
    this.radius = settings.radius;
    this.halfHeight = settings.height / 2;
    this.stepHeight = settings.stepHeight ?? settings.height / 6;
    // A slope of exactly the limit counts, whatever the rounding of its normal.
    this.leastUpward = cos((settings.maxSlope ?? Math.PI / 4) + 2e-3);
    const { layer, ignore } = self;
    this.#seen = {
      exclude: unseen ? [self, unseen] : [self],
      filter: (other) => !ignore.includes(other.layer) && !other.ignore.includes(layer),
    };
  }

  isWalkable({ normal }: Touch): boolean {
    return normal[1] >= this.leastUpward;
  }

  /** What stops a move, with the distance at which it is a skin away: negative if it is nearer now. */
  sweep(position: ReadonlyVec3, direction: ReadonlyVec3, length: number): Touch | undefined {
    const maxDistance = length + 4 * this.skin;
    const hit = this.#world.castShape({
      shape: this.#shape,
      position,
      direction,
      maxDistance,
      ...this.#seen,
    });
    if (!hit) return undefined;
    const approach = Math.max(1e-3, -vec3.dot(direction, hit.normal));
    const distance = Math.max(-this.skin, hit.distance - this.skin / approach);
    return distance <= length
      ? { body: hit.body, point: hit.point, normal: hit.normal, distance }
      : undefined;
  }

  /** The first surface under a point. */
  below(origin: ReadonlyVec3, maxDistance: number): Touch | undefined {
    return this.#world.raycast({ origin, direction: DOWN, maxDistance, ...this.#seen });
  }

  /** The nearest place that is clear of whatever has moved into it. */
  escape(start: Vec3): Vec3 {
    let position = start;
    for (let round = 0; round < 4; round++) {
      const overlaps = this.#world.overlap({
        shape: this.#shape,
        position,
        margin: this.skin / 2,
        ...this.#seen,
      });
      // A dynamic body gives way to the character, unless it is wedged.
      const intruders = overlaps.filter(
        ({ body, depth }) => body.type !== "dynamic" || depth > 2 * this.skin,
      );
      if (intruders.length === 0) break;
      const { normal, depth } = intruders.reduce((a, b) => (b.depth > a.depth ? b : a));
      position = vec3.addScaled(position, normal, depth + this.skin);
    }
    return position;
  }
}
