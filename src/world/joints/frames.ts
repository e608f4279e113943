// Where a joint's two frames lie on its bodies, in the kernel's axes.
import {
  asin,
  quat,
  type Quat,
  type ReadonlyQuat,
  type ReadonlyVec3,
  vec3,
  type Vec3,
} from "../../math/index.ts";
import type { JointSettings } from "../../schema/index.ts";
import type { Body } from "../bodies/body.ts";

export interface Frame {
  position: Vec3;
  rotation: Quat;
}

export interface Placement {
  frames: [Frame, Frame];
  /** The first frame's rotation in the world, when the joint was made. */
  startRotation: Quat;
  /** How far a wheel's axle leans from square to its steering axis. */
  camber: number;
  startLength: number;
}

/** Whatever spins does so about the kernel's Z, which keeps the other rows from spinning with it. */
const Z_ALONG_X: ReadonlyQuat = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
/** A wheel steers about the kernel's X, which is the user's Y. */
const Z_ALONG_X_AND_X_ALONG_Y: ReadonlyQuat = [0.5, 0.5, 0.5, 0.5];

/** The shortest turn from X to a unit vector. */
function fromX([x, y, z]: ReadonlyVec3): Quat {
  return x < -0.999999999 ? [0, 1, 0, 0] : quat.normalize([0, -z, y, 1 + x]);
}

/** X along the axle as it would be with no camber, and Y along `up`. */
function wheelRotation(axle: Vec3, up: Vec3): Quat {
  const square = vec3.normalize(vec3.addScaled(axle, up, -vec3.dot(axle, up)));
  const first = fromX(square);
  const [, y, z] = quat.rotate(quat.conjugate(first), up);
  return quat.multiply(first, y < -0.999999999 ? [1, 0, 0, 0] : quat.normalize([z, 0, 0, 1 + y]));
}

function worldRotation(settings: JointSettings): ReadonlyQuat {
  if (settings.type === "wheel") return wheelRotation(settings.axis, settings.up);
  if (settings.type === "sixAxis") return settings.rotation ?? quat.IDENTITY;
  return "axis" in settings ? fromX(settings.axis) : quat.IDENTITY;
}

function toLocal(body: Body, position: Vec3, rotation: ReadonlyQuat): Frame {
  const inverse = quat.conjugate(quat.normalize(body.rotation));
  return {
    position: quat.rotate(inverse, vec3.subtract(position, body.position)),
    rotation: quat.multiply(inverse, rotation),
  };
}

export function toWorld(body: Body, { position, rotation }: Frame): Frame {
  return {
    position: vec3.add(body.position, quat.rotate(body.rotation, position)),
    rotation: quat.multiply(body.rotation, rotation),
  };
}

export function placeJoint(settings: JointSettings, bodies: readonly [Body, Body]): Placement {
  const { type } = settings;
  const anchor = settings.anchor ?? bodies[1].centerOfMass;
  const anchors =
    type === "distance"
      ? (settings.anchors ?? bodies.map((body) => body.centerOfMass))
      : [anchor, anchor];
  const given =
    settings.frames ?? bodies.map((body, i) => toLocal(body, anchors[i], worldRotation(settings)));
  const change =
    type === "hinge" ? Z_ALONG_X : type === "wheel" ? Z_ALONG_X_AND_X_ALONG_Y : quat.IDENTITY;
  const [first, second] = given.map(({ position, rotation }) => ({
    position,
    rotation: quat.multiply(rotation, change),
  }));

  const camber = type === "wheel" ? asin(vec3.dot(settings.axis, settings.up)) : 0;
  second.rotation = quat.multiply(second.rotation, quat.fromAxisAngle(vec3.Y, camber));
  const start = toWorld(bodies[0], first);
  const startLength = vec3.distance(start.position, toWorld(bodies[1], second).position);
  return { frames: [first, second], startRotation: start.rotation, camber, startLength };
}
