// Numbers the pairs afresh, body by body, so that the narrow phase meets the bodies in order.
import { NONE } from "../memory/list";
import { scratch } from "../state/scratch";
import { state } from "../state/state";

export function tidyPairs(): void {
  const graph = state.pairGraph;
  const newIds = scratch.tidyValues;
  newIds.reset(state.pairs.all.length);
  for (let id = 0; id < newIds.length; id++) newIds.put(id, NONE);
  let count = 0;
  for (let body = 0; body < state.proxies.length; body++) {
    for (let end = graph.first(body); end != NONE; end = graph.next(end)) {
      if (end & 1) newIds.put(end >> 1, count++);
    }
  }

  graph.redirect(newIds);
  for (let i = 0; i < state.awakePairs.length; i++) {
    state.awakePairs.put(i, newIds.at(state.awakePairs.at(i)));
  }
  for (let id = 0; id < newIds.length; id++) {
    for (let to = newIds.at(id); to != NONE && to != id; to = newIds.at(id)) {
      state.pairs.all.swap(id, to);
      graph.ends.swap(2 * id, 2 * to);
      graph.ends.swap(2 * id + 1, 2 * to + 1);
      newIds.swap(id, to);
    }
  }
  state.pairs.all.length = count;
  state.pairs.free.length = 0;
  graph.ends.length = 2 * count;
}
