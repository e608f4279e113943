export {
  addBody,
  placeBody,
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
