import { type Edges, edgesOf } from "../../geometry/edges.ts";
import { PointLayout } from "../generated/layout.ts";
import { Fans } from "./fans.ts";
import type { SoftModel } from "./model.ts";
import { Rips } from "./rips.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import type { SoftBody } from "./soft-body.ts";
import { splitSheet } from "./split-sheet.ts";

const knownFans = new WeakMap<SoftModel, Fans>();

function remember(model: SoftModel, edges: Edges): Fans {
  const fans = new Fans(model.triangles, edges, model.masses.length);
  knownFans.set(model, fans);
  return fans;
}

/** A link's strain, over its limit. */
function loadOf({ links, tearStrains }: SoftModel, points: Float32Array, link: number): number {
  const a = links.particles[2 * link] * PointLayout.words;
  const b = links.particles[2 * link + 1] * PointLayout.words;
  let squared = 0;
  for (let k = 0; k < 3; k++) {
    const span = points[b + k] - points[a + k];
    squared += span * span;
  }
  return (Math.sqrt(squared) / links.lengths[link] - 1) / tearStrains![link];
}

function tear(owner: SoftBodies, body: SoftBody, model: SoftModel): void {
  const points = owner.store.points(body.index);
  const overloaded: number[] = [];
  for (let link = 0; link < model.links.lengths.length; link++) {
    if (loadOf(model, points, link) > 1) overloaded.push(link);
  }
  if (overloaded.length === 0) return;
  const fans = knownFans.get(model) ?? remember(model, edgesOf(model.triangles));
  const pinned = new Set(owner.store.pinsOf(body.index).map((pin) => pin.particle));
  const cuts = new Rips(model, fans, pinned, (link) => loadOf(model, points, link)).cut(overloaded);
  if (cuts.size === 0) return;
  const split = splitSheet(model, fans, cuts);
  remember(split.model, split.edges);
  owner.swapModel(body, split.model, split.parents);
}

/** Follows each step. It goes by the state alone, so a world that was rewound tears alike. */
export function tearOverstretched(owner: SoftBodies): void {
  for (const body of owner.roster.members) {
    const model = owner.modelOf(body);
    if (model.tearStrains && !body.asleep) tear(owner, body, model);
  }
}
