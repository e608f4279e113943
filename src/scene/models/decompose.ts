import type { Triangles } from "../../geometry/triangle-mesh.ts";
import type { ConvexMeshDecomposition } from "vhacd-js/lib/vhacd.js";

/** Fine enough to keep a mug's handle open, in a few seconds. */
const QUALITY = { voxelResolution: 100_000, maxRecursionDepth: 8, maxVerticesPerHull: 32 };

/** Node's events that the library subscribes to as it starts, with handlers that end the program. */
const CLAIMED_EVENTS = ["uncaughtException", "unhandledRejection"];

async function start(): Promise<ConvexMeshDecomposition> {
  const library = await import("vhacd-js/lib/vhacd.js");
  const host = (globalThis as { process?: Partial<NodeJS.EventEmitter> }).process;
  const listeners = (event: string) => (host?.listeners?.(event) ?? []) as (() => void)[];
  const before = new Set(CLAIMED_EVENTS.flatMap(listeners));
  const started = library.ConvexMeshDecomposition.create();
  for (const event of CLAIMED_EVENTS) {
    for (const listener of listeners(event))
      if (!before.has(listener)) host?.off?.(event, listener);
  }
  return started;
}

/** The points of convex pieces that together are close to a mesh, by V-HACD (Mamou and Ratcliff). */
export async function decompose(
  { positions, indices }: Triangles,
  maxHulls: number,
): Promise<Float64Array[]> {
  const mesh = { positions: new Float64Array(positions), indices };
  // Unlike a flood, rays find the inside of a mesh that has holes.
  const options = { ...QUALITY, maxHulls, fillMode: "raycast" } as const;
  return (await start()).computeConvexHulls(mesh, options).map((hull) => hull.positions);
}
