// Finds the edges and triangles of a soft body that a piece's wires can reach.
import { Nearest } from "../../contacts/simplex";
import { Bounds } from "../../math/bounds";
import { Mat3 } from "../../math/mat3";
import { greater } from "../../math/scalar";
import { NONE } from "../../memory/list";
import { ShapeType } from "../../shapes/shape";
import { scratch } from "../../state/scratch";
import { boundsBetween, Point } from "../point";
import { SoftModel } from "../records";
import { borrowFor } from "./press";
import { Piece } from "./records";
import { nearestToWire } from "./touch-wires";
import { BULGE_SHARE, LEAST_RADIUS, LOAN_RANGE_SHARE } from "./tuning";
import { bulgeOf, listWires, Wire, WireSearch } from "./wires";

/** The elements are the triangles and then the strands' segments. This many share a box. */
const SWATCH = 16;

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
  const radius = greater(model.hide.radius, LEAST_RADIUS);
  const whole = Bounds.around(shape.middle, shape.half).grow(shape.radius + radius);
  const search = new WireSearch(whole, model.hide.span, BULGE_SHARE * radius);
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
    if (shape.type == ShapeType.Mesh) {
      search.bounds = bounds;
      listWires(shape, search);
    } else {
      if (listed == NONE) {
        listWires(shape, search);
        listed = all.wires.length;
        all.wires.reserve(2 * listed);
      }
      all.wires.length = listed;
      for (let i = 0; i < listed; i++)
        if (all.wires.at(i).bounds.overlaps(bounds)) all.wires.push(all.wires.at(i));
    }
    if (all.wires.length == max(listed, 0)) continue;
    for (let i = swatch * SWATCH; i < min((swatch + 1) * SWATCH, count); i++)
      gatherElement(piece, points, i, max(listed, 0));
  }
}

function gatherElement(piece: Piece, points: Span<Point>, element: i32, firstWire: i32): void {
  const model = piece.meeting.soft.model;
  const radius = greater(model.hide.radius, LEAST_RADIUS);
  const wires = scratch.softRigid.wires;
  const isTriangle = element < model.triangleCount;
  const edges = isTriangle ? model.hide.ownEdges.at(element) : 1;
  const local = new Mat3(
    piece.frame.toLocal(points.at(cornerOf(model, element, 0)).vector),
    piece.frame.toLocal(points.at(cornerOf(model, element, 1)).vector),
    piece.frame.toLocal(points.at(cornerOf(model, element, 2)).vector),
  );
  const tight = new Bounds(local.x, local.x).including(local.y).including(local.z);
  const bounds = tight.grow(radius + piece.meeting.odometer.reach);
  const span = tight.size().length() + piece.meeting.obstacle.move.whole.length();
  for (let i = firstWire; i < wires.length; i++) {
    const wire = wires.at(i);
    if (!wire.bounds.overlaps(bounds)) continue;
    if (wire.radius > 0 && bulgeOf(wire.radius, span) < BULGE_SHARE * radius) continue;
    const wanted = wire.isCorner ? i32(isTriangle) : edges;
    for (let k = 0; k < 3; k++)
      if ((wanted >> k) & 1) addSnag(piece, wire, element, local, k, radius);
  }
}

/** With the element's corners from the `first` on. */
function addSnag(
  piece: Piece,
  wire: Wire,
  element: i32,
  local: Mat3,
  first: i32,
  radius: f32,
): void {
  const meeting = piece.meeting;
  const model = meeting.soft.model;
  const second = (first + 1) % 3;
  const third = wire.isCorner ? 2 : second;
  const corners = new Mat3(
    local.column(first).sub(wire.start),
    local.column(second).sub(wire.start),
    local.column(third).sub(wire.start),
  );
  const nearest = new Nearest();
  nearestToWire(corners, wire.end.sub(wire.start), wire.isCorner, nearest);
  const gap = nearest.point.length() - wire.radius - radius;
  if (!(gap < meeting.odometer.reach)) return;

  const snags = scratch.softRigid.snags;
  const snag = snags.at(snags.extend());
  snag.wire = wire;
  snag.due = gap;
  snag.grip.start(
    cornerOf(model, element, first),
    cornerOf(model, element, second),
    cornerOf(model, element, third),
  );
  if (meeting.obstacle.isDynamic && gap < LOAN_RANGE_SHARE * model.hide.span)
    borrowFor(meeting, snag.grip);
}
