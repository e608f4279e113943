import packageJson from "../../../package.json" with { type: "json" };
import { InputError } from "../../schema/input-error.ts";

export type Libraries = Pick<typeof import("bullmq"), "Queue" | "Worker"> &
  Pick<typeof import("ioredis"), "Redis">;

/** They are optional peers, as most users never need a queue. */
export async function loadLibraries(): Promise<Libraries> {
  try {
    const [{ Queue, Worker }, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
    return { Queue, Worker, Redis };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    const packages = (["bullmq", "ioredis"] as const).map(
      (name) => `${name}@${parseInt(packageJson.peerDependencies[name].slice(1))}`,
    );
    const reason = `needs BullMQ and its Redis client. Install them beside Aplomb: npm install ${packages.join(" ")}`;
    throw new InputError(["queue"], reason);
  }
}
