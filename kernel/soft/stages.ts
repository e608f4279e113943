// The stages that are still empty. Each moves to a file of its own as it is written.
import { SoftBody } from "./records";

/** Once a step, before the substeps. */
export function findSoftContacts(): void {}
/** Each substep: these move points. */
export function solveSoftContacts(): void {}
