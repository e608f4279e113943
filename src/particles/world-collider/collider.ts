import * as z from "zod/mini";
import { pointAt } from "../../geometry/points.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { optional } from "../../schema/help.ts";
import { layers, name, parse } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import { ProxyLayout, StateLayout } from "../../world/generated/layout.ts";
import { checkWorld } from "../../world/check-world.ts";
import type { World } from "../../world/world.ts";
import type { ParticleCollider, SegmentBatch } from "../hooks.ts";
import { type Box, BoxGrid } from "./box-grid.ts";
import { Caster, skinAt, type Touch } from "./caster.ts";
import { Obstacle } from "./obstacle.ts";

export const colliderOptions = z.strictObject({
  layers: optional(layers, "The layers whose bodies they hit. Default: all."),
  exclude: optional(z.readonly(z.array(name)), "The names of bodies that they pass through."),
});

/** Which bodies a `worldCollider()` heeds. */
export type WorldColliderOptions = z.input<typeof colliderOptions>;

/** A body that some segment may meet, with the box in which it can. */
interface Near extends Box {
  readonly obstacle: Obstacle;
  /** Of a plane that stays put. Its box is endless unless it is level. */
  readonly plane: { normal: Vec3; level: number } | undefined;
  /** Those that meet its box, if it moves. */
  readonly segments: number[];
}

function regionOf({ count, starts, ends, spans }: SegmentBatch): Box & { span: number } {
  const [low, high]: Vec3[] = [[...vec3.ZERO], [...vec3.ZERO]];
  for (let axis = 0; axis < 3; axis++) {
    let [least, most] = [Infinity, -Infinity];
    for (let i = axis; i < 3 * count; i += 3) {
      if (starts[i] < least) least = starts[i];
      if (starts[i] > most) most = starts[i];
      if (ends[i] < least) least = ends[i];
      if (ends[i] > most) most = ends[i];
    }
    [low[axis], high[axis]] = [least, most];
  }
  let span = 0;
  for (let i = 0; i < count; i++) if (spans[i] > span) span = spans[i];
  return { low, high, span };
}

class WorldCollider implements ParticleCollider {
  /** Its hits are already clear of the surface. A blind move could cross the other side of a groove. */
  readonly skin = 0;
  readonly #world: World;
  readonly #layers: readonly string[] | undefined;
  readonly #excluded: ReadonlySet<string>;

  constructor(world: World, { layers, exclude }: z.output<typeof colliderOptions>) {
    this.#world = world;
    this.#layers = layers;
    this.#excluded = new Set(exclude);
  }

  sweep(batch: SegmentBatch): void {
    if (batch.count === 0) return;
    const region = regionOf(batch);
    const near: Near[] = [];
    const passed: Body[] = [];
    const reach = batch.radius + 2 * Math.max(skinAt(...region.low), skinAt(...region.high));
    for (const body of this.#world.bodies) {
      if (body.sensor) continue;
      const box = this.#boxOf(body, reach, region);
      if (!box) continue;
      if (this.#excluded.has(body.name) || this.#layers?.includes(body.layer) === false) {
        passed.push(body);
      } else near.push(box);
    }
    if (near.length === 0) return;

    const { starts, ends } = batch;
    const nearStill: number[] = [];
    new BoxGrid(near, region).search(batch, (i, box) => {
      const { obstacle, plane, segments } = near[box];
      if (obstacle.moves) return void segments.push(i);
      if (plane && vec3.dot(plane.normal, pointAt(ends, i)) > plane.level) return;
      if (nearStill.at(-1) !== i) nearStill.push(i);
    });

    const caster = new Caster(this.#world.bodyStore, batch.radius);
    try {
      for (const { index } of passed) caster.hide(index, true);
      for (const { obstacle } of near) caster.hide(obstacle.index, obstacle.moves);
      const obstacles = new Map(near.map(({ obstacle }) => [obstacle.index, obstacle]));
      for (const i of nearStill) {
        const touch = caster.cast(pointAt(starts, i), pointAt(ends, i), 0);
        const obstacle = touch && obstacles.get(touch.body);
        if (obstacle) report(batch, i, obstacle, touch);
      }
      for (const { obstacle } of near) caster.hide(obstacle.index, true);
      for (const { obstacle, segments } of near) {
        caster.hide(obstacle.index, false);
        for (const i of segments) meetMoving(batch, i, obstacle, caster, region.span);
        caster.hide(obstacle.index, true);
      }
    } finally {
      caster.close();
    }
  }

  /** Nothing, if it stays clear of the region. */
  #boxOf(body: Body, reach: number, region: Box & { span: number }): Near | undefined {
    const { kernel } = this.#world.bodyStore;
    const at = kernel.item(StateLayout.proxies, body.index);
    const { floats } = kernel;
    const { bounds, last } = ProxyLayout;
    const steps = Math.max(region.span * this.#world.rate, 1);
    const isAwake = kernel.ints[at + ProxyLayout.slot] !== 0;
    const path = isAwake ? kernel.readVec3(at + last.path) : vec3.ZERO;
    const room = reach + (isAwake ? steps * floats[at + last.swing] : 0);
    const [low, high]: number[][] = [[], []];
    for (let k = 0; k < 3; k++) {
      low[k] = floats[at + bounds.low + k] - room - steps * Math.abs(path[k]);
      high[k] = floats[at + bounds.high + k] + room + steps * Math.abs(path[k]);
      if (low[k] > region.high[k] || high[k] < region.low[k]) return undefined;
    }
    const obstacle = new Obstacle(kernel, body.index, this.#world.rate);
    const normal = body.shape.type === "plane" && quat.rotate(body.rotation, vec3.Y);
    const plane = normal ? { normal, level: vec3.dot(normal, body.position) + reach } : undefined;
    return { low: low as Vec3, high: high as Vec3, obstacle, plane, segments: [] };
  }
}

/** Seen from the body, which is then still, the particle goes from where it was beside it. */
function meetMoving(
  batch: SegmentBatch,
  i: number,
  obstacle: Obstacle,
  caster: Caster,
  step: number,
): void {
  const [start, end, span] = [pointAt(batch.starts, i), pointAt(batch.ends, i), batch.spans[i]];
  const pieces = obstacle.piecesIn(span);
  // One that was born on the body, or squeezed against another, may be just inside it.
  const rescue = step * (vec3.length(obstacle.velocity) + obstacle.swing);
  let from = obstacle.carry(start, span);
  for (let piece = 1; piece <= pieces; piece++) {
    const to = obstacle.carry(vec3.lerp(start, end, piece / pieces), span * (1 - piece / pieces));
    const touch = caster.cast(from, to, rescue);
    if (touch?.body === obstacle.index) {
      return report(batch, i, obstacle, { ...touch, share: (piece - 1 + touch.share) / pieces });
    }
    from = to;
  }
}

function report(batch: SegmentBatch, i: number, obstacle: Obstacle, touch: Touch): void {
  if (!(touch.share < batch.shares[i])) return;
  const time = (1 - touch.share) * batch.spans[i];
  const [point, normal, velocity] = obstacle.contactAt(touch.point, touch.normal, time);
  batch.shares[i] = touch.share;
  for (let k = 0; k < 3; k++) {
    batch.points[3 * i + k] = point[k];
    batch.normals[3 * i + k] = normal[k];
    batch.velocities[3 * i + k] = velocity[k];
    batch.drifts[3 * i + k] = touch.point[k] - point[k];
  }
}

/**
 * Makes particles hit a world's bodies, which feel nothing of it. Step the system after each step
 * of the world, at the same rate.
 *
 * @example
 * const sparks = new ParticleSystem({ preset: "sparks", collider: worldCollider(world) });
 * world.on("afterStep", () => sparks.step());
 */
export function worldCollider(world: World, options: WorldColliderOptions = {}): ParticleCollider {
  checkWorld(world);
  return new WorldCollider(world, parse(colliderOptions, options));
}
