// Frames as messages. Objects travel only when they are new, and buffers go back and forth.
import { type Frame, POSE_SIZE, type SimulatedObject } from "../simulation/simulation.ts";
import { pack, unpack } from "./packing.ts";

export interface FrameMessage {
  readonly time: number;
  /** The poses, and then any inner rotations. */
  readonly buffer: ArrayBuffer;
  /** If they have changed: each object, or its place in the list before. */
  readonly objects: readonly (SimulatedObject | number)[] | undefined;
}

export interface Sample extends Frame {
  readonly time: number;
  readonly buffer: ArrayBuffer;
}

export class FrameWriter {
  #sent: readonly SimulatedObject[] = [];

  write({ objects, poses, inner }: Frame, time: number, spare?: ArrayBuffer): FrameMessage {
    const size = poses.byteLength + (inner?.byteLength ?? 0);
    const buffer = spare?.byteLength === size ? spare : new ArrayBuffer(size);
    const numbers = new Float64Array(buffer);
    numbers.set(poses);
    if (inner) numbers.set(inner, poses.length);
    return { time, buffer, objects: this.#changesTo(objects) };
  }

  #changesTo(objects: readonly SimulatedObject[]): FrameMessage["objects"] {
    const before = this.#sent;
    this.#sent = objects;
    if (objects === before) return undefined;
    if (objects.length === before.length && objects.every((each, i) => each === before[i])) {
      return undefined;
    }
    const places = new Map(before.map((object, i) => [object, i]));
    return pack(objects.map((object) => places.get(object) ?? object));
  }
}

export class FrameReader {
  #objects: readonly SimulatedObject[] = [];

  read({ time, buffer, objects: changes }: FrameMessage): Sample {
    const before = this.#objects;
    const objects = changes
      ? unpack(changes).map((each) => (typeof each === "number" ? before[each] : each))
      : before;
    this.#objects = objects;
    const numbers = new Float64Array(buffer);
    const end = objects.length * POSE_SIZE;
    const inner = numbers.length > end ? numbers.subarray(end) : undefined;
    return { time, buffer, objects, poses: numbers.subarray(0, end), inner };
  }
}
