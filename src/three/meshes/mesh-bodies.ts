import {
  type InstancedMesh,
  type Intersection,
  Matrix4,
  type Mesh,
  type Object3D,
  type Raycaster,
  Sphere,
} from "three";
import { InputError } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { SoftBody } from "../../world/soft/soft-body.ts";
import { checkWorld } from "../../world/check-world.ts";
import { World } from "../../world/world.ts";
import { Steerer } from "./steerer.ts";
import { type Link, RigidPose, setLocalMatrix } from "./link.ts";
import { makeLinks, type MeshBodyOptions } from "./make-links.ts";
import { isInstanced, labelOf } from "./shape-of.ts";
import { isSoft, SoftLink, type SoftMeshOptions } from "./soft-link.ts";

interface Entry {
  readonly object: Object3D;
  readonly links: readonly Link[];
  readonly matrixAutoUpdate: boolean;
}

const [pose, matrix, fromWorld] = [new RigidPose(), new Matrix4(), new Matrix4()];

const depthOf = ({ parent }: Object3D): number => (parent ? 1 + depthOf(parent) : 0);

/**
 * Makes bodies of the objects of a three.js scene, and keeps the two in step.
 *
 * @example
 * const bodies = new MeshBodies(world);
 * bodies.add(floorMesh, { type: "static" });
 * bodies.add(crateMesh, { mass: 20 });
 * bodies.add(curtainMesh, { type: "cloth", pins: [{ select: "top" }] });
 * bodies.update(1 / 60); // on each frame
 */
export class MeshBodies {
  readonly world: World;
  readonly #entries = new Map<Object3D, Entry>();
  readonly #softLinks = new Map<Object3D, SoftLink>();
  readonly #stop: () => void;
  /** The dynamic entries, parents first. */
  #driven: Entry[] | undefined;
  readonly #steerers = new Map<Link, Steerer>();
  /** In steps, the time that `update` is passing. */
  readonly #frame = { start: 0, length: 0 };

  constructor(world: World = new World()) {
    checkWorld(world);
    this.world = world;
    this.#stop = world.on("beforeStep", () => this.#steer());
  }

  /** Makes a mesh cloth, a balloon or jelly. It keeps its material, and all but its vertices' places. */
  add(mesh: Mesh, options: SoftMeshOptions): SoftBody;
  /** Gives a mesh or a group a body, or an `InstancedMesh` one for each instance. */
  add(object: InstancedMesh, options?: MeshBodyOptions): Body[];
  add(object: Object3D, options?: MeshBodyOptions): Body;
  add(object: Object3D, options: MeshBodyOptions | SoftMeshOptions = {}): Body | Body[] | SoftBody {
    if (!object?.isObject3D)
      throw new InputError(["object"], "must be an Object3D, such as a Mesh.");
    const earlier = this.#entries.get(object)?.links ?? [this.#softLinks.get(object)];
    if (earlier.some((link) => link && !link.body.removed)) {
      throw new InputError(["object"], `${labelOf(object)} already has a body.`);
    }
    this.remove(object);
    if (isSoft(options)) {
      const link = new SoftLink(this.world, object, options);
      this.#softLinks.set(object, link);
      return link.body;
    }
    const isTaken = (other: Object3D) => this.#entries.has(other) || this.#softLinks.has(other);
    const links = makeLinks(this.world, object, options, isTaken);
    this.#entries.set(object, { object, links, matrixAutoUpdate: object.matrixAutoUpdate });
    this.#driven = undefined;
    if (options.type === "kinematic") {
      for (const link of links) this.#steerers.set(link, new Steerer(link));
    }
    if (!isInstanced(object)) return links[0].body;
    // Instances go anywhere, and finding their bounds on every frame costs more than it saves.
    if (options.type !== "static") object.boundingSphere = new Sphere(undefined, Infinity);
    return links.map(({ body }) => body);
  }

  /** The body that an object is, or is a part of. */
  bodyOf(object: Object3D, instance = 0): Body | undefined {
    const entry = this.#entries.get(object);
    if (!entry) return object.parent ? this.bodyOf(object.parent) : undefined;
    return entry.links[isInstanced(object) ? instance : 0]?.body;
  }

  /** The soft body that a mesh is. */
  softBodyOf(mesh: Object3D): SoftBody | undefined {
    return this.#softLinks.get(mesh)?.body;
  }

  /** The name of the body or the soft body that a ray met. */
  nameOf({ object, instanceId }: Intersection): string | undefined {
    return (this.softBodyOf(object) ?? this.bodyOf(object, instanceId))?.name;
  }

  /** Adds where a ray meets the objects to `found`. */
  raycast(raycaster: Raycaster, found: Intersection[]): void {
    raycaster.intersectObjects(this.#objects, true, found);
  }

  /** Advances the world by `seconds`, if they are given, and moves the objects to their bodies. */
  update(seconds?: number): void {
    if (seconds !== undefined) this.#advance(seconds);
    const driven = (this.#driven ??= this.#findDriven());
    const { transforms } = this.world;
    let space: Object3D | null | undefined;
    for (let i = 0; i < driven.length; i++) {
      const { object, links, matrixAutoUpdate } = driven[i];
      const instanced = isInstanced(object) ? object : undefined;
      if (space !== (instanced ?? object.parent)) {
        space = instanced ?? object.parent;
        space?.updateWorldMatrix(true, false);
        if (space) fromWorld.copy(space.matrixWorld).invert();
        else fromWorld.identity();
      }
      for (let k = 0; k < links.length; k++) {
        const { body, stretch } = links[k];
        if (body.removed) continue;
        pose.position.fromArray(transforms, 7 * body.index);
        pose.rotation.fromArray(transforms, 7 * body.index + 3).normalize();
        pose.toMatrix(matrix).multiply(stretch).premultiply(fromWorld);
        if (instanced) instanced.setMatrixAt(k, matrix);
        else setLocalMatrix(object, matrix);
      }
      if (instanced) {
        instanced.instanceMatrix.needsUpdate = true;
        instanced.boundingBox = null;
      } else object.matrixAutoUpdate &&= matrixAutoUpdate;
    }
    // Last, since a soft mesh may be the child of something that has just moved.
    if (this.#softLinks.size > 0) for (const link of this.#softLinks.values()) link.draw();
  }

  /** Takes an object's bodies out of the world. It stays where it is, and a soft mesh gets its geometry back. */
  remove(object: Object3D): void {
    const soft = this.#softLinks.get(object);
    if (soft && !soft.body.removed) this.world.remove(soft.body);
    soft?.end();
    this.#softLinks.delete(object);
    const entry = this.#entries.get(object);
    if (!entry) return;
    for (const link of entry.links) {
      this.#steerers.delete(link);
      if (!link.body.removed) this.world.remove(link.body);
    }
    object.matrixAutoUpdate = entry.matrixAutoUpdate;
    if (isInstanced(object)) object.boundingSphere = null;
    this.#entries.delete(object);
    this.#driven = undefined;
  }

  /** Removes all its bodies. Geometries and materials are yours, and are left alone. */
  dispose(): void {
    for (const object of this.#objects) this.remove(object);
    this.#stop();
  }

  get #objects(): Object3D[] {
    return [...this.#entries.keys(), ...this.#softLinks.keys()];
  }

  #findDriven(): Entry[] {
    return [...this.#entries.values()]
      .filter(({ links }) => links[0]?.body.type === "dynamic")
      .sort((a, b) => depthOf(a.object) - depthOf(b.object));
  }

  #advance(seconds: number): void {
    const { world } = this;
    const { rate } = world;
    if (this.#steerers.size > 0) for (const steerer of this.#steerers.values()) steerer.look();
    this.#frame.start = world.stepCount + (world.blend % 1);
    this.#frame.length =
      Math.min(seconds, Math.max(world.maxElapsed, 1 / rate)) * rate * world.timeScale;
    try {
      world.advance(seconds);
    } finally {
      this.#frame.length = 0;
    }
  }

  /** A frame's motion is spread over its steps, so that riders feel one speed at any frame rate. */
  #steer(): void {
    if (this.#steerers.size === 0) return;
    const { start, length } = this.#frame;
    const share = length > 0 ? Math.min(1, (this.world.stepCount + 1 - start) / length) : 1;
    for (const steerer of this.#steerers.values()) {
      if (length === 0) steerer.look();
      steerer.steer(share);
    }
  }
}
