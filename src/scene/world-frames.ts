import { quat, type Quat } from "../math/index.ts";
import { POSE_SIZE, type Frame, type SimulatedObject } from "../simulation/simulation.ts";
import type { Body } from "../world/bodies/body.ts";
import type { World } from "../world/world.ts";

/** Numbers per body in a world's transforms: position and rotation. */
const TRANSFORM_SIZE = 7;

/** A world's bodies as the frames of a simulation. Sensors are not shown. */
export class WorldFrames {
  readonly #world: World;
  readonly #objects = new WeakMap<Body, SimulatedObject>();
  #bodies: readonly Body[] | undefined;
  #shown: readonly Body[] = [];
  #frame: Frame = { objects: [], poses: new Float64Array() };

  constructor(world: World) {
    this.#world = world;
  }

  at(blend: number): Frame {
    if (!this.#isCurrent()) {
      this.#bodies = this.#world.bodies;
      this.#shown = this.#bodies.filter((body) => !body.sensor);
      const objects = this.#shown.map((body) => this.#objectOf(body));
      this.#frame = { objects, poses: new Float64Array(objects.length * POSE_SIZE).fill(1) };
    }
    const bodies = this.#shown;
    const { poses } = this.#frame;
    const transforms = this.#world.transformsAt(blend);
    for (let i = 0; i < bodies.length; i++) {
      const source = bodies[i].index * TRANSFORM_SIZE;
      for (let k = 0; k < TRANSFORM_SIZE; k++) poses[i * POSE_SIZE + k] = transforms[source + k];
    }
    return this.#frame;
  }

  /** The latest step's frames, in a form that later changes to the world leave alone. */
  freeze(): (blend: number) => Frame {
    const from = this.at(0).poses.slice();
    const { objects, poses } = this.at(1);
    const to = poses.slice();
    return (blend) => ({ objects, poses: blendPoses(from, to, blend) });
  }

  #isCurrent(): boolean {
    const { objects } = this.#frame;
    return (
      this.#world.bodies === this.#bodies &&
      this.#shown.every((body, i) => body.shape === objects[i].shape)
    );
  }

  #objectOf(body: Body): SimulatedObject {
    const { name, shape, look, type } = body;
    const known = this.#objects.get(body);
    const object = known?.shape === shape ? known : { name, shape, look, moves: type !== "static" };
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
