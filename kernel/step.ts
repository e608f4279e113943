import { finished, Stage } from "./profile";
import { recover, releaseStrain } from "./bodies/recovery";
import { putIslandsToSleep } from "./bodies/sleep";
import { undoTunnelling } from "./bodies/tunnelling";
import { findPairs, forgetMoves } from "./broadphase/find-pairs";
import { foresee, listIfMoved, updateTrees } from "./broadphase/proxies";
import { updateContacts } from "./contacts/narrow-phase";
import { reportBrokenJoints } from "./joints/edit";
import { applySoftLoads } from "./soft/rigid/loads";
import { wakeWithRigidBodies } from "./soft/rigid/waking";
import { sleepSoftBodies } from "./soft/sleep";
import { stepSoftBodies } from "./soft/step";
import { solve } from "./solver/solve";
import { ProxyFlag } from "./state/body";
import { scratch } from "./state/scratch";
import { state } from "./state/state";

export function step(): void {
  scratch.timing.update(0);
  findPairs();
  finished(Stage.BroadPhase);
  updateContacts();
  if (state.softBodies.length > 0) {
    wakeWithRigidBodies();
    applySoftLoads();
  }
  forgetMoves();
  finished(Stage.NarrowPhase);
  solve();
  if (scratch.anyBroken) reportBrokenJoints();
  if (state.softPoints.length > 0) {
    finished(Stage.Finish);
    stepSoftBodies();
    finished(Stage.Soft);
  }

  let flags = 0;
  for (let i = 0; i < state.awakeBodies.length; i++) {
    const id = state.awakeBodies.at(i);
    const proxy = state.proxies.at(id);
    flags |= proxy.flags;
    if (proxy.has(ProxyFlag.Moved)) listIfMoved(id);
  }
  if (flags & (ProxyFlag.Unstable | ProxyFlag.Capped | ProxyFlag.Bullet)) tendSpecialBodies();
  finished(Stage.Finish);
  if (flags & ProxyFlag.Resting) putIslandsToSleep();
  if (state.softPoints.length > 0) sleepSoftBodies();
  finished(Stage.Sleep);
}

/** What needs the other bodies' new poses, or changes shared lists. */
function tendSpecialBodies(): void {
  const count = state.awakeBodies.length;
  for (let i = 0; i < count; i++) {
    const id = state.awakeBodies.at(i);
    const proxy = state.proxies.at(id);
    if (proxy.has(ProxyFlag.Unstable)) recover(id);
    if (proxy.has(ProxyFlag.Capped)) releaseStrain(id);
    if (!proxy.has(ProxyFlag.Bullet)) continue;
    updateTrees();
    if (!undoTunnelling(id, state.movingTree)) continue;
    foresee(state.bodies.at(id), proxy);
    listIfMoved(id);
  }
}
