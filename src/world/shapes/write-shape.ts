// Lays a shape out in the kernel's memory: its record, then its lists, in one block.
import { hullOf } from "../../geometry/hull.ts";
import { boundsOf } from "../../geometry/points.ts";
import { prepareHeightfield } from "../../geometry/heightfield-collision.ts";
import { type PreparedMesh, prepareMesh } from "../../geometry/triangle-mesh.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import type { ShapePart, SimpleShape } from "../../schema/index.ts";
import {
  ChildLayout,
  LANES,
  MAX_FACE_CORNERS,
  ShapeLayout,
  ShapeType,
} from "../generated/layout.ts";
import { type Kernel, WORD } from "../kernel.ts";
import type { Solid } from "./solid.ts";

/** A block of the kernel's memory. */
export interface Block {
  readonly address: number;
  readonly bytes: number;
}

/** A list that a shape points to, and the field that holds its address. */
type Attachment = [field: number, words: Float32Array | Int32Array];

const roundUp = (count: number): number => Math.ceil(count / LANES) * LANES;

function writeRecord(kernel: Kernel, type: number, solid: Solid, lists: Attachment[] = []): Block {
  const words = lists.reduce(
    (sum, [, list]) => sum + roundUp(list.length),
    roundUp(ShapeLayout.words),
  );
  const address = kernel.exports.allocate(words * WORD);
  const at = address / WORD;
  const { ints, floats } = kernel;
  ints.fill(0, at, at + ShapeLayout.words);
  ints[at + ShapeLayout.type] = type;
  floats[at + ShapeLayout.innerRadius] = solid.innerRadius;
  floats.set(solid.center, at + ShapeLayout.center);
  let next = at + roundUp(ShapeLayout.words);
  for (const [field, list] of lists) {
    ints[at + field] = next * WORD;
    (list instanceof Float32Array ? floats : ints).set(list, next);
    next += roundUp(list.length);
  }
  return { address, bytes: words * WORD };
}

function writePlain(kernel: Kernel, type: number, solid: Solid, half: Vec3, radius = 0): Block {
  const block = writeRecord(kernel, type, solid);
  kernel.write(block.address / WORD + ShapeLayout.half, half);
  kernel.floats[block.address / WORD + ShapeLayout.radius] = radius;
  return block;
}

/** Rows of numbers as blocks of four, column by column. The last row fills the last block. */
function toLanes(rows: readonly number[][]): Float32Array {
  const width = rows[0].length;
  const lanes = new Float32Array(roundUp(rows.length) * width);
  for (let i = 0; i < roundUp(rows.length); i++) {
    const start = (i - (i % LANES)) * width + (i % LANES);
    rows[Math.min(i, rows.length - 1)].forEach(
      (value, column) => (lanes[start + column * LANES] = value),
    );
  }
  return lanes;
}

/** A face with very many corners is clipped as an even choice of them. */
function thin(corners: readonly number[]): number[] {
  const count = Math.min(corners.length, MAX_FACE_CORNERS);
  return Array.from({ length: count }, (_, i) => corners[Math.floor((i * corners.length) / count)]);
}

function writeHull(kernel: Kernel, shape: SimpleShape & { type: "hull" }, solid: Solid): Block {
  const { vertices, faces } = hullOf(shape);
  const outlines = faces.map(({ corners }) => thin(corners));
  let first = 0;
  const ranges = outlines.flatMap(({ length }) => [(first += length) - length, length]);
  const block = writeRecord(kernel, ShapeType.Hull, solid, [
    [ShapeLayout.hull.vertices, toLanes(vertices)],
    [ShapeLayout.hull.planes, toLanes(faces.map(({ normal, offset }) => [...normal, offset]))],
    [ShapeLayout.hull.faces, Int32Array.from(ranges)],
    [ShapeLayout.points, Float32Array.from(outlines.flat().flatMap((corner) => vertices[corner]))],
  ]);
  const at = block.address / WORD;
  const { low, high } = boundsOf(vertices.flat());
  kernel.write(at + ShapeLayout.middle, vec3.lerp(low, high, 0.5));
  kernel.write(at + ShapeLayout.half, vec3.scale(vec3.subtract(high, low), 0.5));
  kernel.ints[at + ShapeLayout.count] = faces.length;
  kernel.ints[at + ShapeLayout.hull.vertexBlocks] = roundUp(vertices.length) / LANES;
  kernel.ints[at + ShapeLayout.hull.planeBlocks] = roundUp(faces.length) / LANES;
  return block;
}

function indexed(kernel: Kernel, block: Block, count: number): Block {
  kernel.ints[block.address / WORD + ShapeLayout.count] = count;
  kernel.exports.indexParts(block.address);
  return block;
}

function writeMesh(
  kernel: Kernel,
  { positions, indices, opposites }: PreparedMesh,
  solid: Solid,
): Block {
  const triangles = new Int32Array(2 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    const at = 2 * i - (i % 3);
    triangles[at] = indices[i];
    triangles[at + 3] = opposites[i];
  }
  const block = writeRecord(kernel, ShapeType.Mesh, solid, [
    [ShapeLayout.points, positions],
    [ShapeLayout.triangles, triangles],
  ]);
  return indexed(kernel, block, indices.length / 3);
}

export function writeShape(kernel: Kernel, shape: SimpleShape, solid: Solid): Block {
  switch (shape.type) {
    case "sphere":
      return writePlain(kernel, ShapeType.Sphere, solid, [0, 0, 0], shape.radius);
    case "capsule":
      return writePlain(kernel, ShapeType.Capsule, solid, [0, shape.height / 2, 0], shape.radius);
    case "box":
      return writePlain(kernel, ShapeType.Box, solid, vec3.scale(shape.size, 0.5));
    case "cylinder":
    case "cone": {
      const type = shape.type === "cone" ? ShapeType.Cone : ShapeType.Cylinder;
      return writePlain(kernel, type, solid, [shape.radius, shape.height / 2, shape.radius]);
    }
    case "plane":
      return writeRecord(kernel, ShapeType.Plane, solid);
    case "hull":
      return writeHull(kernel, shape, solid);
    case "mesh":
      return writeMesh(kernel, prepareMesh(shape.positions, shape.indices), solid);
    case "heightfield":
      return writeMesh(kernel, prepareHeightfield(shape), solid);
  }
}

/** `addresses` are those of the parts' shapes. */
export function writeCompound(
  kernel: Kernel,
  parts: ShapePart[],
  addresses: number[],
  solid: Solid,
): Block {
  const words = new Int32Array(parts.length * ChildLayout.words);
  const floats = new Float32Array(words.buffer);
  parts.forEach(({ position, rotation }, i) => {
    floats.set([...position, ...rotation], i * ChildLayout.words + ChildLayout.pose.at);
    words[i * ChildLayout.words + ChildLayout.shape] = addresses[i];
  });
  return indexed(
    kernel,
    writeRecord(kernel, ShapeType.Compound, solid, [[ShapeLayout.children, words]]),
    parts.length,
  );
}
