import { pointAt } from "../../geometry/points.ts";
import { smoothNormals } from "../../geometry/smooth-normals.ts";
import { vec3 } from "../../math/index.ts";
import { NO_SHEET, type Lowered } from "../lowered.ts";
import type { ClosedMesh } from "../mesh/closed.ts";
import { dashpotsOf } from "./dashpots.ts";
import { solidOf } from "../solid/solid.ts";
import { cageOf } from "./cage.ts";
import { carry } from "./carry.ts";
import { fit } from "./fit.ts";
import type { JellySettings } from "./format.ts";
import { Grid } from "./grid.ts";
import { facesOf, type LatticeNode, nodesOf, positionsOf } from "./lattice.ts";
import { sampleSurface } from "./samples.ts";
import { SurfaceTree } from "../solid/surface-tree.ts";

const USUAL_DENSITY = 1000;
/** A column of height H shortens by ρ g H / 2E of it. */
const USUAL_SLUMP = 0.04;
const GRAVITY = 9.81;
/** Of its slowest sway. */
const USUAL_DAMPING_RATIO = 0.07;
/** What viscosity adds to the damping of that sway. It stills a bounce several times as fast. */
const VISCOUS_SHARE = 0.25;
const USUAL_FRICTION = 0.8;
/** In cells. The mesh floats by half of this. */
const USUAL_THICKNESS = 0.04;
/**
 * Each tetrahedron's resistance to a change of volume, over the shear modulus: a Poisson's ratio
 * of 0.46. Much more would lock the lattice, so one pressure on the whole skin does the rest.
 */
const SQUEEZE_RATIO = 12;
/** That pressure's limit, in Young's moduli. Past it the volume yields, so that it can be crushed. */
const MOST_PRESSURE = 2;
/** How many substeps a shear wave takes to cross a cell. With fewer, it is softer than was asked. */
const SUBSTEPS_A_CELL = 4;
/** Of the mean. A lighter node, at a corner, would be too weak in contacts. */
const LEAST_MASS = 0.25;
/** The cosine of the angle between the two sides of a seam, below which it is drawn as a crease. */
const CREASE = 0.8;

const LOOK = { color: "#46c46e", roughness: 0.2, metalness: 0 };

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

function massesOf(nodes: readonly LatticeNode[], mass: number): Float32Array {
  const shares = nodes.map(({ tetrahedra }) => sum([...tetrahedra].map(({ volume }) => volume)));
  const least = (LEAST_MASS * sum(shares)) / shares.length;
  const floored = shares.map((share) => Math.max(share, least));
  const scale = mass / sum(floored);
  return Float32Array.from(floored, (share) => share * scale);
}

/** For each vertex, the first at its place that faces much the same way. */
function twinsOf({ particleOf, indices }: ClosedMesh, vertices: Float64Array): Uint32Array {
  const normals = smoothNormals(vertices, indices, new Float32Array(vertices.length));
  const firsts: number[][] = [];
  return particleOf.map((particle, vertex) => {
    const twin = (firsts[particle] ??= []).find(
      (other) => vec3.dot(pointAt(normals, other), pointAt(normals, vertex)) > CREASE,
    );
    if (twin === undefined) firsts[particle].push(vertex);
    return twin ?? vertex;
  });
}

export function lowerJelly(jelly: JellySettings): Lowered {
  const {
    mesh,
    size,
    pitch: wanted,
    halved,
  } = solidOf(jelly, {
    cells: jelly.resolution,
    usualCount: 200,
    mostCells: 24,
    shapeEdge: 0.45,
    longestEdge: 1.5,
  });
  const grid = new Grid(mesh.points, wanted);
  const { pitch } = grid;
  const surface = new SurfaceTree(mesh.points, mesh.triangles);
  const samples = sampleSurface(mesh, pitch / 3);
  const lattice = cageOf(grid, surface, samples);
  fit(lattice, surface, samples, pitch);

  const nodes = nodesOf(lattice);
  const numbers = new Map(nodes.map((node, number) => [node, number]));
  const numbered = (list: LatticeNode[]) => Uint32Array.from(list, (node) => numbers.get(node)!);
  const vertices = new Float64Array(3 * mesh.particleOf.length);
  mesh.particleOf.forEach((point, vertex) => vertices.set(pointAt(mesh.points, point), 3 * vertex));
  const carried = carry(lattice, vertices, pitch);

  const positions = Float32Array.from(positionsOf(nodes).flat());
  const particles = numbered([...lattice].flatMap((tetrahedron) => tetrahedron.nodes));
  const volumes = [...lattice].map((tetrahedron) => tetrahedron.volume);
  const volume = sum(volumes);
  const mass = jelly.mass ?? (jelly.density ?? USUAL_DENSITY) * mesh.volume;
  const density = mass / mesh.volume;
  const young = jelly.youngsModulus ?? (density * GRAVITY * size) / (2 * USUAL_SLUMP);
  const shearModulus = young / 3;
  const waveSpeed = Math.sqrt(shearModulus / density);
  // A cube that is stuck to the floor sways at about ω = c / H.
  const damping = jelly.damping ?? (2 * USUAL_DAMPING_RATIO * waveSpeed) / size;
  const viscosity = VISCOUS_SHARE * damping * density * size * size;
  return {
    look: LOOK,
    halved,
    model: {
      ...NO_SHEET,
      positions,
      masses: massesOf(nodes, mass),
      radii: new Float32Array(nodes.length).fill((jelly.thickness ?? USUAL_THICKNESS * pitch) / 2),
      triangles: numbered(facesOf(lattice).flat()),
      friction: jelly.friction ?? USUAL_FRICTION,
      segments: new Uint32Array(),
      damping,
      dashpots: dashpotsOf(positions, particles, volumes, viscosity),
      flesh: {
        particles,
        shearModulus,
        squeezeModulus: SQUEEZE_RATIO * shearModulus,
      },
      enclosure: {
        volume,
        greatestVolume: volume,
        pressure: 0,
        leastPressure: -MOST_PRESSURE * young,
        greatestPressure: MOST_PRESSURE * young,
        bulkModulus: 1000 * young,
      },
      substepRate: (SUBSTEPS_A_CELL * waveSpeed) / Math.min(...grid.cell),
      shown: {
        indices: mesh.indices,
        uvs: mesh.uvs,
        width: 4,
        sources: numbered(carried.nodes),
        weights: carried.weights,
        twins: twinsOf(mesh, vertices),
      },
    },
  };
}
