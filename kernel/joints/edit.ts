// The life of joints. JavaScript writes a joint's fields, then calls the function here.
import { scratch } from "../state/scratch";
import { CONTACT_STIFFNESS, EXPECTED_WEIGHTS, JOINT_GIVE_SHARE, JOINT_STIFFNESS } from "../tuning";
import { retestPairs } from "../bodies/edit";
import { wakeAround } from "../bodies/sleep";
import { clear, greater, lesser, square } from "../math/scalar";
import { NONE } from "../memory/list";
import { colorBit, pickColor } from "../solver/schedule";
import { EventType, report } from "../state/events";
import { state } from "../state/state";
import { Joint, JOINT_AXES } from "./joint";

/** The index of a blank joint, to be filled in and passed to `addJoint`. */
export function reserveJoint(): i32 {
  const id = state.joints.take();
  clear(state.joints.at(id));
  return id;
}

export function addJoint(id: i32): void {
  const joint = state.joints.at(id);
  const a = state.bodies.at(joint.a);
  const b = state.bodies.at(joint.b);
  joint.isPresent = 1;
  joint.mover = b.isDynamic ? joint.b : joint.a;
  joint.activeIndex = NONE;
  joint.color = pickColor(a.jointColors | b.jointColors, !(a.isDynamic && b.isDynamic));
  if (a.isDynamic) a.jointColors |= colorBit(joint.color);
  if (b.isDynamic) b.jointColors |= colorBit(joint.color);
  a.jointCount++;
  b.jointCount++;
  state.jointGraph.link(id, joint.a, joint.b);
  weighJoint(joint);
  disturb(joint);
  listJoint(id);
}

/** Stiffening a rope that has already stretched would throw its load, so the load is foreseen. */
export function weighJoint(joint: Joint): void {
  const first = state.bodies.at(joint.mover);
  const other = state.bodies.at(joint.a + joint.b - joint.mover);
  const second = other.isDynamic ? other : first;
  const ratio = greater(first.mass / second.mass, second.mass / first.mass);
  scratch.timing.update(0);
  const gap =
    EXPECTED_WEIGHTS * ratio * scratch.timing.sag * square(CONTACT_STIFFNESS / JOINT_STIFFNESS);
  const a = state.bodies.at(joint.a);
  const b = state.bodies.at(joint.b);
  joint.armA = joint.frameA.position.sub(a.localCenter);
  joint.armB = joint.frameB.position.sub(b.localCenter);
  joint.massA = a.mass;
  joint.massB = b.mass;
  joint.hasLocks = i32(a.hasLocks || b.hasLocks);
  joint.strongestMotor = 0;
  for (let i = 0; i < JOINT_AXES; i++)
    joint.strongestMotor = greater(joint.strongestMotor, joint.axes.at(i).maxForce);
  joint.size = lesser(first.outerRadius, second.outerRadius);
  joint.expectedStrain = gap / (JOINT_GIVE_SHARE * joint.size);
  joint.strain.followJoint(0, joint.expectedStrain);
}

export function removeJoint(id: i32): void {
  const joint = state.joints.at(id);
  disturb(joint);
  unlistJoint(joint);
  state.jointGraph.unlink(id, joint.a, joint.b);
  for (let side = 0; side < 2; side++) {
    const body = state.bodies.at(side == 0 ? joint.a : joint.b);
    body.jointColors &= ~colorBit(joint.color);
    body.jointCount--;
  }
  clear(joint);
  state.joints.giveBack(id);
}

/** After a change of its limits, motors or springs. */
export function stirJoint(id: i32): void {
  weighJoint(state.joints.at(id));
  wakeAround(state.joints.at(id).mover);
}

/** Wakes its bodies, and has them find out whether they may now collide. */
function disturb(joint: Joint): void {
  if (state.bodies.at(joint.a).isDynamic) retestPairs(joint.a);
  if (state.bodies.at(joint.b).isDynamic) retestPairs(joint.b);
}

/** Whether a joint keeps these two from colliding. */
export function areJoined(first: i32, second: i32): bool {
  const graph = state.jointGraph;
  const fewer =
    state.bodies.at(first).jointCount > state.bodies.at(second).jointCount ? second : first;
  for (let end = graph.first(fewer); end != NONE; end = graph.next(end)) {
    const joint = state.joints.at(end >> 1);
    if (joint.a + joint.b == first + second && !joint.collides) return true;
  }
  return false;
}

/** Puts a joint on the list of the active, or takes it off, as its dynamic bodies are. */
export function listJoint(id: i32): void {
  const joint = state.joints.at(id);
  if (state.proxies.at(joint.mover).slot == 0) unlistJoint(joint);
  else if (joint.activeIndex == NONE) joint.activeIndex = state.activeJoints.push(id);
}

function unlistJoint(joint: Joint): void {
  const index = joint.activeIndex;
  joint.activeIndex = NONE;
  if (index == NONE || !state.activeJoints.removeAt(index)) return;
  state.joints.at(state.activeJoints.at(index)).activeIndex = index;
}

/** JavaScript removes them. */
export function reportBrokenJoints(): void {
  for (let i = 0; i < state.activeJoints.length; i++) {
    const id = state.activeJoints.at(i);
    if (state.joints.at(id).isBroken) report(EventType.JointBreak, id, NONE);
  }
}
