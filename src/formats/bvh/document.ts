import type { ReadonlyVec3 } from "../../math/index.ts";

export interface Channel {
  readonly part: "position" | "rotation" | "scale";
  /** 0, 1 or 2 for X, Y or Z. */
  readonly axis: number;
}

export interface Joint {
  readonly name: string;
  readonly parent: number | undefined;
  readonly offset: ReadonlyVec3;
  readonly channels: readonly Channel[];
  readonly isEndSite: boolean;
}

/** A BVH file, number for number. */
export interface BvhDocument {
  /** In the file's order: each is followed by all that hang from it. */
  readonly joints: readonly Joint[];
  readonly frameCount: number;
  /** In seconds. */
  readonly frameTime: number;
  /** A row for each frame, with a column for each channel of each joint. */
  readonly values: Float64Array;
}

/** The channels of one part of a joint's pose: their axes, and where they are in a row. */
export interface Columns {
  readonly axes: number[];
  readonly columns: number[];
}

export type JointColumns = Record<Channel["part"], Columns>;

export const BVH_LIMITS = {
  joints: 4096,
  depth: 512,
  /** Joints times frames: an hour of 70 joints at 120 fps. Each takes up to 150 bytes. */
  poses: 32_000_000,
  /** Of any number. Sums and squares of larger ones lose all their digits. */
  magnitude: 1e12,
  fps: { min: 0.1, max: 10_000 },
} as const;

export function channelName({ part, axis }: Channel): string {
  return `${"XYZ"[axis]}${part}`;
}

export function layOut(joints: readonly Joint[]): { width: number; layout: JointColumns[] } {
  let width = 0;
  const layout = joints.map(({ channels }) => {
    const none = (): Columns => ({ axes: [], columns: [] });
    const parts = { position: none(), rotation: none(), scale: none() };
    for (const { part, axis } of channels) {
      parts[part].axes.push(axis);
      parts[part].columns.push(width++);
    }
    return parts;
  });
  return { width, layout };
}
