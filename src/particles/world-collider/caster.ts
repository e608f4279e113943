import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { LIMITS } from "../../schema/index.ts";
import type { Bodies } from "../../world/bodies/bodies.ts";
import {
  HitLayout,
  ProxyFlag,
  ProxyLayout,
  SCRATCH_RECORD,
  ScratchLayout,
  StateLayout,
} from "../../world/generated/layout.ts";
import type { Kernel } from "../../world/kernel.ts";
import type { PreparedShape } from "../../world/shapes/store.ts";

// Importing the kernel's own constant would bring its binary into the particles' entry.
const SCRATCH = SCRATCH_RECORD / Int32Array.BYTES_PER_ELEMENT;
const QUERY = ScratchLayout.query;

/** A particle is kept this far from a surface, so that rounding never puts it on the other side. */
export const skinAt = (x: number, y: number, z: number): number =>
  2e-4 + 1e-6 * (Math.abs(x) + Math.abs(y) + Math.abs(z));

const NO_RESCUE = -Infinity;

export interface Touch {
  body: number;
  /** Of the way from start to end. */
  share: number;
  point: Vec3;
  normal: Vec3;
}

/** Casts particles at the bodies that are not hidden, with the kernel's own rays and shape casts. */
export class Caster {
  readonly #bodies: Bodies;
  readonly #kernel: Kernel;
  readonly #ball: PreparedShape;
  readonly #isRound: boolean;
  readonly #hidden = new Set<number>();

  /** Nothing else may ask the world anything until `close`. */
  constructor(bodies: Bodies, radius: number) {
    this.#bodies = bodies;
    this.#kernel = bodies.kernel;
    this.#isRound = radius >= LIMITS.size.min;
    this.#ball = bodies.shapes.prepare({
      type: "sphere",
      radius: Math.max(radius, LIMITS.size.min),
    });
    const address = bodies.shapes.acquire(this.#ball);
    const { ints } = this.#kernel;
    ints[SCRATCH + QUERY.shape] = address;
    ints[SCRATCH + QUERY.layers] = -1;
    ints[SCRATCH + QUERY.includesSensors] = ints[SCRATCH + QUERY.wantsAll] = 0;
    this.#kernel.write(SCRATCH + QUERY.pose.rotation, [0, 0, 0, 1]);
  }

  hide(body: number, isHidden: boolean): void {
    const at = this.#kernel.item(StateLayout.proxies, body) + ProxyLayout.flags;
    const { ints } = this.#kernel;
    ints[at] = isHidden ? ints[at] | ProxyFlag.Excluded : ints[at] & ~ProxyFlag.Excluded;
    if (isHidden) this.#hidden.add(body);
  }

  close(): void {
    for (const body of this.#hidden) this.hide(body, false);
    this.#bodies.shapes.release(this.#ball);
  }

  /** @param rescue How deep in a solid a particle is still put back out. Any deeper, it goes free. */
  cast(start: ReadonlyVec3, end: ReadonlyVec3, rescue: number): Touch | undefined {
    const length = vec3.distance(start, end);
    if (!(length > 0)) return undefined;
    const direction = vec3.scale(vec3.subtract(end, start), 1 / length);
    const skin = skinAt(start[0], start[1], start[2]);
    if (!this.#ask(start, direction, length + skin)) return undefined;
    const { body, distance, normal } = this.#hit(0);
    if (distance === 0) return this.#fromInside(start, end, body, rescue);
    const slope = -vec3.dot(normal, direction);
    if (!(slope > 0)) return undefined;
    // It stops short on its own path, which is known to be clear.
    const way = Math.min(Math.max(distance - skin / slope, 0), length);
    const point = vec3.addScaled(start, direction, way);
    const lack = skin - (distance - way) * slope;
    const canRise = lack > skin / 4 && !this.#ask(point, normal, lack + skin);
    return {
      body,
      share: way / length,
      point: canRise ? vec3.addScaled(point, normal, lack) : point,
      normal,
    };
  }

  #fromInside(
    start: ReadonlyVec3,
    end: ReadonlyVec3,
    body: number,
    rescue: number,
  ): Touch | undefined {
    const kernel = this.#kernel;
    const skin = skinAt(start[0], start[1], start[2]);
    kernel.floats[SCRATCH + QUERY.distance] = 2 * skin;
    const hits = Array.from({ length: kernel.exports.overlap() }, (_, i) => this.#hit(i));
    const hit = hits.find((each) => each.body === body);
    const depth = hit ? -hit.distance - (this.#isRound ? 0 : LIMITS.size.min) : Infinity;
    if (hit && depth <= rescue + 4 * skin) {
      const lift = Math.max(depth + skin, 0);
      // Squeezed against another body, it stays where it is.
      this.hide(body, true);
      const isClear = !this.#ask(start, hit.normal, lift + skin);
      this.hide(body, false);
      const point = vec3.addScaled(start, hit.normal, isClear ? lift : 0);
      const isGoingIn = vec3.dot(hit.normal, vec3.subtract(end, start)) < 0;
      if (isGoingIn) return { body, share: 0, point, normal: hit.normal };
      // On its way out, it may meet another part of the same body.
      return this.cast(point, vec3.add(end, vec3.subtract(point, start)), NO_RESCUE);
    }
    this.hide(body, true);
    const beyond = this.cast(start, end, rescue);
    this.hide(body, false);
    return beyond;
  }

  #ask(origin: ReadonlyVec3, direction: ReadonlyVec3, distance: number): boolean {
    const kernel = this.#kernel;
    kernel.write(SCRATCH + QUERY.pose.position, origin);
    kernel.write(SCRATCH + QUERY.direction, direction);
    kernel.floats[SCRATCH + QUERY.distance] = distance;
    return (this.#isRound ? kernel.exports.castShape() : kernel.exports.raycast()) > 0;
  }

  #hit(index: number): { body: number; distance: number; normal: Vec3 } {
    const kernel = this.#kernel;
    const at = kernel.item(ScratchLayout.hits, index, SCRATCH);
    return {
      body: kernel.ints[at + HitLayout.body],
      distance: kernel.floats[at + HitLayout.distance],
      normal: kernel.readVec3(at + HitLayout.normal),
    };
  }
}
