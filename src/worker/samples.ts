// Frames as messages. Objects travel only when they are new, and buffers go back and forth.
import { type Frame, POSE_SIZE, type SimulatedObject } from "../simulation/simulation.ts";
import {
  type MeshChanges,
  MeshReader,
  type MeshSample,
  MeshWriter,
  movingBytesOf,
} from "./mesh-samples.ts";
import { pack, unpack } from "./packing.ts";
import { itemBytesOf, type SwarmHeader, SwarmReader, SwarmWriter } from "./swarm-samples.ts";

export interface FrameMessage {
  readonly time: number;
  /** The poses, then any inner rotations, and from `verticesAt` on the vertices that move. */
  readonly buffer: ArrayBuffer;
  readonly verticesAt: number;
  readonly meshes: MeshChanges | undefined;
  /** Where the items of the swarms start in the buffer. */
  readonly itemsAt: number;
  readonly swarms: readonly SwarmHeader[];
  /** If they have changed: each object, or its place in the list before. */
  readonly objects: readonly (SimulatedObject | number)[] | undefined;
}

export interface Sample extends Omit<Frame, "meshes">, MeshSample {
  readonly swarms: NonNullable<Frame["swarms"]>;
  readonly time: number;
  readonly buffer: ArrayBuffer;
}

export class FrameWriter {
  readonly #meshes = new MeshWriter();
  readonly #swarms = new SwarmWriter();
  #sent: readonly SimulatedObject[] = [];

  write(
    { objects, poses, inner, meshes, swarms }: Frame,
    time: number,
    spare?: ArrayBuffer,
  ): FrameMessage {
    const verticesAt = poses.byteLength + (inner?.byteLength ?? 0);
    const itemsAt = verticesAt + movingBytesOf(meshes);
    const size = itemsAt + itemBytesOf(swarms);
    const buffer = spare?.byteLength === size ? spare : new ArrayBuffer(size);
    const numbers = new Float64Array(buffer, 0, verticesAt / Float64Array.BYTES_PER_ELEMENT);
    numbers.set(poses);
    if (inner) numbers.set(inner, poses.length);
    return {
      time,
      buffer,
      verticesAt,
      itemsAt,
      swarms: this.#swarms.write(swarms, buffer, itemsAt),
      objects: this.#changesTo(objects),
      meshes: this.#meshes.write(meshes, new Float32Array(buffer, verticesAt)),
    };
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
  readonly #meshes = new MeshReader();
  readonly #swarms = new SwarmReader();
  #objects: readonly SimulatedObject[] = [];

  read(message: FrameMessage): Sample {
    const { time, buffer, verticesAt, meshes, objects: changes } = message;
    const before = this.#objects;
    const objects = changes
      ? unpack(changes).map((each) => (typeof each === "number" ? before[each] : each))
      : before;
    this.#objects = objects;
    const numbers = new Float64Array(buffer, 0, verticesAt / Float64Array.BYTES_PER_ELEMENT);
    const end = objects.length * POSE_SIZE;
    const inner = numbers.length > end ? numbers.subarray(end) : undefined;
    const meshSample = this.#meshes.read(meshes, new Float32Array(buffer, verticesAt));
    const swarms = this.#swarms.read(message.swarms, buffer, message.itemsAt);
    return { time, buffer, objects, poses: numbers.subarray(0, end), inner, swarms, ...meshSample };
  }
}
