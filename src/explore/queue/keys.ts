import { createHash } from "node:crypto";
import { serialize } from "node:v8";
import packageJson from "../../../package.json" with { type: "json" };
import { binary as effectsKernel } from "../../effects/generated/binary.ts";
import { binary as kernel } from "../../world/generated/binary.ts";
import { JOB_VERSION } from "../jobs/job.ts";

/** Every key starts with this, so that Redis can serve other programs too. */
export const PREFIX = "aplomb";

/** A serialized value starts with the version of its format, which an older Node may not read. */
const facts = [JOB_VERSION, serialize(0).toString("hex"), kernel.text, effectsKernel.text];

/**
 * Names the queue. Results must not depend on where they ran, so a worker of another build is never
 * offered a job.
 */
export const BUILD = `${packageJson.version}+${createHash("sha256").update(facts.join()).digest("hex").slice(0, 8)}`;

/** The workers of all builds. */
export const ROSTER = `${PREFIX}:workers`;

/** There for as long as the run wants its jobs done. */
export const leaseKey = (run: string): string => `${PREFIX}:run:${run}`;
export const resultsKey = (run: string): string => `${leaseKey(run)}:results`;
export const fileKey = (run: string, hash: string): string => `${leaseKey(run)}:file:${hash}`;

/** One of BullMQ's own: a job by its id, or a list such as "wait". */
export const queueKey = (name: string): string => `${PREFIX}:${BUILD}:${name}`;
