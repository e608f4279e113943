import { quat, vec3 } from "../../math/index.ts";
import { readPose, writePose } from "../../simulation/poses.ts";
import type { Frame } from "../../simulation/simulation.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { HitEvent } from "../../world/events.ts";
import type { World } from "../../world/world.ts";
import { afterBlows, type Blow } from "./blow.ts";
import { type Dent, dentAfter, dentedPose, isAtRest, undented } from "./dent.ts";
import { turnToAxes } from "./turn-to-axes.ts";

/** The dents before and after one step, of the bodies that have ever been hit. It never changes. */
export interface DentsMark {
  readonly stepCount: number;
  readonly previous: ReadonlyMap<Body, Dent>;
  readonly next: ReadonlyMap<Body, Dent>;
}

/** A body, and its place in a frame. */
export interface Placed {
  readonly index: number;
  readonly body: Body;
}

const UNTOUCHED: DentsMark = { stepCount: -1, previous: new Map(), next: new Map() };

/** Ground has no far side to be squashed toward. */
export function squashes({ look, shape }: Body): boolean {
  return look.squash !== undefined && shape.type !== "plane" && shape.type !== "heightfield";
}

/** Follows the hits of a world's bodies that have a `squash` look. It only reads the world. */
export class Dents {
  readonly #world: World;
  readonly #blows = new Map<Body, Blow[]>();
  readonly #stops: (() => void)[] = [];
  #bodies: readonly Body[] | undefined;
  #mark = UNTOUCHED;

  constructor(world: World) {
    this.#world = world;
    // Listening for hits makes the kernel record them, so it waits for a body that needs them.
    const stopWaiting = world.on("beforeStep", () => {
      if (world.bodies === this.#bodies) return;
      this.#bodies = world.bodies;
      if (!this.#bodies.some(squashes)) return;
      stopWaiting();
      this.#stops.push(world.on("hit", (hit) => this.#note(hit)));
    });
    this.#stops.push(
      stopWaiting,
      world.on("afterStep", () => this.#step()),
    );
  }

  /** Stops listening to the world. */
  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }

  /** Those of the latest step. A world that was rewound or restored on its own starts undented. */
  get latest(): DentsMark {
    return this.#markAt(this.#world.stepCount);
  }

  /** Deforms these bodies in a rigid frame of the step that `mark` is of. */
  draw(mark: DentsMark, bodies: readonly Placed[], frame: Frame, blend: number): void {
    for (let i = 0; i < bodies.length; i++) {
      const { index, body } = bodies[i];
      const before = mark.previous.get(body);
      const after = mark.next.get(body) ?? before;
      if (isAtRest(before) && isAtRest(after)) {
        turnToAxes(frame, index, after?.axes ?? quat.IDENTITY);
        continue;
      }
      const { shape, look } = frame.objects[index];
      const from = before ?? undented(look.squash!);
      const step = { from, to: after!, blend, dt: 1 / this.#world.rate };
      const pose = dentedPose(readPose(frame.poses, index), shape, step);
      writePose(frame.poses, index, pose);
      frame.inner!.set(pose.inner, 4 * index);
    }
  }

  checkpoint(): DentsMark {
    return this.#mark;
  }

  rewind(mark: DentsMark): void {
    this.#mark = mark;
    this.#blows.clear();
  }

  #markAt(stepCount: number): DentsMark {
    return this.#mark.stepCount === stepCount ? this.#mark : UNTOUCHED;
  }

  #note({ bodies, normal, speed }: HitEvent): void {
    bodies.forEach((body, side) => {
      if (!squashes(body)) return;
      // The kernel's normal is a unit long only to single precision, and the volume would drift.
      const direction = vec3.normalize(vec3.scale(normal, 1 - 2 * side));
      const blow = { other: bodies[1 - side], direction, speed };
      this.#blows.set(body, [...(this.#blows.get(body) ?? []), blow]);
    });
  }

  #step(): void {
    if (this.#mark === UNTOUCHED && this.#blows.size === 0) return;
    const world = this.#world;
    const previous = this.#markAt(world.stepCount - 1).next;
    const next = new Map<Body, Dent>();
    for (const [body, dent] of previous) {
      if (!body.removed && squashes(body)) next.set(body, dentAfter(dent, body, 1 / world.rate));
    }
    for (const [body, all] of this.#blows) {
      const blows = all.filter(({ other }) => !other.removed);
      if (body.removed || blows.length === 0) continue;
      next.set(body, afterBlows(next.get(body) ?? undented(body.look.squash!), body, blows, world));
    }
    this.#blows.clear();
    this.#mark = { stepCount: world.stepCount, previous, next };
  }
}
