// The stages that are still empty. Each moves to a file of its own as it is written.
import { SoftBody } from "./records";

/** Once a step, before the awake soft bodies are listed. */
export function wakeTouchedSoftBodies(): void {}
/** Once a step, before the substeps. */
export function findRigidContacts(): void {}
export function findSoftContacts(): void {}
/** Each substep: these move points. */
export function solveRigidContacts(): void {}
export function solveSoftContacts(): void {}
/** Once a step, after the substeps. */
export function finishRigidContacts(): void {}
