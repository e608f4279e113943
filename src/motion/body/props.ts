import { nodesNamed, resolveBone } from "../../anatomy/mapping/bone-map.ts";
import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { ROLES } from "../../anatomy/roles.ts";
import { quat, vec3 } from "../../math/index.ts";
import type { Figure } from "./figure.ts";
import { anchorBeside, type ModelPart } from "./model.ts";
import type { BodySettings } from "./options.ts";

/** The figure's parts and its props, with shares that add up to 1, and the mass of them all. */
export function loadProps(skeleton: Skeleton, figure: Figure, settings: BodySettings) {
  const { props = [], mass: bodyMass = figure.mass } = settings;
  const mass = props.reduce((sum, prop) => sum + prop.mass, bodyMass);
  const { parts } = figure.model;
  const whole = parts.reduce((sum, { share }) => sum + share, 0);
  const own = parts.map((part) => ({ ...part, share: (part.share / whole) * (bodyMass / mass) }));
  const carried = props.map(({ bone, mass: weight, offset = vec3.ZERO }, i): ModelPart => {
    const role = ROLES.find((name) => name === bone && nodesNamed(skeleton, name).length !== 1);
    const node = (role && figure.roles[role]) ?? resolveBone(skeleton, bone, ["props", i, "bone"]);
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
