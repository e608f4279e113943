// Soft bodies against themselves and each other. A face is a triangle, or a strand's segment with
// its last corner repeated. Particles are numbered here as in the state's list of points.
import { Bounds } from "../../math/bounds";
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Vec3Wide } from "../../math/vec3-wide";
import { List } from "../../memory/list";
import { Point, PointOffsets } from "../point";
import { SoftContact, SoftFault } from "./contact";

export const PATCH_NEIGHBORS = 8;
/** In `TouchBlock.owned`, corner k has bit k, and the edge that starts there has this bit times that. */
export const OWNS_EDGE = 8;

/** Four faces. Each vertex and edge is owned by one face, so that a pair is met once. */
export class TouchBlock {
  corners: Inline<PointOffsets, 3>;
  radius: FloatWide;
  /** At rest. The height is the least of any face that shares a corner. */
  center: Vec3Wide;
  height: FloatWide;
  owned: Inline<i32, typeof LANES>;
}

/** A node of a body's tree of faces. Its lanes are patches one level down or, at level 0, faces. */
export class FacePatch {
  level: i32;
  firstChild: i32;
  laneCount: i32;
  neighborCount: i32;
  /** Patches of its level, from itself on. */
  neighbors: Inline<i32, typeof PATCH_NEIGHBORS>;
  /** For each, bit 4i + j is set if its own lane i and the other's lane j make one connected piece. */
  joins: Inline<i32, typeof PATCH_NEIGHBORS>;
}

/** The part of a model that collides with soft bodies. */
export class FaceTree {
  blocks: Ref<Span<TouchBlock>>;
  /** One for each block, then the levels above, ending with the root. */
  patches: Ref<Span<FacePatch>>;
  /** For each particle: all bits set, or none where the border turns inward. */
  convexity: Ref<Span<i32>>;
  blockCount: i32;
  patchCount: i32;
  /** The mean length of an edge. */
  spacing: f32;
}

/** A box in each lane. Its low corner is negated, so that a union is a maximum throughout. */
export class BoxWide {
  below: Vec3Wide;
  above: Vec3Wide;
}

export const PATCH_BOUND_COUNT = 13;

/** Where a patch's lanes are now. It starts with `PATCH_BOUND_COUNT` upper bounds. */
export class PatchBounds {
  place: BoxWide;
  motion: BoxWide;
  margin: FloatWide;
  /** A bit for each of some fixed directions that all of a lane's normals are near. */
  facings: Inline<i32, typeof LANES>;
  /** A bit for each lane that this search must look at. */
  changed: i32;

  /** Bit 4i + j is set if its own lane i and the other's lane j face a common direction. */
  facingAlike(other: PatchBounds): i32 {
    const theirs = v128.load(addressOf(other.facings));
    let unlike = 0;
    for (let i = 0; i < LANES; i++) {
      const shared = v128.and(i32x4.splat(this.facings.at(i)), theirs);
      unlike |= i32x4.bitmask(i32x4.eq(shared, i32x4.splat(0))) << (LANES * i);
    }
    return ~unlike;
  }
}

/** A block's faces, now and where they are heading. */
export class FaceShapes {
  corners: Inline<Vec3Wide, 3>;
  ends: Inline<Vec3Wide, 3>;
  normal: Vec3Wide;
  center: Vec3Wide;
  endCenter: Vec3Wide;
  facings: Inline<i32, typeof LANES>;
}

/** What a step keeps for a particle. */
export class Track {
  /** Where it was when the round began, with nothing newly crossed. */
  anchor: Vec3;
  /** 0 if its body is asleep, and otherwise 1. */
  freedom: f32;
  /** The direction in which something firm holds it up, and the last substep in which it did. */
  support: Vec3;
  supportedAt: i32;
  facings: i32;
  /** Set if it began the step on crossed faces. */
  isTangled: i32;
  /** Towards the root of the zone that it moves with, or NONE. */
  zone: i32;
  /** The last pass of this round's repair that moved it, or 0. */
  movedAt: i32;
}

export class ZoneSum {
  shift: Vec3;
  velocity: Vec3;
  mass: f32;
}

/** A body's part in this step. */
export class TouchMember {
  reach: Bounds;
  /** The least of its own and its partners', or HUGE if it is in no pair. */
  spacing: f32;
  firstPatch: i32;
  firstBlock: i32;
}

export class BodyPair {
  constructor(
    public a: i32,
    public b: i32,
    public hasMet: i32,
  ) {}
}

/** Two patches, whose faces one thread compares. */
export class SearchSeed {
  constructor(
    public pair: i32,
    public a: i32,
    public b: i32,
    /** How many contacts it has found, and later where they go. */
    public count: i32,
  ) {}
}

export class TouchScratch {
  /** One for each soft body. */
  members: List<TouchMember>;
  /** The bodies that are in a pair. */
  paired: List<i32>;
  pairs: List<BodyPair>;
  tracks: List<Track>;
  /** How far each particle is expected to go in the round, and how far it may stray from that. */
  motions: List<Point>;
  /** The points before rigid bodies pushed them in this substep. */
  unsupported: List<Point>;
  bounds: List<PatchBounds>;
  shapes: List<FaceShapes>;
  seeds: List<SearchSeed>;
  found: List<SoftContact>;
  contacts: List<SoftContact>;
  /** The contacts that are closed, or nearly, in this substep. */
  pressed: List<i32>;
  faults: List<SoftFault>;
  zoneSums: List<ZoneSum>;
  anyTangled: i32;
  /** A search looks only at faces that this pass of the repair, or a later one, has moved. */
  since: i32;
  /** The substep of the last search. Until the next, only what a repair moves needs refitting. */
  fittedAt: i32;
  /** Whether it looks for contacts, or only for faults. */
  wantsContacts: i32;
  /** The substeps that are done, and those at which the round began and must end. */
  clock: i32;
  roundStart: i32;
  roundEnd: i32;
}
