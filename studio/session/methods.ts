import { costInWords, isCostly } from "../../src/scene/bake-cost-words.ts";
import { COSTED_FORMATS } from "../../src/scene/bake-formats.ts";
import { WithCenters } from "../../src/scene/soft/centers.ts";
import { movesFreely } from "../../src/simulation/mesh.ts";
import { InputError } from "../../src/schema/index.ts";
import type { Line } from "../../src/worker/calls.ts";
import type { GivenCommand } from "../../src/worker/commands.ts";
import { LiveScene } from "../../src/worker/live-scene.ts";
import { pack } from "../../src/worker/packing.ts";
import { sceneMethods } from "../../src/worker/serve.ts";
import { openSource } from "./open-source.ts";
import type { Source } from "./source.ts";
import { recordTrace } from "./trace.ts";

/** A scene, and what the user did to it while it played. */
export interface Take {
  readonly source: Source;
  readonly history: readonly GivenCommand[];
}

export type ExportFormat = (typeof COSTED_FORMATS)[number];

/** A format that does not suit the scene is left out, and one that costs little has no words. */
export type Costs = Partial<Record<ExportFormat, string>>;

const replay = async ({ source, history }: Take): Promise<LiveScene> =>
  new LiveScene(await openSource(source), history);

/** All that a worker of the studio can do. */
export function studioMethods() {
  return {
    ...sceneMethods(openSource),

    async trace({ take, name }: { take: Take; name: string }) {
      const scene = await replay(take);
      return pack(recordTrace(new WithCenters(scene, scene.player.world), name));
    },

    /** In words for each format: what it would cost, or why it would be refused. */
    async costs({ take, fps }: { take: Take; fps: number | undefined }) {
      const { bakeCost } = await import("../../src/scene/bake-cost.ts");
      const scene = await replay(take);
      const costs: Costs = {};
      for (const format of COSTED_FORMATS) {
        const { swarms, meshes } = scene.frame(1);
        if (format === "ply" && !swarms?.length) continue;
        if (format === "pc2" && !meshes?.some(movesFreely)) continue;
        try {
          const cost = bakeCost(scene, { format, fps });
          costs[format] = isCostly(cost) ? `It will take ${costInWords(cost)}.` : "";
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          costs[format] = `Too large: ${error.reason}`;
        }
      }
      return costs;
    },

    async bake(
      { take, format, fps }: { take: Take; format: ExportFormat; fps?: number },
      line: Line,
    ) {
      const { bake } = await import("../../src/scene/bake.ts");
      let told = 0;
      const onProgress = ({ done, total }: { done: number; total: number }): void => {
        if (done / total >= told + 0.01) line.report((told = done / total));
      };
      const parts: Blob[] = [];
      const warnings: string[] = [];
      const onWarning = (message: string): void => void warnings.push(message);
      const [scene, options] = [await replay(take), { fps, onProgress, onWarning }];
      const chunks =
        format === "ply" || format === "pc2"
          ? (await import("../export/zip-bake.ts")).zipBake(scene, format, options)
          : bake(scene, { ...options, format });
      for await (const chunk of chunks) {
        parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
      }
      return { blob: new Blob(parts), warnings };
    },
  };
}

export type StudioMethods = ReturnType<typeof studioMethods>;
