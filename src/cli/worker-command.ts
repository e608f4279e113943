import type { Command } from "commander";
import { serveQueue, type ServeQueueOptions } from "../explore/queue/serve-queue.ts";
import { withFlags } from "./blame.ts";
import { toNumber } from "./flags.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

export function define(command: Command): void {
  command
    .requiredOption("--queue <redis://...>", "where to take jobs from")
    .option("--workers <count>", "threads on this machine (default: one for each core)", toNumber)
    .action((flags) =>
      runWorker(flags).catch((error) => Promise.reject(withFlags(error, command))),
    );
}

async function runWorker(flags: ServeQueueOptions): Promise<void> {
  const { address, threads, ended, close } = await serveQueue(flags);
  const stop = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    console.log("Finishing the jobs in hand. Press Ctrl-C again to leave them to other workers.");
    void close();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  console.log(`Serving ${address} on ${threads} ${threads === 1 ? "thread" : "threads"}.`);
  console.log("Press Ctrl-C to stop.");
  await ended;
}
