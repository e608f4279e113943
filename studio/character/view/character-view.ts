import { computed, effect, untracked } from "@preact/signals";
import { Box3, Vector3 } from "three";
import type { Viewport } from "../../viewport/viewport.ts";
import type { Character } from "../character.ts";
import { frameAt, type Playback } from "../playback.ts";
import type { Motion } from "../work/motion.ts";
import { Actor } from "./actor.ts";
import { sample } from "./sample.ts";
import { geometryOf } from "./skinned-figure.ts";

const UP = new Vector3(0, 1, 0);
/** From dead ahead, in radians. A view from dead abeam would hide one leg behind the other. */
const VIEW_ANGLE = -1.05;
const VIEW_SLOPE = 0.2;
/** The camera follows the mean place over this long to each side, so it does not shake. */
const STEADY_SECONDS = 0.4;
/** How far the body may rise, as a share of its height, before the camera goes up with it. */
const HEADROOM = 0.5;

/** Shows what a `Playback` says in a viewport, whose camera follows the body. */
export class CharacterView {
  readonly #viewport: Viewport;
  readonly #playback: Playback;
  readonly #main: Actor;
  readonly #other: Actor;
  readonly #cleanups: (() => void)[];
  /** The point that the camera was last centred over. */
  readonly #followed = new Vector3();
  /** The centre of mass can be this high with the body in view. */
  #ceiling = 0;

  constructor(viewport: Viewport, { file, results }: Character, playback: Playback) {
    [this.#viewport, this.#playback] = [viewport, playback];
    const skin = file.skin && geometryOf(file.skin);
    const actors = ([this.#main, this.#other] = [new Actor(skin), new Actor(skin)]);
    viewport.scene.add(...actors);
    const { shown, compared, comparison, time } = playback;
    const isApart = computed(() => compared.value !== undefined && comparison.value === "side");
    const framing = computed(() => {
      const { animation, before } = results.value!;
      return [animation, before.report.metersPerUnit, before.report.up, isApart.value].join();
    });
    let framed = "";
    this.#cleanups = [
      effect(() => {
        this.#main.cast(shown.value, "solid");
        this.#other.visible = compared.value !== undefined;
        if (compared.value) this.#other.cast(compared.value, isApart.value ? "grey" : "ghost");
        viewport.ground.position.y = shown.value.report.floor;
        const isNew = framed !== framing.value;
        framed = framing.value;
        untracked(() => (isNew ? this.fit() : this.#show(time.value)));
      }),
      time.subscribe((seconds) => this.#show(seconds)),
      ...actors.map((actor) => () => actor.removeFromParent().dispose()),
      () => skin?.dispose(),
    ];
  }

  /** Frames the body from three quarters, with room above it for its jumps. */
  fit(): void {
    const { shown, compared, comparison, time } = this.#playback;
    const motion = shown.value;
    const { centerOfMass, arcs, firstFrame, heading, report } = motion;
    this.#main.position.setScalar(0);
    this.#main.pose(firstFrame);
    const body = this.#main.bounds();
    const size = body.getSize(new Vector3());
    const start = sample(centerOfMass, firstFrame);
    const stature = Math.max(size.y, motion.height);
    const above = stature - (start.y - body.min.y);
    let peak = -Infinity;
    for (let y = 1; y < arcs.length; y += 3)
      peak = Math.max(peak, centerOfMass[y], arcs[y] || peak);
    const top = Math.min(peak + above, report.floor + (1 + HEADROOM) * stature);
    this.#ceiling = top - above;

    const back = new Vector3(heading[0], 0, heading[1]).applyAxisAngle(UP, VIEW_ANGLE);
    const reach = Math.max(Math.hypot(size.x, size.z) / 2, 0.4 * stature);
    const gap = compared.value && comparison.value === "side" ? 1.2 * reach : 0;
    this.#main.position.crossVectors(UP, back).multiplyScalar(gap);
    this.#other.position.copy(this.#main.position).negate();
    const half = 0.6 * (reach + gap);
    const box = new Box3(new Vector3(-half, report.floor, -half), new Vector3(half, top, half));
    this.#followed.setScalar(0);
    this.#viewport.fit(box, { direction: [back.x, VIEW_SLOPE, back.z] });
    this.#show(time.value);
  }

  dispose(): void {
    for (const cleanup of this.#cleanups) cleanup();
  }

  #show(time: number): void {
    const [shown, compared] = [this.#playback.shown.peek(), this.#playback.compared.peek()];
    this.#main.pose(frameAt(shown, time));
    if (compared) this.#other.pose(frameAt(compared, time));
    const focus = this.#focusOf(shown, time);
    this.#viewport.pan(focus.clone().sub(this.#followed));
    this.#followed.copy(focus);
  }

  #focusOf(motion: Motion, time: number): Vector3 {
    const [mean, count] = [new Vector3(), 21];
    const start = motion.firstFrame / motion.report.fps;
    for (let i = 0; i < count; i++) {
      const at = time + STEADY_SECONDS * ((2 * i) / (count - 1) - 1);
      const frame = frameAt(motion, Math.max(at, start));
      mean.addScaledVector(sample(motion.centerOfMass, frame), 1 / count);
    }
    return mean.setY(Math.max(mean.y - this.#ceiling, 0));
  }
}
