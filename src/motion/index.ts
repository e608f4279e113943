/** Checking and fixing the physics of a character's clip. */
export type { Contact, FlightSpan, FrameSpan } from "./contacts/analysis.ts";
export type { Finding, FindingKind, FlightFault } from "./findings/finding.ts";
export type { Assumption, Report } from "./report.ts";
export { check, type CheckOptions } from "./check.ts";
export { measure, type Trajectory, type TrajectoryFrame } from "./measure.ts";
export { parseBoneMap, type BoneMap } from "./body/index.ts";
export type { RagdollFromOptions } from "./ragdoll/options.ts";
export { ragdollFrom, type RagdollResult } from "./ragdoll/ragdoll-from.ts";
export { fix, type Fixed, type FixOptions } from "./fix/fix.ts";
export type { Repair } from "./fix/repairs.ts";
