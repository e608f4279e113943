// Soft bodies against themselves and each other. A face is a triangle, or a strand's segment with
// its last corner repeated. Particles are numbered here as in the state's list of points.
import { Bounds } from "../../math/bounds";
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Vec3Wide } from "../../math/vec3-wide";
import { List } from "../../memory/list";
import { Point, PointOffsets } from "../point";
import { SoftContact, SoftFault } from "./contact";
import { CornerValues, FaceWide } from "./corners";

export const PATCH_NEIGHBORS = 8;

/** Four faces. Each vertex and edge is owned by one face, so that a pair is met once. */
export class TouchBlock {
  corners: Inline<PointOffsets, 3>;
  radius: FloatWide;
  /**
   * At rest. The reach is its furthest corner's, or 0 if it is to count as stretched at all times. The
   * height is the least of any face that shares a corner.
   */
  center: Vec3Wide;
  reach: FloatWide;
  height: FloatWide;
  /** 1 for a segment, and 0 for a triangle. */
  segments: FloatWide;
  /** The bits of its vertices and edges. */
  owned: i32;

  /** The offset of the point at the corner that has this bit. */
  at(corner: i32): u32 {
    return view<Span<u32>>(addressOf(this.corners)).at(corner);
  }
  /** The bits of its corners that one face of another block has too. */
  sharedWith(other: TouchBlock, lane: i32): i32 {
    const last = other.isCornerOf(lane, this.corners.at(2)) << (2 * LANES);
    const middle = other.isCornerOf(lane, this.corners.at(1)) << LANES;
    return other.isCornerOf(lane, this.corners.at(0)) | middle | last;
  }
  /** The same corners, by their places in that face. */
  sharesOf(other: TouchBlock, lane: i32): i32 {
    const last = this.lanesWith(other.at(lane + 2 * LANES)) << (2 * LANES);
    const middle = this.lanesWith(other.at(lane + LANES)) << LANES;
    return this.lanesWith(other.at(lane)) | middle | last;
  }
  private isCornerOf(lane: i32, points: PointOffsets): i32 {
    const firstTwo = points.equal(this.at(lane)).or(points.equal(this.at(lane + LANES)));
    return firstTwo.or(points.equal(this.at(lane + 2 * LANES))).bits();
  }
  private lanesWith(point: u32): i32 {
    const firstTwo = this.corners.at(0).equal(point).or(this.corners.at(1).equal(point));
    return firstTwo.or(this.corners.at(2).equal(point)).bits();
  }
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

  /** Spare slots follow the others, and join nothing. */
  joinsWith(other: i32): i32 {
    const wanted = i32x4.splat(other);
    const first = i32x4.eq(v128.load(addressOf(this.neighbors)), wanted);
    const last = i32x4.eq(v128.load(addressOf(this.neighbors), 16), wanted);
    const slots = i32x4.bitmask(first) | (i32x4.bitmask(last) << LANES);
    return this.joins.at(ctz(slots) & (PATCH_NEIGHBORS - 1)) * i32(slots != 0);
  }
}

/** The part of a model that collides with soft bodies. */
export class FaceTree {
  blocks: Ref<Span<TouchBlock>>;
  /** One for each block, then the levels above, ending with the root. */
  patches: Ref<Span<FacePatch>>;
  /** For each particle: all bits set, or none where the border turns inward. */
  convexity: Ref<Span<i32>>;
  /** The faces round each particle: its share of `stars` starts here, and ends where the next starts. */
  starStarts: Ref<Span<i32>>;
  stars: Ref<Span<i32>>;
  blockCount: i32;
  patchCount: i32;
  /** The mean length of an edge. */
  spacing: f32;
}

/** How far four lanes reach along one axis. Low ends are negated, so that a union is a maximum throughout. */
export class Extents {
  constructor(
    public belowNow: FloatWide,
    public aboveNow: FloatWide,
    public belowThen: FloatWide,
    public aboveThen: FloatWide,
  ) {}

  static around(now: CornerValues, then: CornerValues, room: FloatWide): Extents {
    return new Extents(
      room.sub(now.least()),
      room.add(now.most()),
      room.sub(then.least()),
      room.add(then.most()),
    );
  }
  clone(): Extents {
    return new Extents(this.belowNow, this.aboveNow, this.belowThen, this.aboveThen);
  }
  /** Bit 4 · lane + j is set unless that lane and the others' lane j are apart the same way at both times. */
  meets(lane: i32, others: Extents, offset: FloatWide): i32 {
    const forth = others.belowNow
      .plus(this.aboveNow.lane(lane))
      .max(others.belowThen.plus(this.aboveThen.lane(lane)));
    const back = others.aboveNow
      .plus(this.belowNow.lane(lane))
      .max(others.aboveThen.plus(this.belowThen.lane(lane)));
    return forth.add(offset).min(back.sub(offset)).positive().bits() << (LANES * lane);
  }
}

export const PATCH_BOUND_COUNT = 12;

/** Where a patch's lanes are, now and at the end of the round. That is `PATCH_BOUND_COUNT` upper bounds. */
export class PatchBounds {
  axes: Inline<Extents, 3>;

  surround(now: FaceWide, then: FaceWide, room: FloatWide): void {
    this.axes.put(0, Extents.around(now.xs, then.xs, room));
    this.axes.put(1, Extents.around(now.ys, then.ys, room));
    this.axes.put(2, Extents.around(now.zs, then.zs, room));
  }
}

/** A block's faces, now and where they are heading. */
export class FaceShapes {
  now: FaceWide;
  then: FaceWide;
  /** How far each may stray. */
  margin: FloatWide;
  /** A bit for each that reaches much further from its centre than it does at rest. */
  stretched: i32;
}

/** Where a particle is foreseen to go. */
export class Path {
  /** Its end, and 1 / how far the particle may stray from it. */
  goal: Point;
  /** Its move in each substep, and the margin within which its contacts were found. */
  pace: Point;

  /** Along each axis, as a share of what it may, with this many substeps left. */
  strayOf(point: Point, left: f32): FloatWide {
    const stray = point.wide.sub(this.goal.wide).add(this.pace.wide.times(left));
    return stray
      .abs()
      .times(this.goal.weight)
      .mul(FloatWide.of(1, 1, 1, 0));
  }
}

/** What a step keeps for a particle. */
export class Track {
  /** Where it was when the round began, with nothing newly crossed. */
  anchor: Vec3;
  /** 0 if its body is asleep, and otherwise 1. */
  freedom: f32;
  /** How something firm has pushed it, and the last substep in which it did. */
  support: Vec3;
  supportedAt: i32;
  /** How many layers lie between it and that. */
  layer: i32;
  /** Set if it began the step on crossed faces. */
  isTangled: i32;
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
  /** Where the next of its contacts goes, as they are collected. Of an old seed: the next in its chain. */
  next: i32;
  /** Of an old seed: the new one that takes its contacts, or NONE. */
  heir: i32;

  constructor(
    public pair: i32,
    public a: i32,
    public b: i32,
    /** How many contacts it has found. */
    public count: i32,
    public hasCrossings: i32,
    /** Set if it has an old seed's contacts, and needs no search. */
    public isAdopted: i32,
  ) {}
}

export class TouchScratch {
  /** One for each soft body. */
  members: List<TouchMember>;
  /** The bodies that are in a pair. */
  paired: List<i32>;
  pairs: List<BodyPair>;
  tracks: List<Track>;
  paths: List<Path>;
  /** For each particle: towards the root of the zone that it moves with, or NONE... */
  zones: List<i32>;
  /** ...the last pass of this round's repair that moved it, or 0... */
  movedAt: List<i32>;
  /** ...and the directions that all faces round it are near. */
  facings: List<i32>;
  /** The same for each face alone, and for each lane of a patch. */
  ownFacings: List<i32>;
  laneFacings: List<i32>;
  /** All that the last search for contacts went by, if it was for a first round. Then its seeds... */
  premises: List<FloatWide>;
  oldSeeds: List<SearchSeed>;
  /** ...and, for each patch, the first of a chain of them. */
  firstSeeds: List<i32>;
  /** How far each particle is expected to go in the round, and how far it may stray from that. */
  motions: List<Point>;
  /** The points before rigid bodies pushed them in this substep. */
  unsupported: List<Point>;
  /** For each four points in a row, the last substep of this step in which a contact moved one, or 0. */
  pushedAt: List<i32>;
  bounds: List<PatchBounds>;
  /** For each patch, a bit for each lane that this search must look at. */
  changes: List<i32>;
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
  /** The substep of the last search. */
  fittedAt: i32;
  /** Whether it looks for contacts, or only for faults. */
  wantsContacts: i32;
  /** The substeps that are done, that of the last search for contacts, and that at which the round ends. */
  clock: i32;
  searchedAt: i32;
  roundEnd: i32;
}
