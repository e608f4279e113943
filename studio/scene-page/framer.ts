import { Box3, Vector3 } from "three";
import { type Frame, POSE_SIZE } from "../../src/simulation/simulation.ts";
import type { SceneView } from "../../src/three/scene-view.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { crowdBox, diagonalOf, floorOf, openingBox, softBox, swarmBox } from "./action.ts";

/** The camera does not chase what flies further than this many times the opening's size. */
const FURTHEST = 8;
/** Metres. Particles may start from nothing, so the opening says little of how far they will go. */
const SWARMS = { leastView: 1, furthest: 60, easing: 0.1 };
/** Seconds between looks at where things are. */
const INTERVAL = 0.1;
const HALF_LIFE = 0.15;
/** How much is seen round a tracked object, as a share of the size of the scene. */
const CLOSE_UP = 0.08;

/** Frames a scene, and eases back to hold motion that spreads, until the user takes the camera. */
export class Framer {
  readonly #viewport: Viewport;
  readonly #view: SceneView;
  readonly #shown = new Box3();
  readonly #wanted = new Box3();
  readonly #limit = new Box3();
  #hasSwarms = false;
  #lookedAt = 0;
  #easedAt = 0;
  #tracked: { name: string; position: Vector3 } | undefined;

  constructor(viewport: Viewport, view: SceneView) {
    this.#viewport = viewport;
    this.#view = view;
  }

  /** Lays the ground under the scene as it starts. */
  layGround(frame: Frame): void {
    this.#viewport.ground.position.y = floorOf(this.#view, frame);
    this.#hasSwarms = Boolean(frame.swarms?.length);
  }

  /** Frames what is there now. A new scene is seen from higher up the flatter it is. */
  fit({ isNew = false } = {}): void {
    this.#tracked = undefined;
    const floor = this.#viewport.ground.position.y;
    const box = openingBox(this.#view, floor);
    if (this.#hasSwarms && diagonalOf(box) < SWARMS.leastView) {
      const foot = box.getCenter(new Vector3()).setY(floor);
      box.expandByPoint(foot).expandByPoint(foot.setY(floor + SWARMS.leastView));
    }
    const furthest = Math.max(FURTHEST * diagonalOf(box), this.#hasSwarms ? SWARMS.furthest : 0);
    this.#shown.copy(this.#wanted.copy(box));
    this.#limit.copy(box).expandByScalar(furthest);
    this.#limit.min.y = box.min.y;
    const { y, z } = box.getSize(new Vector3());
    const rise = Math.min(0.25 + (0.12 * z) / (y || 1), 0.8);
    this.#viewport.fit(box, isNew ? { direction: [0.35, rise, 1] } : {});
  }

  /** Closes in on an object, and then keeps it where it is on the screen. */
  track({ objects, poses, meshes, swarms }: Frame, name: string): void {
    const index = objects.findIndex((object) => object.name === name);
    const mesh = meshes?.find(({ description }) => description.name === name);
    if (mesh?.description.softType || mesh?.description.skinning)
      this.#followCloud(name, softBox(mesh), 0);
    else if (mesh && this.#tracked?.name !== name) this.#closeInOnMesh(name);
    const swarm = swarms?.find(({ description }) => description.name === name);
    if (swarm?.count) this.#followCloud(name, swarmBox(swarm), SWARMS.leastView / 2);
    if (index < 0) return;
    const viewport = this.#viewport;
    const position = new Vector3().fromArray(poses, index * POSE_SIZE);
    if (this.#tracked?.name === name) viewport.pan(position.clone().sub(this.#tracked.position));
    else {
      const reach = CLOSE_UP * diagonalOf(this.#wanted);
      const box = new Box3().expandByPoint(position).expandByScalar(reach);
      viewport.fit(box);
      viewport.holdStill();
      viewport.widen(box.expandByScalar(2 * reach));
    }
    this.#tracked = { name, position };
  }

  /** The middle of a swarm or a soft body jitters, so the camera goes only part of the way each time. */
  #followCloud(name: string, box: Box3, margin: number): void {
    const middle = box.getCenter(new Vector3());
    if (this.#tracked?.name === name) {
      const way = middle.sub(this.#tracked.position).multiplyScalar(SWARMS.easing);
      this.#tracked.position.add(way);
      return this.#viewport.pan(way);
    }
    this.#viewport.fit(box.expandByScalar(margin));
    this.#tracked = { name, position: middle };
  }

  /** A surface has no pose to follow, so it is framed once. */
  #closeInOnMesh(name: string): void {
    this.#viewport.fit(new Box3().setFromObject(this.#view.getObjectByName(name)!));
    this.#tracked = { name, position: new Vector3() };
  }

  /** Takes in a frame that has been shown. While playing, the camera eases; otherwise it jumps. */
  keepUp(frame: Frame, time: number, isPlaying: boolean): void {
    const elapsed = Math.abs(time - this.#easedAt);
    this.#easedAt = time;
    if (!isPlaying || Math.abs(time - this.#lookedAt) >= INTERVAL) {
      this.#lookedAt = time;
      this.#wanted.union(crowdBox(this.#view, frame).intersect(this.#limit));
    }
    const [shown, wanted] = [this.#shown, this.#wanted];
    const gap = shown.min.distanceTo(wanted.min) + shown.max.distanceTo(wanted.max);
    // A camera that creeps would spoil the judging of motion.
    if (!(gap > 0.01 * diagonalOf(shown))) return;
    const share = isPlaying ? 1 - 0.5 ** (elapsed / HALF_LIFE) : 1;
    shown.min.lerp(wanted.min, share);
    shown.max.lerp(wanted.max, share);
    this.#viewport.widen(shown);
  }
}
