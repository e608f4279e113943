import * as z from "zod/mini";
import { PC2_HEADER_BYTES } from "../formats/pc2.ts";
import { bytesPerPoint, plyHeader } from "../formats/ply.ts";
import { parse } from "../schema/index.ts";
import { type DeformingMesh, movesFreely } from "../simulation/mesh.ts";
import { COSTED_FORMATS } from "./bake-formats.ts";
import { type Bakeable, type BakeClipOptions, type BakePlan, planFile } from "./bake-plan.ts";
import { planPoints } from "./bake-points.ts";
import { ROUND_SHARES, TURNING_SHARES } from "./swarms/life.ts";
import { turns } from "./swarms/record.ts";

/** What `bakeCost()` takes. */
export interface BakeCostOptions extends BakeClipOptions {
  /** The kind of file, or `"pc2"` for vertex caches, or `"ply"` for a point cache. */
  format: (typeof COSTED_FORMATS)[number];
}

/** An estimate, for things that keep moving. What comes to rest needs fewer keys and bytes. */
export interface BakeCost {
  readonly frames: number;
  readonly files: number;
  /** Like `keys`, 0 for a table or a point cache. */
  readonly nodes: number;
  readonly keys: number;
  /** Of all the files. */
  readonly bytes: number;
}

/** Bytes, as measured in real files: for each moving node, and each key of a vector and a rotation. */
const CLIP_BYTES = {
  glb: { node: 750, vector: 16, rotation: 20 },
  gltf: { node: 1250, vector: 21.3, rotation: 26.7 },
  fbx: { node: 4000, vector: 28, rotation: 40 },
};
const ROW_BYTES = { csv: 170, xlsx: 100 };

/** A path is taken to curve as one in free fall does, in m/s². */
const ACCELERATION = 9.81;
/** Keys a second that an item's scale gets, from its size over life and its coming and going. */
const SCALE_KEYS = 5;

const sumOf = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + of(item), 0);

/** A chord of t seconds misses a parabola by a t² / 8, and keys lie on frames. */
function keysPerPose({ tolerance, fps }: BakePlan, share: number): number {
  return 1 / Math.max(1, Math.floor(fps * Math.sqrt((8 * share * tolerance) / ACCELERATION)));
}

function meshBytes(mesh: DeformingMesh, plan: BakePlan, isCached: boolean): number {
  const { description, positions } = mesh;
  const targets = movesFreely(mesh) && !isCached ? Math.min(plan.maxTargets, plan.frameCount) : 0;
  const vertexBytes = (32 + 24 * targets) * (positions.length / 3);
  return vertexBytes + 4 * description.indices.length + 4 * targets * plan.frameCount;
}

/**
 * What a bake would write, judged without simulating. It throws if the bake would be refused.
 *
 * @example
 * bakeCost(playScene(scene), { format: "glb", fps: 24 }).bytes;
 */
export function bakeCost(simulation: Bakeable, options: BakeCostOptions): BakeCost {
  const { format, ...others } = { ...options };
  parse(z.enum(COSTED_FORMATS), format, ["format"]);
  const kind = format === "pc2" ? "glb" : format;
  const plan = kind === "ply" ? planPoints(simulation, others) : planFile(simulation, others, kind);
  const { forecasts, frameCount: frames } = plan;
  const { objects, meshes = [], swarms = [] } = simulation.frame(1);
  const moving = objects.filter(({ moves }) => moves).length;
  const itemPoses = sumOf(forecasts, ({ poses }) => poses);
  const plain = { frames, files: 1, nodes: 0, keys: 0 };
  if (kind === "ply") {
    const bytes = frames * plyHeader(swarms, 0, 0).length + itemPoses * bytesPerPoint(swarms);
    return { ...plain, files: frames, bytes };
  }
  if (kind === "csv" || kind === "xlsx") {
    return { ...plain, bytes: (moving * frames + itemPoses) * ROW_BYTES[kind] };
  }

  const joints = kind === "fbx" ? 0 : sumOf(meshes, (mesh) => mesh.joints?.length ?? 0);
  const posed = moving + joints;
  const turning = posed * frames + sumOf(forecasts, (each) => (turns(each.swarm) ? each.poses : 0));
  const round = posed * frames + itemPoses - turning;
  const dying = sumOf(forecasts, ({ swarm, poses }) => (swarm.ages ? poses : 0));
  const rotations = turning * keysPerPose(plan, TURNING_SHARES.position);
  const vectors =
    rotations +
    round * keysPerPose(plan, ROUND_SHARES.position) +
    dying * Math.min(1, SCALE_KEYS / plan.fps);
  const items = sumOf(forecasts, ({ most }) => most);
  const each = CLIP_BYTES[kind];
  const cached = format === "pc2" ? meshes.filter(movesFreely) : [];
  const bytes =
    (posed + items) * each.node +
    vectors * each.vector +
    rotations * each.rotation +
    sumOf(cached, ({ positions }) => PC2_HEADER_BYTES + frames * positions.byteLength) +
    sumOf(meshes, (mesh) => meshBytes(mesh, plan, format === "pc2")) *
      (format === "gltf" ? 4 / 3 : 1);
  return {
    frames,
    files: 1 + cached.length,
    nodes: objects.length + meshes.length + joints + swarms.length + items,
    keys: Math.round(vectors + rotations),
    bytes: Math.round(bytes),
  };
}
