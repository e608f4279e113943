import { Matrix4, type Object3D } from "three";
import {
  type BodyDefinition,
  didYouMean,
  InputError,
  type ShapeDefinition,
} from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import { type Link, RigidPose, worldMatrixOf } from "./link.ts";
import { isInstanced, labelOf, piecesOf, shapeOf, type ShapeRequest } from "./shape-of.ts";

const WAYS = ["auto", "hull", "mesh"] as const;

/** The keys of a body, but for its pose, which is the object's. */
export interface MeshBodyOptions extends Omit<BodyDefinition, "shape" | "position" | "rotation"> {
  /** How to take it from the geometry, or a shape in metres about the object's origin. Default "auto". */
  shape?: ShapeRequest["as"] | ShapeDefinition;
}

function checkOptions(options: MeshBodyOptions): void {
  const placed = ["position", "rotation"].find((key) => key in options);
  if (placed) throw new InputError([placed], "a body starts where its object is. Set it there.");
  const { shape } = options;
  if (typeof shape !== "string" || WAYS.includes(shape)) return;
  const reason = `must be "auto", "hull", "mesh" or a shape.${didYouMean(shape, WAYS)}`;
  throw new InputError(["shape"], reason);
}

/** Adds a body for an object, or one for each of its instances: all of them or, on an error, none. */
export function makeLinks(
  world: World,
  object: Object3D,
  options: MeshBodyOptions,
  isTaken: (object: Object3D) => boolean,
): Link[] {
  checkOptions(options);
  const { shape: wanted = "auto", type = "dynamic" } = options;
  // Instances of one size share a shape.
  const shapes = new Map<string, ReturnType<typeof shapeOf>>();
  function shapeFor(fromWorld: Matrix4, stretch: Matrix4): ReturnType<typeof shapeOf> {
    if (typeof wanted !== "string") return { shape: wanted };
    const key = stretch.elements.map((value) => Math.round(value * 1e5)).join();
    if (!shapes.has(key)) {
      const pieces = isInstanced(object)
        ? [{ mesh: object, matrix: stretch }]
        : piecesOf(object, fromWorld, isTaken);
      shapes.set(key, shapeOf(object, pieces, { type, as: wanted }));
    }
    return shapes.get(key)!;
  }

  function linkOf(instance: number | undefined): Link {
    const matrix = worldMatrixOf(object, instance, new Matrix4());
    if (!(Math.abs(matrix.determinant()) > 0)) {
      const what = `${instance === undefined ? "" : `instance ${instance} of `}${labelOf(object)}`;
      throw new InputError([], `${what} has a scale of zero, or a pose that is not a number.`);
    }
    const pose = new RigidPose().setFrom(matrix);
    const fromWorld = pose.toMatrix(new Matrix4()).invert();
    const stretch = matrix.premultiply(fromWorld);
    const { shape, offset } = shapeFor(fromWorld, stretch);
    if (offset) {
      pose.position.add(offset.position.clone().applyQuaternion(pose.rotation));
      pose.rotation.multiply(offset.rotation);
    }
    const { name } = options;
    const body = world.addBody({
      ...options,
      name: name === undefined || instance === undefined ? name : `${name}${instance}`,
      shape,
      position: pose.position.toArray(),
      rotation: pose.rotation.toArray(),
    });
    return { body, object, instance, stretch };
  }

  object.parent?.updateWorldMatrix(true, false);
  // Unlike `updateWorldMatrix`, this also renews a skinned mesh's bind matrix.
  object.updateMatrixWorld(true);
  const links: Link[] = [];
  try {
    if (!isInstanced(object)) links.push(linkOf(undefined));
    else while (links.length < object.count) links.push(linkOf(links.length));
  } catch (error) {
    for (const { body } of links) world.remove(body);
    throw error;
  }
  return links;
}
