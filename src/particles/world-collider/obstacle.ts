import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { BodyLayout, ProxyLayout, StateLayout } from "../../world/generated/layout.ts";
import type { Kernel } from "../../world/kernel.ts";

/** A turning body is met in pieces of at most this angle, whose chords stray by 0.1% of its size. */
const PIECE_ANGLE = 0.1;
const MOST_PIECES = 32;

/** A body over the world's last step. Times are seconds before its end. */
export class Obstacle {
  readonly index: number;
  readonly center: Vec3;
  readonly velocity: ReadonlyVec3 = vec3.ZERO;
  /** The most that turning moves its outline in a second. A ball's does not move. */
  readonly swing: number = 0;
  readonly moves: boolean;
  readonly #spin: ReadonlyVec3 = vec3.ZERO;
  readonly #belt: Vec3;

  constructor(kernel: Kernel, index: number, rate: number) {
    const at = kernel.item(StateLayout.bodies.all, index);
    const rotation = kernel.readQuat(at + BodyLayout.pose.rotation);
    this.index = index;
    this.center = kernel.readVec3(at + BodyLayout.center);
    this.#belt = quat.rotate(rotation, kernel.readVec3(at + BodyLayout.surfaceVelocity));
    this.moves = kernel.ints[kernel.item(StateLayout.proxies, index) + ProxyLayout.slot] !== 0;
    if (!this.moves) return;
    // From its poses, so that a particle which takes on its velocity keeps pace with it.
    const move = vec3.subtract(this.center, kernel.readVec3(at + BodyLayout.previousCenter));
    const before = kernel.readQuat(at + BodyLayout.previousRotation);
    const turnRadius = kernel.floats[at + BodyLayout.turnRadius];
    this.velocity = vec3.scale(move, rate);
    this.#spin =
      turnRadius > 0
        ? vec3.scale(quat.toRotationVector(quat.multiply(rotation, quat.conjugate(before))), rate)
        : kernel.readVec3(at + BodyLayout.angularVelocity);
    this.swing = turnRadius * vec3.length(this.#spin);
  }

  piecesIn(span: number): number {
    if (this.swing === 0) return 1;
    return Math.min(Math.ceil((vec3.length(this.#spin) * span) / PIECE_ANGLE) || 1, MOST_PIECES);
  }

  /** How it has turned since a time. */
  turnSince(time: number): Quat {
    return quat.fromRotationVector(vec3.scale(this.#spin, this.swing > 0 ? time : 0));
  }

  /** Where a point of that time would be now, had the body carried it. */
  carry(point: ReadonlyVec3, time: number): Vec3 {
    const moved = vec3.addScaled(point, this.velocity, time);
    if (this.swing === 0 || time === 0) return moved;
    const arm = quat.rotate(this.turnSince(time), vec3.subtract(moved, this.center));
    return vec3.add(this.center, arm);
  }

  /** Takes a contact with the body as it is now back to its time, and adds the surface's velocity. */
  contactAt(point: ReadonlyVec3, outward: ReadonlyVec3, time: number): [Vec3, Vec3, Vec3] {
    const back = quat.conjugate(this.turnSince(time));
    const arm = quat.rotate(back, vec3.subtract(point, this.center));
    const normal = quat.rotate(back, outward);
    const belt = vec3.subtract(this.#belt, vec3.project(this.#belt, normal));
    return [
      vec3.add(vec3.addScaled(this.center, this.velocity, -time), arm),
      normal,
      vec3.add(vec3.add(this.velocity, vec3.cross(this.#spin, arm)), belt),
    ];
  }
}
