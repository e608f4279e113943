import { putIslandsToSleep } from "./bodies/sleep";
import { findPairs, forgetMoves } from "./broadphase/find-pairs";
import { listIfMoved } from "./broadphase/proxies";
import { updateContacts } from "./contacts/narrow-phase";
import { parallel, Task } from "./parallel";
import { solve } from "./solver/solve";
import { ProxyFlag } from "./state/body";
import { scratch } from "./state/scratch";
import { state } from "./state/state";

export function step(): void {
  scratch.timing.update();
  findPairs();
  updateContacts();
  forgetMoves();
  solve();
  parallel(Task.StoreBodies, 0, state.awakeBodies.length);

  let anyResting = false;
  for (let i = 0; i < state.awakeBodies.length; i++) {
    const id = state.awakeBodies.at(i);
    const proxy = state.proxies.at(id);
    if (proxy.has(ProxyFlag.Moved)) listIfMoved(id);
    if (proxy.has(ProxyFlag.Resting)) anyResting = true;
  }
  if (anyResting) putIslandsToSleep();
}
