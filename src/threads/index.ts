/** A world whose steps are shared between threads. */
import * as z from "zod/mini";
import { numberIn, parse } from "../schema/index.ts";
import { MAX_THREADS } from "../world/generated/layout.ts";
import type { Kernel } from "../world/kernel.ts";
import { World, type WorldDefinition } from "../world/world.ts";
import { SharedKernel } from "./shared-kernel.ts";

/** What `createThreadedWorld()` takes. */
export interface ThreadOptions {
  /** The calling thread counts as one. Default: the machine's cores, up to 8. */
  threads?: number | undefined;
}

/** A `World` whose steps are shared between threads. */
export interface ThreadedWorld extends World {
  /** How many share a step, the calling one included: 1 once it is closed. */
  readonly threads: number;
  /** Ends the workers. The world can still be used, on the calling thread alone. */
  close(): Promise<void>;
}

const MOST_BY_DEFAULT = 8;
const threadOptions = z.strictObject({
  threads: z.optional(numberIn({ min: 1, max: MAX_THREADS, whole: true })),
});

const NOT_ISOLATED = `Threads need shared memory, which a page gets only when it is cross-origin isolated. Serve it over HTTPS or from localhost with these headers:
Cross-Origin-Opener-Policy: same-origin
Cross-Origin-Embedder-Policy: require-corp`;

/** Workers hold their world's memory, so they must end with a world that nobody closed. */
const dropped = /* @__PURE__ */ new FinalizationRegistry<SharedKernel>(
  (kernel) => void kernel.close(),
);

function countCores(): number {
  return (
    globalThis.navigator?.hardwareConcurrency ??
    process.getBuiltinModule("node:os").availableParallelism()
  );
}

/**
 * A world whose steps are shared between threads. It gives the same bits as one on a single thread.
 *
 * @example
 * const world = await createThreadedWorld(scene, { threads: 4 });
 * world.step();
 * await world.close();
 */
export async function createThreadedWorld(
  definition: WorldDefinition = {},
  options: ThreadOptions = {},
): Promise<ThreadedWorld> {
  const { threads = Math.min(countCores(), MOST_BY_DEFAULT) } = parse(threadOptions, options);
  if (typeof SharedArrayBuffer === "undefined" || globalThis.crossOriginIsolated === false)
    throw new Error(NOT_ISOLATED);
  const kernel = new SharedKernel(threads);

  class Threaded extends World implements ThreadedWorld {
    get threads(): number {
      return kernel.threads;
    }

    close(): Promise<void> {
      return kernel.close();
    }

    protected override createKernel(): Kernel {
      return kernel;
    }
  }

  try {
    await kernel.start();
    const world = new Threaded(definition);
    dropped.register(world, kernel);
    return world;
  } catch (error) {
    await kernel.close();
    throw error;
  }
}
