// Chains a model's links into yarns: runs that go as straight as the mesh allows.
import { boundsOf } from "../../geometry/points.ts";
import {
  LANES,
  MAX_YARN_PARTICLES,
  SoftModelLayout as Layout,
  YarnBlockLayout,
  YarnRowLayout as Row,
} from "../generated/layout.ts";
import { bothWays, colorConstraints } from "./coloring.ts";
import { incidenceOf } from "./incidence.ts";
import { distanceBetween, dotFrom, hangingStrain, median } from "./measures.ts";
import type { SoftModel } from "./model.ts";
import { type ModelWriter, POINT_BYTES } from "./model-writer.ts";

/** Links that turn by more than 40° pass little tension on to each other. */
const LEAST_STRAIGHTNESS = 0.77;
/** At the hub of a fan, pairing would take the square of this many tries, and gain nothing. */
const MOST_PAIRED = 24;
/**
 * Passes follow the mean throw of all links, which hides a few shaking rows at a border. Those would
 * rip a sheet that can tear, so its throws are taken to lie on this share of its links.
 */
const TEARING_WATCHED_SHARE = 0.04;
/** Times the usual compliance. That of a thread on the border is twice it. */
const STRETCHY = 3;
/** The most at a particle of a weave. With more, it is a hub. */
const WOVEN_LINKS = 8;

/** Link `i` has the ends `2i` and `2i + 1`. These are for each end. */
interface Pairing {
  /** The end that carries on from it, or −1. */
  readonly partners: Int32Array;
  /** The cosine of the turn there, or 0. */
  readonly straightness: Float32Array;
}

/** Tearing asks for the same. */
const pairings = new WeakMap<SoftModel, Pairing>();

/** An end takes the straightest partner that has no straighter one yet. */
export function pairEnds(model: SoftModel): Pairing {
  if (pairings.has(model)) return pairings.get(model)!;
  const {
    links: { particles },
    positions,
    masses,
  } = model;
  const partners = new Int32Array(particles.length).fill(-1);
  const straightness = new Float32Array(particles.length);
  const { starts, places } = incidenceOf(particles, masses.length);
  const lengths = new Float32Array(particles.length / 2).map((_, link) =>
    distanceBetween(positions, particles[2 * link], particles[2 * link + 1]),
  );
  const join = (end: number, partner: number, cosine: number): void => {
    const old = partners[end];
    if (old >= 0) [partners[old], straightness[old]] = [-1, 0];
    partners[end] = partner;
    straightness[end] = cosine;
  };
  for (let particle = 0; particle < masses.length; particle++) {
    if (starts[particle + 1] - starts[particle] > MOST_PAIRED) continue;
    for (let i = starts[particle]; i < starts[particle + 1]; i++) {
      for (let j = starts[particle]; j < i; j++) {
        const a = places[i];
        const b = places[j];
        const dot = dotFrom(positions, particle, particles[a ^ 1], particles[b ^ 1]);
        const cosine = -dot / (lengths[a >> 1] * lengths[b >> 1]);
        if (!(cosine > Math.max(LEAST_STRAIGHTNESS, straightness[a], straightness[b]))) continue;
        join(a, b, cosine);
        join(b, a, cosine);
      }
    }
  }
  return pairings.set(model, { partners, straightness }).get(model)!;
}

/** Each yarn as the ends by which it enters its links. It is cut where it would meet itself. */
function spinYarns(model: SoftModel, partners: Int32Array): number[][] {
  const { particles } = model.links;
  const isSpun = new Uint8Array(particles.length / 2);
  const lastYarns = new Int32Array(model.masses.length);
  const yarns: number[][] = [];
  const follow = (start: number): void => {
    let yarn: number[] | undefined;
    for (let end = start; end >= 0 && !isSpun[end >> 1]; end = partners[end ^ 1]) {
      const next = particles[end ^ 1];
      if (!yarn || lastYarns[next] === yarns.length || yarn.length + 1 === MAX_YARN_PARTICLES)
        lastYarns[particles[end]] = yarns.push((yarn = []));
      yarn.push(end);
      isSpun[end >> 1] = 1;
      lastYarns[next] = yarns.length;
    }
  };
  partners.forEach((partner, end) => partner < 0 && follow(end));
  // What is left are rings.
  partners.forEach((_, end) => follow(end));
  return yarns;
}

/**
 * The order in which yarns choose their colours. Those that are solved last end a substep at their
 * length, so the stretchy ones, such as a weave's diagonals, go first. Spokes that took their turns
 * round a hub would whirl it, so there they go both ways. That would spoil a plain weave's pattern.
 */
function turnsOf(yarns: number[][], { links, masses }: SoftModel): Uint32Array {
  const stretchy = STRETCHY * median(links.compliances);
  const rank = (yarn: number): number =>
    Number(links.compliances[yarns[yarn][yarns[yarn].length >> 1] >> 1] > stretchy);
  const linkCounts = new Uint32Array(masses.length);
  const hasHub = links.particles.some((particle) => ++linkCounts[particle] > WOVEN_LINKS);
  const turns = [...(hasHub ? bothWays(yarns.length) : yarns.keys())];
  return Uint32Array.from(turns.sort((a, b) => rank(b) - rank(a)));
}

/** What the kernel chooses the number of passes by. */
function writeLoads(writer: ModelWriter, model: SoftModel, straightness: number): void {
  if (model.links.lengths.length === 0) return;
  const cell = median(model.links.lengths);
  const { low, high } = boundsOf(model.positions);
  const size = Math.max(...high.map((top, axis) => top - low[axis]));
  const watched = model.tearStrains ? TEARING_WATCHED_SHARE : 1;
  writer.ints[Layout.linkCount] = Math.ceil(watched * model.links.lengths.length);
  writer.floats[Layout.tearStrain] = model.tearStrains?.reduce((a, b) => Math.min(a, b)) ?? 0;
  const kinkLoad = ((1 - straightness * straightness) * size) / (cell * cell);
  writer.floats[Layout.kinkLoad] = kinkLoad;
  writer.floats[Layout.kinkStiffness] = kinkLoad && kinkLoad / (hangingStrain(model) * size);
  writer.floats[Layout.unevenness] = cell / model.links.lengths.reduce((a, b) => Math.min(a, b));
  writer.floats[Layout.pinLoad] = model.masses.length / cell;
}

export function attachYarns(writer: ModelWriter, model: SoftModel): void {
  const { links } = model;
  const { partners, straightness } = pairEnds(model);
  writeLoads(writer, model, median(straightness));
  // Those of like length share a block, so that few lanes idle.
  const yarns = spinYarns(model, partners).sort((a, b) => b.length - a.length);
  const particles: number[] = [];
  const firsts = [0];
  for (const yarn of yarns) {
    particles.push(links.particles[yarn[0]]);
    for (const end of yarn) particles.push(links.particles[end ^ 1]);
    firsts.push(particles.length);
  }
  const sharing = { particles, count: yarns.length, firstOf: (yarn: number) => firsts[yarn] };
  const { lanes, starts } = colorConstraints(sharing, turnsOf(yarns, model));

  const blocks = new Int32Array((lanes.length / LANES) * YarnBlockLayout.words);
  let rowCount = 0;
  for (let block = 0; block < lanes.length / LANES; block++) {
    const members = lanes.subarray(block * LANES, (block + 1) * LANES);
    const count = 1 + members.reduce((most, yarn) => Math.max(most, yarns[yarn]?.length ?? 0), 0);
    blocks.set([rowCount, count], block * YarnBlockLayout.words);
    rowCount += count;
  }
  const ints = new Int32Array(rowCount * Row.words);
  const floats = new Float32Array(ints.buffer);
  lanes.forEach((index, place) => {
    const block = Math.floor(place / LANES) * YarnBlockLayout.words;
    const yarn = yarns[index] ?? [];
    for (let row = 0; row < blocks[block + YarnBlockLayout.rowCount]; row++) {
      const at = (blocks[block + YarnBlockLayout.firstRow] + row) * Row.words + (place % LANES);
      const isIdle = index < 0 || row > yarn.length;
      ints[at] = POINT_BYTES * (isIdle ? model.masses.length : particles[firsts[index] + row]);
      if (isIdle || row === 0) continue;
      const link = yarn[row - 1] >> 1;
      floats[at + Row.length] = links.lengths[link];
      floats[at + Row.compliance] = links.compliances[link];
    }
  });
  writer.attachBlocks(Layout.yarns, blocks, starts);
  writer.attach(Layout.yarnRows, ints);
}
