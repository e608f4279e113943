import { cos, sin } from "../../math/index.ts";
import type { Mesh } from "./mesh.ts";

/** Facets around a full circle. With these, a surface is within 0.5% of its radius of the true one. */
const SEGMENTS = 48;

/** A circle about the Y axis, with the surface's normal there in the same two coordinates. */
interface Ring {
  readonly radius: number;
  readonly y: number;
  readonly normal: readonly [outward: number, up: number];
}

/** The surface through rings that are listed from the bottom up. One listed twice is a sharp edge. */
function revolvedMesh(rings: readonly Ring[], segments: number): Mesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const indices: number[] = [];
  rings.forEach(({ radius, y, normal: [outward, up] }, ring) => {
    for (let segment = 0; segment < segments; segment++) {
      const angle = (2 * Math.PI * segment) / segments;
      const [x, z] = [sin(angle), cos(angle)];
      positions.push(radius * x, y, radius * z);
      normals.push(outward * x, up, outward * z);
      if (ring === 0 || (rings[ring - 1].radius === radius && rings[ring - 1].y === y)) continue;
      const here = ring * segments + segment;
      const next = ring * segments + ((segment + 1) % segments);
      // At a pole, one of the two triangles would have no area.
      if (rings[ring - 1].radius > 0) indices.push(here - segments, next - segments, here);
      if (radius > 0) indices.push(next - segments, next, here);
    }
  });
  return { positions, normals, indices };
}

/** The upper half of a sphere that is centred at height `y`. */
function dome(radius: number, y: number, segments = SEGMENTS): Ring[] {
  const quarter = segments / 4;
  return Array.from({ length: quarter + 1 }, (_, i): Ring => {
    const latitude = ((Math.PI / 2) * i) / quarter;
    const [outward, up] = i === quarter ? [0, 1] : [cos(latitude), sin(latitude)];
    return { radius: radius * outward, y: y + radius * up, normal: [outward, up] };
  });
}

function upsideDown(rings: readonly Ring[]): Ring[] {
  return rings
    .map(({ radius, y, normal }): Ring => ({ radius, y: -y, normal: [normal[0], -normal[1]] }))
    .reverse();
}

/** A capsule along Y; with no height, a sphere. */
export function capsuleMesh(radius: number, height: number, segments = SEGMENTS): Mesh {
  const top = dome(radius, height / 2, segments);
  return revolvedMesh([...upsideDown(top.slice(height > 0 ? 0 : 1)), ...top], segments);
}

/** The bottom, side and top of a capsule of radius 1 and height 1, each about its own origin. */
export function capsuleParts(): Mesh[] {
  const side = [-0.5, 0.5].map((y): Ring => ({ radius: 1, y, normal: [1, 0] }));
  return [upsideDown(dome(1, 0)), side, dome(1, 0)].map((rings) => revolvedMesh(rings, SEGMENTS));
}

/** A closed solid with a flat base and a straight side, whose top may be a point. */
function frustumMesh(base: number, top: number, height: number, segments: number): Mesh {
  const y = height / 2;
  const slant = Math.hypot(height, base - top);
  const side = [height / slant, (base - top) / slant] as const;
  const rings: Ring[] = [
    { radius: 0, y: -y, normal: [0, -1] },
    { radius: base, y: -y, normal: [0, -1] },
    { radius: base, y: -y, normal: side },
    { radius: top, y, normal: side },
  ];
  if (top > 0) rings.push({ radius: top, y, normal: [0, 1] }, { radius: 0, y, normal: [0, 1] });
  return revolvedMesh(rings, segments);
}

export function cylinderMesh(radius: number, height: number, segments = SEGMENTS): Mesh {
  return frustumMesh(radius, radius, height, segments);
}

export function coneMesh(radius: number, height: number, segments = SEGMENTS): Mesh {
  return frustumMesh(radius, 0, height, segments);
}
