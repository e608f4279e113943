import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { DEGREE } from "../../math/trigonometry.ts";
import type { Leg, MassPart } from "../body/kinematics.ts";
import { axesOf, ballOf, bendAxis, hingeOf, towards, type Poses } from "./bearings.ts";
import type { DollJoint, DollPart } from "./doll.ts";

/** A creature's ranges are unknown, so each joint gets these about the pose that it is in. */
const [SWING, TWIST, LIMB_SWING] = [25 * DEGREE, 15 * DEGREE, 55 * DEGREE];
const KNEE_RANGE = [0, 140 * DEGREE];
/** In N·m for each kilogram of mass and metre of height, at a joint that bears the whole body. */
const TORQUE = 6;
/** Lighter bones ride on their parents. */
const LEAST_SHARE = 0.001;

export interface CreatureBuild extends Poses {
  readonly hierarchy: Pick<Skeleton, "holds">;
  readonly root: number;
  readonly legs: readonly Leg[];
  readonly height: number;
  readonly mass: number;
  readonly flesh: readonly (Omit<MassPart, "centers"> & { readonly center: Vec3 })[];
}

/** A capsule for each bone that has flesh, with that flesh's mass and inertia. */
export function creatureParts(build: CreatureBuild): DollPart[] {
  const { pose, hierarchy, root, legs, height } = build;
  const under = build.flesh.filter(
    ({ node, share }) => hierarchy.holds(root, node) && share > LEAST_SHARE,
  );
  // The first part drives the root, whether or not the root has flesh of its own.
  const flesh = (under.length > 0 ? under : [...build.flesh].slice(0, 1))
    .sort((a, b) => a.node - b.node)
    .map((part, i) =>
      i === 0
        ? {
            ...part,
            node: root,
            axis: quat.rotate(
              quat.multiply(quat.conjugate(pose(root).rotation), pose(part.node).rotation),
              part.axis,
            ),
          }
        : part,
    );
  return flesh.map(({ name, node, share, center, axis, across, along }, i) => {
    const mass = share * build.mass;
    const radius = Math.max(Math.sqrt(2 * along), 0.01 * height);
    const length = Math.sqrt(12 * Math.max(0, across - along / 2));
    const rotation = axesOf(quat.rotate(pose(node).rotation, axis), vec3.X);
    const leg = legs.find(({ knee }) => knee === node);
    const jointOf = (): DollJoint => {
      if (!leg) {
        const bone = axesOf(
          vec3.normalize(vec3.subtract(center, pose(node).position), vec3.Y),
          vec3.X,
        );
        const isLimb = legs.some(({ hip }) => hierarchy.holds(hip, node));
        return ballOf(bone, bone, isLimb ? LIMB_SWING : SWING, TWIST);
      }
      const { hip, knee, ankle } = leg;
      const hinge = bendAxis(build, [hip, knee, ankle], () => vec3.X);
      return hingeOf(hinge, towards(pose, hip, knee), towards(pose, knee, ankle), KNEE_RANGE);
    };
    const borne = flesh.reduce(
      (sum, part) => sum + (hierarchy.holds(node, part.node) ? part.share : 0),
      0,
    );
    const parent = flesh.reduce(
      (last, part, at) => (at < i && hierarchy.holds(part.node, node) ? at : last),
      0,
    );
    const least = 0.4 * radius ** 2;
    return {
      name: flesh.findIndex((part) => part.name === name) === i ? name : `node ${node}`,
      node,
      shape: { type: "capsule", radius, height: Math.max(0.01 * height, length - radius) },
      position: center,
      rotation,
      mass,
      center,
      inertia: [across, along, across].map((gyration) => mass * Math.max(gyration, least)) as Vec3,
      link:
        i === 0
          ? undefined
          : { parent, joint: jointOf(), torque: TORQUE * borne * build.mass * height },
    };
  });
}
