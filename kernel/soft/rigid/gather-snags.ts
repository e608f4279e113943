// Finds the edges and triangles of a soft body that a piece's wires can reach.
import { Nearest } from "../../contacts/simplex";
import { Bounds } from "../../math/bounds";
import { LANES } from "../../math/float-wide";
import { Mat3 } from "../../math/mat3";
import { greater } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { NONE } from "../../memory/list";
import { ShapeType } from "../../shapes/shape";
import { scratch } from "../../state/scratch";
import { boundsBetween, Point, PointWide } from "../point";
import { SoftModel } from "../records";
import { borrowFor, recovery } from "./press";
import { NearElement, Piece } from "./records";
import { splatAxes } from "./touch-particles";
import { nearestToWire } from "./touch-wires";
import { BULGE_SHARE, LEAST_RADIUS, LOAN_RANGE_SHARE } from "./tuning";
import { bulgeOf, listWires, WireSearch } from "./wires";

/** The elements are the triangles and then the strands' segments. This many share a box. */
const SWATCH = 16;
/** Among an element's parts. */
const FACE = 8;

function cornerOf(model: SoftModel, element: i32, corner: i32): i32 {
  if (element < model.triangleCount) return model.triangles.at(3 * element + corner);
  return model.segments.at(2 * (element - model.triangleCount) + min(corner, 1));
}

function boundSwatches(model: SoftModel, points: Span<Point>): void {
  const count = model.triangleCount + model.segmentCount;
  for (let first = 0; first < count; first += SWATCH) {
    const low = points.at(cornerOf(model, first, 0)).wide.clone();
    const high = low.clone();
    for (let i = first; i < min(first + SWATCH, count); i++) {
      for (let k = 0; k < 3; k++) {
        const point = points.at(cornerOf(model, i, k)).wide;
        low.copy(low.min(point));
        high.copy(high.max(point));
      }
    }
    scratch.softRigid.swatchBounds.push(boundsBetween(low, high));
  }
}

/** `near` is a box round the piece, with room for all that can reach it. */
export function gatherSnags(piece: Piece, points: Span<Point>, near: Bounds): void {
  const all = scratch.softRigid;
  const meeting = piece.meeting;
  const model = meeting.soft.model;
  const shape = piece.shape;
  const radius = radiusOf(model);
  const whole = Bounds.around(shape.middle, shape.half).grow(shape.radius + radius);
  const search = new WireSearch(whole, model.hide.span, BULGE_SHARE * radius, 0);
  if (shape.type == ShapeType.Plane) return;
  // What moves may stretch the mesh before it.
  const travel = meeting.obstacle.move.whole.length();
  const isBlunt =
    shape.radius > 0 && bulgeOf(shape.radius, search.span + travel) < search.tolerance;
  if (isBlunt && !meeting.obstacle.isDynamic) return;

  if (all.swatchBounds.length == 0) boundSwatches(model, points);
  const count = model.triangleCount + model.segmentCount;
  const inverse = piece.frame.inverse();
  const margin = radius + meeting.odometer.reach;
  // A convex shape's wires are listed once, and each swatch's share is put after them.
  let listed = NONE;
  for (let swatch = 0; swatch < all.swatchBounds.length; swatch++) {
    if (!all.swatchBounds.at(swatch).overlaps(near)) continue;
    const bounds = all.swatchBounds.at(swatch).transform(inverse).grow(margin);
    const isMesh = shape.type == ShapeType.Mesh;
    if (isMesh) search.bounds = bounds;
    if (isMesh || listed == NONE) {
      listWires(shape, search);
      listed = all.wires.length;
    }
    const firstWire = isMesh ? search.first : all.wires.length;
    all.wires.reserve(all.wires.length + listed - search.first);
    for (let i = search.first; i < listed && !isMesh; i++)
      if (all.wires.at(i).bounds.overlaps(bounds)) all.wires.push(all.wires.at(i));
    if (all.wires.length == firstWire) continue;
    for (let i = swatch * SWATCH; i < min((swatch + 1) * SWATCH, count); i++)
      gatherElement(piece, points, i, firstWire);
  }
}

function gatherElement(piece: Piece, points: Span<Point>, index: i32, firstWire: i32): void {
  const all = scratch.softRigid;
  const model = piece.meeting.soft.model;
  const element = all.elements.at(all.elements.extend());
  for (let k = 0; k < LANES; k++)
    element.corners.bytes.put(k, u32(cornerOf(model, index, min(k, 2))) * u32(sizeOf<Point>()));
  const arms = PointWide.gather(points, element.corners).vector.sub(
    Vec3Wide.splat(piece.frame.origin),
  );
  element.starts = splatAxes(piece.frame.axes).applyTransposed(arms);
  element.parts = index < model.triangleCount ? model.hide.ownEdges.at(index) | FACE : 1;
  element.firstWire = firstWire;
  element.endWire = all.wires.length;
  element.travelled = 0;
  const bounds = boundsOf(element).grow(radiusOf(model) + piece.meeting.odometer.reach);
  while (element.firstWire < element.endWire) {
    if (all.wires.at(element.firstWire).bounds.overlaps(bounds)) break;
    element.firstWire++;
  }
  if (element.firstWire == element.endWire) all.elements.length--;
  else listSnags(piece, element, 0);
}

function boundsOf(element: NearElement): Bounds {
  const local = element.starts;
  return new Bounds(local.lane(0), local.lane(0)).including(local.lane(1)).including(local.lane(2));
}

function radiusOf(model: SoftModel): f32 {
  return greater(model.hide.radius, LEAST_RADIUS);
}

/** Lists anew what it may touch within `travel` of where it began the substep. */
export function listSnags(piece: Piece, element: NearElement, travel: f32): void {
  const all = scratch.softRigid;
  const meeting = piece.meeting;
  const model = meeting.soft.model;
  const radius = radiusOf(model);
  const loanRange = LOAN_RANGE_SHARE * model.hide.span;
  const reach = travel + loanRange + 2 * recovery();
  const tight = boundsOf(element);
  const bounds = tight.grow(radius + reach);
  const span = tight.size().length() + meeting.obstacle.move.whole.length();
  const nearest = new Nearest();
  const starts = new Mat3(element.starts.lane(0), element.starts.lane(1), element.starts.lane(2));
  element.horizon = element.travelled + reach;
  element.firstSnag = all.snags.length;
  for (let i = element.firstWire; i < element.endWire; i++) {
    const wire = all.wires.at(i);
    if (!wire.bounds.overlaps(bounds)) continue;
    if (wire.radius > 0 && bulgeOf(wire.radius, span) < BULGE_SHARE * radius) continue;
    const wanted = wire.isCorner ? element.parts / FACE : element.parts;
    for (let first = 0; first < 3; first++) {
      if (((wanted >> first) & 1) == 0) continue;
      const second = (first + 1) % 3;
      const third = wire.isCorner ? 2 : second;
      const corners = new Mat3(
        starts.column(first).sub(wire.start),
        starts.column(second).sub(wire.start),
        starts.column(third).sub(wire.start),
      );
      nearestToWire(corners, wire.end.sub(wire.start), wire.isCorner, nearest);
      const gap = nearest.point.length() - wire.radius - radius;
      if (!(gap < reach)) continue;
      const snag = all.snags.at(all.snags.extend());
      const at = element.corners;
      snag.wireIndex = i;
      snag.due = element.travelled + gap;
      snag.grip.start(at.particle(first), at.particle(second), at.particle(third));
      if (meeting.obstacle.isDynamic && gap < loanRange) borrowFor(meeting, snag.grip);
    }
  }
  element.endSnag = all.snags.length;
}
