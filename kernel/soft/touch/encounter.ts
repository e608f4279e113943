import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point, PointOffsets, PointWide } from "../point";
import { SoftBody } from "../records";
import { laneFacingsOf } from "./facings";
import { FaceShapes, FaceTree, PatchBounds, TouchBlock } from "./records";
import { boundsOf, changesOf, shapesOf } from "./refit";

/** One of the two bodies of a search, and the block of it that is being compared. */
export class Party {
  body: Ref<SoftBody>;
  tree: Ref<FaceTree>;
  bounds: Ref<Span<PatchBounds>>;
  facings: Ref<Span<i32>>;
  changes: Ref<Span<i32>>;
  shapes: Ref<Span<FaceShapes>>;
  block: Ref<TouchBlock>;
  /** How many bytes into the state's points its own begin. */
  start: u32;

  /** The offset, among the state's points, of the block's corner that has this bit. */
  at(corner: i32): u32 {
    return this.start + this.block.at(corner);
  }
  particle(corner: i32): i32 {
    return i32(this.at(corner) / sizeOf<Point>());
  }
  isTriangle(lane: i32): bool {
    return this.block.segments.lane(lane) == 0;
  }
  /** Its shape at rest, by the state's numbers. */
  get rest(): Span<Point> {
    const before = usize(this.body.particles.first) * sizeOf<Point>();
    return view<Span<Point>>(addressOf(this.body.model.rest) - before);
  }
}

/** Pairs of features of one kind, which wait until there are four. */
export class FeatureQueue {
  particles: Inline<PointOffsets, 4>;
  thickness: FloatWide;
  /** 1 where the first feature is the first body's, and −1 where it is the second's. */
  direction: FloatWide;
  count: i32;
  split: i32;

  add(p: u32, q: u32, r: u32, s: u32, direction: f32, thickness: f32): void {
    const lane = this.count;
    this.particles.at(0).bytes.put(lane, p);
    this.particles.at(1).bytes.put(lane, q);
    this.particles.at(2).bytes.put(lane, r);
    this.particles.at(3).bytes.put(lane, s);
    this.direction.setLane(lane, direction);
    this.thickness.setLane(lane, thickness);
    this.count = lane + 1;
  }
  /** Idle lanes must name points. */
  fillFrom(count: i32): void {
    for (let k = 0; k < 4; k++) {
      const bytes = this.particles.at(k).bytes;
      for (let lane = count; lane < LANES; lane++) bytes.put(lane, bytes.at(0));
    }
  }
  gather(points: Span<Point>, corner: i32): PointWide {
    return PointWide.gather(points, this.particles.at(corner));
  }
}

/** What one thread knows as it searches a pair of bodies. */
export class Encounter {
  /** The first body's origin, from the second's. */
  offset: Vec3Wide;
  vertices: FeatureQueue;
  edges: FeatureQueue;
  a: Party;
  b: Party;
  pair: i32;
  isOneBody: i32;
  friction: f32;
  seed: i32;
  /** The first body's face that is being compared with the second's four, and their thicknesses. */
  lane: i32;
  thickness: FloatWide;
  edgeThickness: FloatWide;
  /** What the seed has given. */
  count: i32;
  crossingCount: i32;

  open(pair: i32): void {
    const bodies = scratch.soft.touch.pairs.at(pair);
    enter(this.a, bodies.a);
    enter(this.b, bodies.b);
    this.pair = pair;
    this.isOneBody = i32(bodies.a == bodies.b);
    this.offset = Vec3Wide.splat(this.a.body.origin.sub(this.b.body.origin));
    this.friction = sqrt(this.a.body.model.hide.friction * this.b.body.model.hide.friction);
    this.vertices.split = 1;
    this.vertices.count = 0;
    this.edges.split = 2;
    this.edges.count = 0;
  }
  addVertex(vertex: u32, other: Party, lane: i32, direction: f32, thickness: f32): void {
    if (!other.isTriangle(lane)) return;
    const last = other.at(lane + 2 * LANES);
    this.vertices.add(vertex, other.at(lane), other.at(lane + LANES), last, direction, thickness);
  }
}

function enter(party: Party, index: i32): void {
  const body = state.softBodies.at(index);
  party.body = body;
  party.start = u32(body.particles.first) * u32(sizeOf<Point>());
  party.tree = body.model.faces;
  party.bounds = boundsOf(body);
  party.facings = laneFacingsOf(body);
  party.changes = changesOf(body);
  party.shapes = shapesOf(body);
}
