import { nodesNamed, resolveBone, type BoneName } from "../../anatomy/mapping/bone-map.ts";
import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { ROLES, type Roles } from "../../anatomy/roles.ts";
import { quat, vec3 } from "../../math/index.ts";
import type { Path } from "../../schema/input-error.ts";
import type { Figure } from "./figure.ts";
import { anchorBeside, type ModelPart } from "./model.ts";
import type { BodySettings } from "./options.ts";

/** The node that a user means by a bone's name, its number or its role. */
export function findBone(skeleton: Skeleton, roles: Roles, bone: BoneName, path: Path): number {
  const role = ROLES.find((name) => name.toLowerCase() === `${bone}`.toLowerCase());
  const isNamed = role && nodesNamed(skeleton, `${bone}`).length === 1;
  return (role && !isNamed ? roles[role] : undefined) ?? resolveBone(skeleton, bone, path);
}

/** The figure's parts and its props, with shares that add up to 1, and the mass of them all. */
export function loadProps(skeleton: Skeleton, figure: Figure, settings: BodySettings) {
  const { props = [], mass: bodyMass = figure.mass } = settings;
  const mass = props.reduce((sum, prop) => sum + prop.mass, bodyMass);
  const { parts } = figure.model;
  const whole = parts.reduce((sum, { share }) => sum + share, 0);
  const own = parts.map((part) => ({ ...part, share: (part.share / whole) * (bodyMass / mass) }));
  const carried = props.map(({ bone, mass: weight, offset = vec3.ZERO }, i): ModelPart => {
    const node = findBone(skeleton, figure.roles, bone, ["props", i, "bone"]);
    const shift = vec3.scale(offset, 1 / figure.assumed.metersPerUnit.value);
    const anchor = anchorBeside(skeleton.poses, node, (pose) =>
      quat.rotate(pose.rotations[node], shift),
    );
    const name = `prop on ${skeleton.label(node)}`;
    return {
      name,
      node,
      share: weight / mass,
      anchors: [[anchor, 1]],
      axis: vec3.Y,
      across: 0,
      along: 0,
    };
  });
  return { mass, parts: [...own, ...carried] };
}
