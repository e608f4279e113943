import { resolveBone } from "../../anatomy/mapping/bone-map.ts";
import { lengthOf } from "../../anatomy/mapping/by-shape.ts";
import type { Mapping } from "../../anatomy/mapping/map-bones.ts";
import { findRoot } from "../../anatomy/mapping/root.ts";
import { best, type Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { SIDES, type Role } from "../../anatomy/roles.ts";
import type { Take, UpAxis } from "../../clip/take.ts";
import { UP_VECTORS } from "../../clip/up-vectors.ts";
import { vec3 } from "../../math/index.ts";
import { InputError } from "../../schema/input-error.ts";
import { creatureModel, findPaws, volumeOf } from "./creature-model.ts";
import { lumpsOfBones, lumpsOfSkin } from "./flesh.ts";
import { humanoidModel, statureOf } from "./humanoid-model.ts";
import type { Assumed, Assumptions, Kinematics } from "./kinematics.ts";
import type { BodyModel } from "./model.ts";
import type { BodySettings } from "./options.ts";
import { findUnit } from "./unit.ts";
import { findUp, type Stance } from "./up-axis.ts";

/** What a skeleton is found to be, before any motion is measured. */
export interface Figure extends Pick<Kinematics, "height" | "mass" | "roles" | "root" | "sticks"> {
  readonly assumed: Pick<Assumptions, "metersPerUnit" | "up" | "masses">;
  readonly model: BodyModel;
}

type MappingOf<Kind> = Extract<Mapping, { kind: Kind }>;

const FLESH_DENSITY = 1000;
const ADULT = { height: 1.75, male: 75, female: 68 };

function upOf(
  take: Take,
  skeleton: Skeleton,
  stance: Stance,
  { up }: BodySettings,
): Assumed<UpAxis> {
  if (up) return { value: up, source: "option", reason: "as given" };
  return findUp(skeleton, stance, take.stated.up);
}

export function humanoidFigure(
  take: Take,
  skeleton: Skeleton,
  { roles, limbs }: MappingOf<"humanoid">,
  settings: BodySettings,
): Figure {
  const { legs, arms } = limbs;
  const { sex } = settings;
  const stature = statureOf(skeleton, limbs);
  const soles = legs.flatMap(([, , ankle], i) => {
    const toes = roles[`${SIDES[i]}Toes`] ?? skeleton.children(ankle).at(0);
    return toes === undefined ? [] : [[ankle, toes] as const];
  });
  const [feet, tops] = [legs.map((leg) => leg[2]), arms.map((arm) => arm[0])];
  const up = upOf(take, skeleton, { feet, tops, soles, joints: Object.values(roles) }, settings);
  const unit = findUnit(stature, "humanoid", take.stated.metersPerUnit, settings);
  const height = stature * unit.value;
  const chains: Role[][] = [
    ["hips", "spine", "chest", "neck", "head"],
    ...SIDES.flatMap((side): Role[][] => [
      ["chest", `${side}UpperArm`, `${side}LowerArm`, `${side}Hand`],
      ["hips", `${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`],
    ]),
  ];
  const bones = chains.flatMap((chain) => {
    const nodes = chain.flatMap((role) => roles[role] ?? []);
    return nodes.slice(1).map((node, i) => [nodes[i], node] as const);
  });
  const reason = `de Leva's ${sex} segments`;
  return {
    assumed: {
      metersPerUnit: unit,
      up,
      masses: { value: sex, source: sex === "male" ? "inferred" : "option", reason },
    },
    height,
    mass: ADULT[sex] * (height / ADULT.height) ** 3,
    roles,
    root: findRoot(skeleton, [roles.hips!, legs[0][0], legs[1][0]], lengthOf(skeleton, legs[0])),
    sticks: [...bones, ...soles],
    model: humanoidModel({ skeleton, roles, limbs }, sex, unit.value, UP_VECTORS[up.value]),
  };
}

function creatureRoot(skeleton: Skeleton, { pairs }: MappingOf<"creature">): number {
  const fork = pairs.length > 0 ? skeleton.fork(pairs.flat().map((limb) => limb[0])) : undefined;
  if (fork !== undefined) return findRoot(skeleton, [fork], lengthOf(skeleton, pairs[0][0]));
  const tops = skeleton.bones.filter((bone) => skeleton.parent(bone) === undefined);
  let root = best(tops, (bone) => skeleton.below(bone).length)!;
  // A lone child that moves by itself is the body, and the bone above it only places it.
  for (let next = skeleton.children(root); next.length === 1; next = skeleton.children(root)) {
    if (!skeleton.slides(next[0])) break;
    root = next[0];
  }
  return root;
}

export async function creatureFigure(
  take: Take,
  skeleton: Skeleton,
  mapping: MappingOf<"creature">,
  settings: BodySettings,
): Promise<Figure> {
  const { pairs } = mapping;
  const root = creatureRoot(skeleton, mapping);
  const joints = [root, ...skeleton.below(root)];
  const enclosed = take.skin ? lumpsOfSkin(await take.skin()) : [];
  const hasMesh = volumeOf(enclosed) > 0;
  const lumps = hasMesh ? enclosed : lumpsOfBones(skeleton, root);
  if (!(volumeOf(lumps) > 0)) {
    throw new InputError(
      [],
      "the skeleton's bones have no length and no mesh, so it has no body to weigh.",
    );
  }
  const limbs = pairs.flat();
  const [feet, tops] = [limbs.map((limb) => limb[2]), limbs.map((limb) => limb[0])];
  const up = upOf(take, skeleton, { feet, tops, soles: [], joints }, settings);
  const upward = UP_VECTORS[up.value];
  const places = [
    ...lumps.map(({ center }) => center),
    ...joints.map((joint) => skeleton.rest.positions[joint]),
  ];
  const extent = (axis: Readonly<typeof upward>): number => {
    const along = places.map((place) => vec3.dot(place, axis));
    return best(along, (level) => level)! - best(along, (level) => -level)!;
  };
  // A snake's bones have no height, but its body has.
  const height = Math.max(extent(upward), 0.1 * Math.max(...[vec3.X, vec3.Y, vec3.Z].map(extent)));
  const unit = findUnit(height, "creature", take.stated.metersPerUnit, settings);
  const paws =
    settings.boneMap?.paws?.map((paw, i) => resolveBone(skeleton, paw, ["boneMap", "paws", i])) ??
    findPaws(skeleton, pairs, upward, height);
  const reason = hasMesh ? "the volume of its mesh" : "its bones, as it has no closed mesh";
  return {
    assumed: {
      metersPerUnit: unit,
      up,
      masses: { value: hasMesh ? "mesh" : "bones", source: "inferred", reason },
    },
    height: height * unit.value,
    mass: FLESH_DENSITY * volumeOf(lumps) * unit.value ** 3,
    roles: {},
    root,
    sticks: joints.slice(1).map((joint) => [skeleton.parent(joint)!, joint]),
    model: creatureModel({ skeleton, pairs, paws, lumps, height }, unit.value, upward),
  };
}
