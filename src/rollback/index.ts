/** Rollback networking and replays. */
export type { Desync } from "./hashes.ts";
export { type Recording, Replay } from "./recording.ts";
export { type Rewindable, Rollback, type RollbackOptions } from "./rollback.ts";
