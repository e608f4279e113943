import { PointLayout } from "../generated/layout.ts";
import { inheritFaceOrder } from "./face-order.ts";
import { Fans } from "./fans.ts";
import { gaugeOf } from "./gauge.ts";
import type { SoftModel } from "./model.ts";
import { edgesOfModel } from "./model-edges.ts";
import { Rips } from "./rips.ts";
import { inheritSails } from "./sails.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import type { SoftBody } from "./soft-body.ts";
import { splitSheet } from "./split-sheet.ts";

/** Each tear costs a new model, so loads that are not urgent are gathered this often a second. */
const TEARS_PER_SECOND = 20;

/** A link with this many times the strain that rips it does not wait for that. */
const URGENT_LOAD = 1.5;

/** The links that are themselves longer than their limit allows, which is quick to tell. */
function findSuspects({ links, tearStrains }: SoftModel, points: Float32Array): number[] {
  const { particles, lengths } = links;
  const suspects: number[] = [];
  for (let link = 0; link < lengths.length; link++) {
    const a = particles[2 * link] * PointLayout.words;
    const b = particles[2 * link + 1] * PointLayout.words;
    let squared = 0;
    for (let k = 0; k < 3; k++)
      squared += (points[b + k] - points[a + k]) * (points[b + k] - points[a + k]);
    const longest = lengths[link] * (1 + tearStrains![link]);
    if (squared > longest * longest) suspects.push(link);
  }
  return suspects;
}

function tear(owner: SoftBodies, body: SoftBody, model: SoftModel, leastLoad: number): void {
  const points = owner.store.points(body.index);
  const suspects = findSuspects(model, points);
  if (suspects.length === 0) return;
  const loadOf = gaugeOf(model, points);
  if (!suspects.some((link) => loadOf(link) > leastLoad)) return;
  const edges = edgesOfModel(model);
  const fans = new Fans(model.triangles, edges, model.masses.length);
  const pinned = new Set(owner.store.pinsOf(body.index).map((pin) => pin.particle));
  const cuts = new Rips(model, fans, pinned, loadOf).cut(suspects);
  if (cuts.size === 0) return;
  const split = splitSheet(model, fans, cuts);
  inheritSails(model, split.model);
  inheritFaceOrder(model, split.model);
  owner.swapModel(body, split.model, split.parents);
}

/** Follows each step. It goes by the state alone, so a world that was rewound tears alike. */
export function tearOverstretched(owner: SoftBodies, step: number, rate: number): void {
  const leastLoad = step % Math.ceil(rate / TEARS_PER_SECOND) === 0 ? 1 : URGENT_LOAD;
  for (const body of owner.roster.members) {
    const model = owner.modelOf(body);
    if (model.tearStrains && !body.asleep) tear(owner, body, model, leastLoad);
  }
}
