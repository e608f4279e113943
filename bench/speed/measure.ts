import { fork } from "node:child_process";
import type { EngineName } from "../engines/index.ts";
import type { Quality, Unit } from "./job.ts";
import type { SceneName } from "./scenes/index.ts";

export interface Request {
  engine: EngineName;
  scene: SceneName;
  threads: number;
  /** For `pile` only. */
  bodies?: number;
  /** Seconds after which a run stops early. */
  cap: number;
}

export interface Timing {
  /** The median. */
  ms: number;
  meanMs: number;
  steps: number;
  capped: boolean;
  unit: Unit;
  quality: Quality;
}

export interface Failure {
  failure: "too slow" | "unsupported" | "failed";
  reason: string;
}

export type Result = Timing | Failure;

/** One run of one engine on one scene, in a process of its own. */
export function measure(request: Request): Promise<Result> {
  const child = fork(new URL("timed-process.ts", import.meta.url), [JSON.stringify(request)], {
    timeout: (3 * request.cap + 60) * 1000,
    killSignal: "SIGKILL",
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
  return new Promise((done) => {
    let result: Result | undefined;
    child.on("message", (message: Result) => (result = message));
    child.on("close", (code, signal) =>
      done(result ?? { failure: "failed", reason: `ended with ${signal ?? `code ${code}`}` }),
    );
  });
}
