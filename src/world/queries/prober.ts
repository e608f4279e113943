import { InputError, type Numbers, type Shape } from "../../schema/index.ts";
import type { Bodies } from "../bodies/bodies.ts";
import { Body } from "../bodies/body.ts";
import {
  HitLayout,
  ProxyFlag,
  ProxyLayout,
  ScratchLayout,
  StateLayout,
} from "../generated/layout.ts";
import { SCRATCH } from "../kernel.ts";
import type { PreparedShape } from "../shapes/store.ts";
import type { Hit, QueryFilter } from "./types.ts";

const QUERY = ScratchLayout.query;
/** A game casts the same few shapes on every frame. */
const KEPT_SHAPES = 8;

export interface Probe {
  kind: "raycast" | "castShape" | "overlap";
  position: Numbers;
  distance: number;
  direction?: Numbers;
  rotation?: Numbers;
  shape?: Shape;
  wantsAll?: boolean;
}

/** Puts one question to the kernel. */
export class Prober {
  readonly #bodies: Bodies;
  readonly #recent: PreparedShape[] = [];

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
  }

  /** The user's filter runs outside the kernel, so it may do anything, such as ask again. */
  nearest(probe: Probe, filter: QueryFilter): Hit | undefined {
    let excluded = filter.exclude;
    for (;;) {
      if (this.#ask(probe, filter, excluded) === 0) return undefined;
      const hit = this.#hitAt(0);
      if (!filter.filter || filter.filter(hit.body)) return hit;
      excluded = [...(excluded ?? []), hit.body];
    }
  }

  /** Nearest first. */
  all(probe: Probe, filter: QueryFilter): Hit[] {
    const length = this.#ask(probe, filter, filter.exclude);
    return Array.from({ length }, (_, i) => this.#hitAt(i))
      .filter(({ body }) => !filter.filter || filter.filter(body))
      .sort((a, b) => a.distance - b.distance || a.body.index - b.body.index);
  }

  #ask(
    probe: Probe,
    { layers, sensors }: QueryFilter,
    excluded: readonly Body[] | undefined,
  ): number {
    const { kernel } = this.#bodies;
    const wrong = excluded ? excluded.findIndex((body) => !(body instanceof Body)) : -1;
    if (wrong >= 0) throw new InputError(["exclude", wrong], "must be a body: world.body(name).");
    const shape = probe.shape ? this.#addressOf(probe.shape) : 0;
    const { ints, floats } = kernel;
    ints[SCRATCH + QUERY.shape] = shape;
    ints[SCRATCH + QUERY.layers] = layers ? this.#bodies.layers.maskOf(layers) : -1;
    ints[SCRATCH + QUERY.includesSensors] = sensors ? 1 : 0;
    ints[SCRATCH + QUERY.wantsAll] = probe.wantsAll ? 1 : 0;
    floats[SCRATCH + QUERY.distance] = probe.distance;
    kernel.write(SCRATCH + QUERY.pose.position, probe.position);
    if (probe.rotation) kernel.write(SCRATCH + QUERY.pose.rotation, probe.rotation);
    if (probe.direction) kernel.write(SCRATCH + QUERY.direction, probe.direction);

    if (excluded) this.#flag(excluded, ProxyFlag.Excluded);
    const { exports } = kernel;
    const count = probe.kind === "raycast" ? exports.raycast() : exports[probe.kind]();
    if (excluded) this.#flag(excluded, 0);
    return count;
  }

  #flag(bodies: readonly Body[], flag: number): void {
    const { kernel, roster } = this.#bodies;
    for (const body of bodies) {
      if (!roster.holds(body)) continue;
      const at = kernel.item(StateLayout.proxies, body.index) + ProxyLayout.flags;
      kernel.ints[at] = (kernel.ints[at] & ~ProxyFlag.Excluded) | flag;
    }
  }

  #addressOf(shape: Shape): number {
    const { shapes } = this.#bodies;
    const prepared = shapes.prepare(shape);
    const address = shapes.acquire(prepared);
    const known = this.#recent.indexOf(prepared);
    this.#recent.push(prepared);
    if (known >= 0 || this.#recent.length > KEPT_SHAPES)
      shapes.release(this.#recent.splice(Math.max(known, 0), 1)[0]);
    return address;
  }

  #hitAt(index: number): Hit {
    const { kernel, roster } = this.#bodies;
    const at = kernel.item(ScratchLayout.hits, index, SCRATCH);
    return {
      body: roster.at(kernel.ints[at + HitLayout.body]),
      distance: kernel.floats[at + HitLayout.distance],
      point: kernel.readVec3(at + HitLayout.point),
      normal: kernel.readVec3(at + HitLayout.normal),
    };
  }
}
