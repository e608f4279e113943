import type { BakeFormat } from "../../src/scene/bake-formats.ts";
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

const replay = async ({ source, history }: Take): Promise<LiveScene> =>
  new LiveScene(await openSource(source), history);

/** All that a worker of the studio can do. */
export function studioMethods() {
  return {
    ...sceneMethods(openSource),

    async trace({ take, name, fps }: { take: Take; name: string; fps: number | undefined }) {
      return pack(recordTrace(await replay(take), name, fps));
    },

    async bake(
      { take, format, fps }: { take: Take; format: BakeFormat; fps?: number },
      line: Line,
    ) {
      const { bake } = await import("../../src/scene/bake.ts");
      let told = 0;
      const onProgress = (done: number, count: number): void => {
        if (done / count >= told + 0.01) line.report((told = done / count));
      };
      const parts: Blob[] = [];
      const warnings: string[] = [];
      const onWarning = (message: string): void => void warnings.push(message);
      for await (const chunk of bake(await replay(take), { format, fps, onProgress, onWarning })) {
        parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
      }
      return { blob: new Blob(parts), warnings };
    },
  };
}

export type StudioMethods = ReturnType<typeof studioMethods>;
