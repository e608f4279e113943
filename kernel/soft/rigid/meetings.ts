import { Pose } from "../../math/pose";
import { clear, lesser, square } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { MAX_SPEED } from "../../tuning";
import { SoftBody } from "../records";
import { obstacleOf } from "./obstacle";
import { Meeting, Odometer, Piece } from "./records";
import { REACH_ACCELERATION, REACH_FACTOR } from "./tuning";

/** The index of the meeting of two bodies, which is made if need be. */
export function meetingOf(soft: SoftBody, id: i32): i32 {
  const all = scratch.softRigid;
  const obstacleIndex = obstacleOf(id);
  const obstacle = all.obstacles.at(obstacleIndex);
  for (let i = obstacle.firstMeeting; i != NONE; i = all.meetings.at(i).next)
    if (all.meetings.at(i).softIndex == soft.index) return i;

  const index = all.meetings.extend();
  const meeting = all.meetings.at(index);
  clear(meeting);
  meeting.softIndex = soft.index;
  meeting.obstacleIndex = obstacleIndex;
  meeting.next = obstacle.firstMeeting;
  meeting.friction = sqrt(soft.model.hide.friction * obstacle.body.friction);
  obstacle.firstMeeting = index;
  placeMeeting(meeting);
  return index;
}

export function placeMeeting(meeting: Meeting): void {
  const obstacle = meeting.obstacle;
  meeting.center = obstacle.body.center.sub(meeting.soft.origin).add(obstacle.offset);
}

export function placePiece(piece: Piece): void {
  const meeting = piece.meeting;
  piece.frame = new Pose(meeting.center, meeting.obstacle.rotation).mul(piece.local).frame();
}

/** The most that any particle moves in this substep, beside something that moves by `move`. */
export function travelBeside(softIndex: i32, move: Vec3): f32 {
  const moves = scratch.softRigid.spreads.at(softIndex).moves;
  return moves.high.sub(move).max(move.sub(moves.low)).length();
}

/** The most that any gap between the two changes in this substep. */
export function travelOf(meeting: Meeting): f32 {
  const obstacle = meeting.obstacle;
  const swing = obstacle.turn.now.length() * obstacle.body.turnRadius;
  return travelBeside(meeting.softIndex, obstacle.move.now) + swing;
}

/** Sets the reach for the rest of the step. */
export function restartOdometer(odometer: Odometer, travel: f32): void {
  const left = f32(scratch.soft.substeps - scratch.soft.substepNumber + 1);
  odometer.before = 0;
  odometer.last = travel;
  // A tree's search would never end in an endless box.
  const foreseen = lesser(MAX_SPEED * state.stepTime, left * travel);
  odometer.reach = REACH_FACTOR * foreseen + REACH_ACCELERATION * square(state.stepTime);
}
