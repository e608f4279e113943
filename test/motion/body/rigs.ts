import { quat, vec3 } from "../../../src/math/index.ts";

// prettier-ignore
const SLOTS =
  ["hips", "spine", "chest", "neck", "head", "collar", "UpperArm", "LowerArm", "Hand", "finger", "UpperLeg", "LowerLeg", "Foot", "Toes"];

/** Names in the order of `SLOTS`. `*` is Left or Right, `%` is L or R, and `~` is l or r. */
export const NAMINGS = {
  mixamo:
    "Hips Spine Spine2 Neck Head *Shoulder *Arm *ForeArm *Hand *HandMiddle1 *UpLeg *Leg *Foot *ToeBase".replace(
      /(\S+)/g,
      "mixamorig7:$1",
    ),
  flattenedMixamo:
    "Hips Spine Spine2 Neck Head *Shoulder *Arm *ForeArm *Hand *HandMiddle1 *UpLeg *Leg *Foot *ToeBase".replace(
      /(\S+)/g,
      "mixamorig$1",
    ),
  daz: "hip abdomen chest neck head ~Collar ~Shldr ~ForeArm ~Hand ~Mid1 ~Thigh ~Shin ~Foot ~Toe",
  unreal:
    "pelvis spine_01 spine_03 neck_01 head clavicle_~ upperarm_~ lowerarm_~ hand_~ middle_01_~ thigh_~ calf_~ foot_~ ball_~",
  rigify:
    "spine spine.001 spine.003 spine.004 spine.006 shoulder.% upper_arm.% forearm.% hand.% f_middle.01.% thigh.% shin.% foot.% toe.%".replace(
      /(\S+)/g,
      "DEF-$1",
    ),
  biped:
    "Pelvis Spine Spine2 Neck Head %+Clavicle %+UpperArm %+Forearm %+Hand %+Finger2 %+Thigh %+Calf %+Foot %+Toe0".replace(
      /(\S+)/g,
      "Bip01+$1",
    ),
  vroid:
    "C_Hips C_Spine C_Chest C_Neck C_Head %_Shoulder %_UpperArm %_LowerArm %_Hand %_Middle1 %_UpperLeg %_LowerLeg %_Foot %_ToeBase".replace(
      /(\S+)/g,
      "J_Bip_$1",
    ),
  joints:
    "Hips Chest Chest2 Neck Head *Collar *Shoulder *Elbow *Wrist *Finger *Hip *Knee *Ankle *Toe",
  smpl: "pelvis spine1 spine3 neck head *_collar *_shoulder *_elbow *_wrist *_hand *_hip *_knee *_ankle *_foot",
};

/**
 * A person 1.75 m tall who faces +Z and marches, under one parent node that is no bone. `expected`
 * has the node of each role. `twists` is "beside" the limbs' bones, or "between" them.
 */
export function makeRig({
  naming = "mixamo",
  armDrop = 0,
  twists = "",
  ik = false,
  named = true,
  moving = true,
  scale = 1,
  turn = quat.IDENTITY,
  stated = {},
} = {}) {
  const [frameCount, fps] = [24, 24];
  const times = Float64Array.from({ length: frameCount }, (_, frame) => frame / fps);
  const track = (valueAt) => ({
    times,
    values: Float64Array.from([...times].flatMap((t) => valueAt(moving ? 2 * Math.PI * t : 0))),
  });
  const nodes = [
    {
      name: "Armature",
      rest: { position: [0, 0, 0], rotation: turn, scale: [scale, scale, scale] },
      tracks: {},
    },
  ];
  const [expected, tips] = [{}, []];
  const add = (name, parent, position, tracks = {}) =>
    nodes.push({
      name: named ? name : "",
      parent,
      rest: { position, rotation: quat.IDENTITY, scale: [1, 1, 1] },
      tracks,
    }) - 1;
  const bending = (axis, most) => ({
    rotation: track((phase) => quat.fromAxisAngle(axis, (most * (1 - Math.cos(phase))) / 2)),
  });
  function bone(slot, side, parent, position, tracks) {
    const pattern = NAMINGS[naming].split(" ")[SLOTS.indexOf(slot)];
    const name = pattern
      .replace("*", side)
      .replace("%", side[0])
      .replace("~", side[0]?.toLowerCase())
      .replaceAll("+", " ");
    const node = add(name, parent, position, tracks);
    if (slot !== "collar" && slot !== "finger") expected[side.toLowerCase() + slot] = node;
    return node;
  }
  /** The parent and offset of the joint at the end of a long bone. */
  function along(node, offset) {
    if (!twists) return [node, offset];
    const half = vec3.scale(offset, 0.5);
    const twist = add(
      `${nodes[node].name}${twists === "between" ? ".001" : "_twist_01"}`,
      node,
      half,
    );
    return twists === "between" ? [twist, half] : [node, offset];
  }
  const root = add("root", 0, [0, 0, 0], { position: track((phase) => [0, 0, phase / 6]) });
  const hips = bone("hips", "", root, [0, 0.96, 0], {
    position: track((phase) => [0, 0.96 + 0.02 * Math.sin(phase), 0]),
  });
  const chest = bone("chest", "", bone("spine", "", hips, [0, 0.13, 0]), [0, 0.2, 0]);
  const head = bone("head", "", bone("neck", "", chest, [0, 0.2, 0]), [0, 0.08, 0]);
  tips.push(add("top", head, [0, 0.18, 0]));
  for (const [side, x] of [
    ["Right", -1],
    ["Left", 1],
  ]) {
    const out = (length) => [x * length * Math.cos(armDrop), -length * Math.sin(armDrop), 0];
    const arm = bone(
      "UpperArm",
      side,
      bone("collar", side, chest, [x * 0.03, 0.14, 0]),
      [x * 0.16, 0, 0],
      bending(vec3.Z, -x * 0.6),
    );
    const forearm = bone(
      "LowerArm",
      side,
      ...along(arm, out(0.29)),
      bending(vec3.cross(out(1), vec3.Z), 1),
    );
    bone("finger", side, bone("Hand", side, ...along(forearm, out(0.26))), out(0.09));
    const thigh = bone(
      "UpperLeg",
      side,
      hips,
      [x * 0.09, -0.04, 0],
      bending(vec3.X, x > 0 ? -0.6 : -0.1),
    );
    const shank = bone(
      "LowerLeg",
      side,
      ...along(thigh, [0, -0.42, 0]),
      bending(vec3.X, x > 0 ? 1 : 0.2),
    );
    const toes = bone(
      "Toes",
      side,
      bone("Foot", side, ...along(shank, [0, -0.43, 0])),
      [0, -0.05, 0.13],
    );
    tips.push(add("tip", toes, [0, 0, 0.06]));
  }
  if (ik) {
    const [feet, hands] = [
      add("ik_foot_root", root, [0, 0, 0]),
      add("ik_hand_root", root, [0, 0, 0]),
    ];
    const gun = add("ik_hand_gun", hands, [-0.7, 1.4, 0]);
    add("ik_foot_l", feet, [0.09, 0.07, 0]);
    add("ik_foot_r", feet, [-0.09, 0.07, 0]);
    add("ik_hand_l", gun, [1.4, 0, 0]);
    add("ik_hand_r", gun, [0, 0, 0]);
  }
  const bones = nodes.map((_, node) => node).filter((node) => node > 0 && !tips.includes(node));
  const take = {
    name: "march",
    clip: { duration: times.at(-1), fps, nodes },
    frameCount,
    bones,
    tips,
    stated,
  };
  return { take, expected, root };
}

export function withNodes(take, change) {
  return {
    ...take,
    clip: {
      ...take.clip,
      nodes: take.clip.nodes.map((node, i) => ({ ...node, ...change(node, i) })),
    },
  };
}
