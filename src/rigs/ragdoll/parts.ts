import { LANDMARKS, SEGMENT_ENDS, type Landmark } from "../../anatomy/landmarks.ts";
import { segmentOf } from "../../anatomy/segments.ts";
import { quat, vec3, type Quat, type ReadonlyQuat, type Vec3 } from "../../math/index.ts";
import { DEGREE } from "../../math/trigonometry.ts";
import type { Shape } from "../../schema/index.ts";
import { partName, type RigBody, type RigJoint, type RigParts } from "../parts.ts";
import type { RagdollSettings } from "./format.ts";
import { ballMotor, hingeMotor, massOf } from "./muscles.ts";
import { middleOf, STRAIGHT, turnOf } from "./posture.ts";
import { BONES, JOINTED_BONES, type Bone, type Form, type JointedBone } from "./skeleton.ts";

const LOOK = { color: "#d9a877", roughness: 0.7 };

/** Takes X to Y. */
const QUARTER_TURN = quat.fromAxisAngle(vec3.Z, Math.PI / 2);

const boneNamed = (name: string): Bone => BONES.find((bone) => bone.name === name)!;

function landmarkOf({ height }: RagdollSettings, { side }: Bone, landmark: Landmark): Vec3 {
  const [x, y, z] = vec3.scale(LANDMARKS[landmark], height);
  return [side * x, y, z];
}

function endsOf(doll: RagdollSettings, bone: Bone): Vec3[] {
  return SEGMENT_ENDS[bone.segment].map((end) => landmarkOf(doll, bone, end));
}

/** Where a bone's body is while the doll stands on the origin. */
function standing(doll: RagdollSettings, bone: Bone): { origin: Vec3; axes: ReadonlyQuat } {
  const [first, second] = endsOf(doll, bone);
  const shift = bone.form.type === "box" ? 0 : (bone.form.shift ?? 0);
  return {
    origin: vec3.addScaled(vec3.lerp(first, second, 0.5), vec3.Y, shift * doll.height),
    axes: bone.form.type === "trunk" ? QUARTER_TURN : quat.IDENTITY,
  };
}

/** A point of the standing doll, in the axes of a bone's body. */
function localPoint(doll: RagdollSettings, bone: Bone, point: Vec3): Vec3 {
  const { origin, axes } = standing(doll, bone);
  return quat.rotate(quat.conjugate(axes), vec3.subtract(point, origin));
}

function shapeOf(form: Form, height: number): Shape {
  if (form.type === "box") return { type: "box", size: vec3.scale(form.size, height) };
  return {
    type: "capsule",
    radius: form.radius * height,
    height: (form.length - 2 * form.radius) * height,
  };
}

function massKeys(doll: RagdollSettings, bone: Bone) {
  const {
    mass: share,
    center,
    sagittal,
    transverse,
    longitudinal,
  } = segmentOf(bone.segment, doll.sex);
  const [first, second] = endsOf(doll, bone);
  const length = vec3.distance(first, second);
  const mass = share * massOf(doll);
  const radii = {
    limb: [transverse, longitudinal, sagittal],
    trunk: [longitudinal, transverse, sagittal],
    box: [transverse, sagittal, longitudinal],
  }[bone.form.type];
  return {
    mass,
    centerOfMass: localPoint(doll, bone, vec3.lerp(first, second, center)),
    inertia: radii.map((radius) => mass * radius * length * radius * length),
  };
}

/** How each bone is carried from the standing doll into the world: turned, and then moved. */
function placeBones(doll: RagdollSettings): Map<string, { turn: Quat; move: Vec3 }> {
  const places = new Map([[BONES[0].name, { turn: doll.rotation, move: doll.position }]]);
  for (const bone of JOINTED_BONES) {
    const parent = places.get(bone.joint.parent)!;
    const pivot = landmarkOf(doll, bone, bone.joint.at);
    const turn = quat.multiply(parent.turn, turnOf(bone, doll.pose?.[bone.joint.name] ?? STRAIGHT));
    const slip = vec3.subtract(quat.rotate(parent.turn, pivot), quat.rotate(turn, pivot));
    places.set(bone.name, { turn, move: vec3.add(parent.move, slip) });
  }
  return places;
}

function jointOf(doll: RagdollSettings, bone: JointedBone): RigJoint {
  const { name, parent, at, along, toward, range } = bone.joint;
  const frameOn = (owner: Bone, rotation: ReadonlyQuat) => ({
    position: localPoint(doll, owner, landmarkOf(doll, bone, at)),
    rotation: quat.multiply(quat.conjugate(standing(doll, owner).axes), rotation),
  });
  const shared = {
    name: partName(doll, name),
    bodies: [partName(doll, parent), partName(doll, bone.name)],
  };
  const effort = { posture: doll.pose ?? {}, strength: doll.strength };
  if ("bend" in range) {
    const isReversed = vec3.cross(along, toward)[0] < 0;
    const axes = isReversed ? quat.fromAxisAngle(vec3.Y, Math.PI) : quat.IDENTITY;
    const frames = [frameOn(boneNamed(parent), axes), frameOn(bone, axes)];
    const limits = range.bend.map((angle) => angle * DEGREE);
    return { type: "hinge", ...shared, frames, limits, motor: hingeMotor(doll, bone, effort) };
  }
  const cone = quat.multiply(middleOf(bone, range), QUARTER_TURN);
  return {
    type: "ball",
    ...shared,
    frames: [frameOn(boneNamed(parent), cone), frameOn(bone, QUARTER_TURN)],
    swing: range.swing * DEGREE,
    twist: [-range.twist * DEGREE, range.twist * DEGREE],
    motor: ballMotor(doll, bone, range, effort),
  };
}

export function ragdollParts(doll: RagdollSettings): RigParts {
  const { velocity, friction, layer, ignore } = doll;
  const places = placeBones(doll);
  const bodies = BONES.map((bone): RigBody => {
    const { origin, axes } = standing(doll, bone);
    const { turn, move } = places.get(bone.name)!;
    return {
      name: partName(doll, bone.name),
      type: "dynamic",
      shape: shapeOf(bone.form, doll.height),
      position: vec3.add(move, quat.rotate(turn, origin)),
      rotation: quat.multiply(turn, axes),
      velocity,
      ...massKeys(doll, bone),
      friction,
      layer,
      ignore,
      look: { ...LOOK, ...doll.look },
    };
  });
  return { bodies, joints: JOINTED_BONES.map((bone) => jointOf(doll, bone)) };
}
