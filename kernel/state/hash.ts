import { JOINT_AXES } from "../joints/joint";
import { addressOf } from "../math/scalar";
import { List, NONE } from "../memory/list";
import { Point } from "../soft/point";
import { SoftBody, SoftPin } from "../soft/records";
import { SoftLoad } from "../soft/rigid/records";
import { BodyType } from "./body";
import { Manifold, Pair } from "./pair";
import { state } from "./state";

const SEED: u64 = 0x243f6a88;
const NEGATIVE_ZERO: u32 = 0x80000000;

/** Covers what the next steps depend on, but no index or address that threads may hand out. */
export function hashState(): u64 {
  let hash = mixBytes(SEED, addressOf(state.gravity), addressOf(state.bodies));
  for (let id = 0; id < state.proxies.length; id++) {
    const body = state.bodies.at(id);
    if (body.type == BodyType.Absent) continue;
    hash = mix(mix(hash, id), u32(state.proxies.at(id).slot != 0));
    hash = mixBytes(hash, addressOf(body), addressOf(body.previousCenter));
    const graph = state.pairGraph;
    for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
      if (end & 1) hash = mixPair(hash, state.pairs.at(end >> 1));
    }
  }
  for (let id = 0; id < state.joints.all.length; id++) {
    const joint = state.joints.at(id);
    if (joint.isPresent)
      hash = mixBytes(hash, addressOf(joint.force), addressOf(joint.axes.at(JOINT_AXES)));
  }
  if (state.softPoints.length == 0) return hash;
  hash = mixList<SoftBody>(mixList<SoftPin>(hash, state.softPins), state.softBodies);
  hash = mixList<Point>(mixList<SoftLoad>(hash, state.softLoads), state.softAccelerations);
  hash = mixList<Point>(mixList<Point>(hash, state.softHingeEchoes), state.softYarnEchoes);
  hash = mixList<Point>(hash, state.softRestPlaces);
  return mixList<Point>(mixList<Point>(hash, state.softPoints), state.softVelocities);
}

function mixList<T>(start: u64, list: List<T>): u64 {
  return mixBytes(start, list.data, list.data + usize(list.length) * sizeOf<T>());
}

function mixPair(start: u64, pair: Pair): u64 {
  let hash = start;
  for (let index = pair.manifold; index != NONE; index = state.manifolds.at(index).next) {
    const manifold: Manifold = state.manifolds.at(index);
    hash = mixBytes(
      mix(hash, pair.a),
      addressOf(manifold),
      addressOf(manifold.points.at(manifold.count)),
    );
  }
  return hash;
}

function mixBytes(start: u64, from: usize, to: usize): u64 {
  let hash = start;
  for (let address = from; address < to; address += 4) {
    const word = load<u32>(address);
    hash = mix(hash, word == NEGATIVE_ZERO ? 0 : word);
  }
  return hash;
}

function mix(hash: u64, word: u32): u64 {
  const product = (hash ^ u64(word)) * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15);
  return product ^ (product >> 29);
}
