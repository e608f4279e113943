export {
  addBody,
  placeBody,
  refilterBody,
  removeBody,
  reserveBody,
  retestPairs,
  stirBody,
  wakeAll,
} from "./bodies/edit";
export { writeTransforms } from "./bodies/transforms";
export { allocate, release } from "./memory/heap";
export { growList } from "./memory/list";
export { hashState } from "./state/hash";
export { step } from "./step";
export { addJoint, removeJoint, reserveJoint, stirJoint } from "./joints/edit";
export { castShape, overlap, raycast } from "./queries/queries";
export { indexParts, releaseParts } from "./shapes/composite";
export { applyAngularImpulse } from "./solver/load-bodies";
export { holdParticle } from "./soft/holds";
export { wakeAroundSoftBody } from "./soft/touch/pairs";
