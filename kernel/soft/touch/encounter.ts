import { FloatWide } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point, PointOffsets } from "../point";
import { SoftBody } from "../records";
import { FaceShapes, FaceTree, PatchBounds } from "./records";
import { boundsOf, shapesOf } from "./refit";

/** One of the two bodies of a search, and the face of it that is being compared. */
export class Party {
  body: Ref<SoftBody>;
  tree: Ref<FaceTree>;
  bounds: Ref<Span<PatchBounds>>;
  shapes: Ref<Span<FaceShapes>>;
  /** With the first again at the end, so that edge k runs from corner k to corner k + 1. */
  corners: Inline<i32, 4>;
  owned: i32;

  get isTriangle(): bool {
    return this.corners.at(1) != this.corners.at(2);
  }
  /** The body's shape at rest, numbered as the state's points are. */
  get rest(): Span<Point> {
    const before = usize(this.body.particles.first) * sizeOf<Point>();
    return view<Span<Point>>(addressOf(this.body.model.rest) - before);
  }
  has(particle: i32): bool {
    const at = this.corners;
    return (i32(at.at(0) == particle) | i32(at.at(1) == particle) | i32(at.at(2) == particle)) != 0;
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

  add(p: i32, q: i32, r: i32, s: i32, direction: f32, thickness: f32): void {
    const lane = this.count;
    const size = i32(sizeOf<Point>());
    this.particles.at(0).bytes.put(lane, p * size);
    this.particles.at(1).bytes.put(lane, q * size);
    this.particles.at(2).bytes.put(lane, r * size);
    this.particles.at(3).bytes.put(lane, s * size);
    this.direction.setLane(lane, direction);
    this.thickness.setLane(lane, thickness);
    this.count = lane + 1;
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
  seed: i32;
  /** What the seed has given. */
  count: i32;
  faultCount: i32;

  open(pair: i32): void {
    const bodies = scratch.soft.touch.pairs.at(pair);
    enter(this.a, bodies.a);
    enter(this.b, bodies.b);
    this.pair = pair;
    this.isOneBody = i32(bodies.a == bodies.b);
    this.offset = Vec3Wide.splat(this.a.body.origin.sub(this.b.body.origin));
    this.vertices.split = 1;
    this.vertices.count = 0;
    this.edges.split = 2;
    this.edges.count = 0;
  }
}

function enter(party: Party, index: i32): void {
  const body = state.softBodies.at(index);
  party.body = body;
  party.tree = body.model.faces;
  party.bounds = boundsOf(body);
  party.shapes = shapesOf(body);
}
