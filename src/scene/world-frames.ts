import { quat, type Quat } from "../math/index.ts";
import { unturned } from "../simulation/poses.ts";
import { POSE_SIZE, type Frame, type SimulatedObject } from "../simulation/simulation.ts";
import type { Body } from "../world/bodies/body.ts";
import type { World } from "../world/world.ts";
import { SoftFrames } from "./soft/frames.ts";
import { Dents, type Placed, squashes } from "./squash-look/dents.ts";

/** Numbers per body in a world's transforms: position and rotation. */
const TRANSFORM_SIZE = 7;

const NO_NAMES: ReadonlySet<string> = new Set();

/** A world's bodies and soft bodies as the frames of a simulation. Sensors are not shown. */
export class WorldFrames {
  readonly dents: Dents;
  readonly #world: World;
  readonly #soft: SoftFrames;
  readonly #objects = new WeakMap<Body, SimulatedObject>();
  readonly #covered: ReadonlySet<string>;
  readonly #expectsSquash: boolean;
  #bodies: readonly Body[] | undefined;
  /** Where each object is in the world's transforms. */
  #sources = new Int32Array();
  /** Those shown with a `squash` look. */
  #squashy: readonly Placed[] = [];
  #frame: Frame = { objects: [], poses: new Float64Array() };

  /**
   * @param squashes Whether a body with a `squash` look is to come, if none is there yet.
   * @param covered The names of bodies that something else is shown for.
   */
  constructor(world: World, { squashes = false, covered = NO_NAMES } = {}) {
    this.#covered = covered;
    this.dents = new Dents(world);
    this.#world = world;
    this.#soft = new SoftFrames(world);
    this.#expectsSquash = squashes;
  }

  at(blend: number): Frame {
    const meshes = this.#soft.at(blend);
    if (this.#rigidAt(blend).meshes !== meshes) this.#frame = { ...this.#frame, meshes };
    const frame = this.#frame;
    this.dents.draw(this.dents.latest, this.#squashy, frame, blend);
    return frame;
  }

  /** The latest step's frames, in a form that later changes to the world leave alone. */
  freeze(): (blend: number) => Frame {
    const from = this.#rigidAt(0).poses.slice();
    const { objects, poses, inner } = this.#rigidAt(1);
    const to = poses.slice();
    const [dents, squashy] = [this.dents.latest, this.#squashy];
    const meshesAt = this.#soft.freeze();
    return (blend) => {
      const [poses, meshes] = [blendPoses(from, to, blend), meshesAt(blend)];
      const frame = { objects, poses, inner: inner?.slice(), meshes };
      this.dents.draw(dents, squashy, frame, blend);
      return frame;
    };
  }

  #rigidAt(blend: number): Frame {
    // The list is also a new one when a body has changed shape.
    if (this.#world.bodies !== this.#bodies) this.#gather();
    const sources = this.#sources;
    const { poses } = this.#frame;
    const transforms = this.#world.transformsAt(blend);
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      for (let k = 0; k < TRANSFORM_SIZE; k++) poses[i * POSE_SIZE + k] = transforms[source + k];
    }
    return this.#frame;
  }

  #gather(): void {
    this.#bodies = this.#world.bodies;
    const shown = this.#bodies.filter(({ sensor, name }) => !sensor && !this.#covered.has(name));
    this.#sources = new Int32Array(shown.map((body) => body.index * TRANSFORM_SIZE));
    const squashy: Placed[] = [];
    const objects = shown.map((body, index) => {
      if (body.look.squash) squashy.push({ index, body });
      return this.#objectOf(body);
    });
    this.#squashy = squashy;
    this.#frame = {
      objects,
      poses: new Float64Array(objects.length * POSE_SIZE).fill(1),
      inner: this.#expectsSquash || squashy.length > 0 ? unturned(objects.length) : undefined,
    };
  }

  #objectOf(body: Body): SimulatedObject {
    const { name, shape, look, type } = body;
    const known = this.#objects.get(body);
    if (known?.shape === shape && known.look === look) return known;
    const object = { name, shape, look, moves: type !== "static" || squashes(body) };
    this.#objects.set(body, object);
    return object;
  }
}

function blendPoses(from: Float64Array, to: Float64Array, blend: number): Float64Array {
  const poses = from.map((value, i) => value + (to[i] - value) * blend);
  for (let at = 3; at < poses.length; at += POSE_SIZE) {
    const [a, b] = [from, to].map((end) => [...end.subarray(at, at + 4)] as Quat);
    poses.set(quat.slerp(a, b, blend), at);
  }
  return poses;
}
