// Chains a model's links into yarns: runs that go as straight as the mesh allows.
import { pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import {
  LANES,
  MAX_YARN_PARTICLES,
  SoftModelLayout as Layout,
  YarnBlockLayout,
  YarnRowLayout as Row,
} from "../generated/layout.ts";
import { colorConstraints } from "./coloring.ts";
import { Incidence } from "./incidence.ts";
import type { SoftModel } from "./model.ts";
import { type ModelWriter, POINT_BYTES } from "./model-writer.ts";

/** Links that turn by more than 40° pass little tension on to each other. */
const LEAST_STRAIGHTNESS = 0.77;
/** At the hub of a fan, pairing would take the square of this many tries, and gain nothing. */
const MOST_PAIRED = 24;

/** Link `i` has the ends `2i` and `2i + 1`. Gives the end that carries on from each, or −1. */
function pairEnds({ links: { particles }, positions, masses }: SoftModel): Int32Array {
  const partners = new Int32Array(particles.length).fill(-1);
  const incidence = new Incidence(particles, masses.length);
  for (let particle = 0; particle < masses.length; particle++) {
    const ends = incidence.of(particle);
    if (ends.length > MOST_PAIRED) continue;
    const here = pointAt(positions, particle);
    const ways = Array.from(ends, (end) =>
      vec3.normalize(vec3.subtract(pointAt(positions, particles[end ^ 1]), here)),
    );
    const pairs: { straightness: number; a: number; b: number }[] = [];
    for (let i = 0; i < ends.length; i++) {
      for (let j = 0; j < i; j++) {
        const straightness = -vec3.dot(ways[i], ways[j]);
        if (straightness > LEAST_STRAIGHTNESS) pairs.push({ straightness, a: ends[i], b: ends[j] });
      }
    }
    for (const { a, b } of pairs.sort((p, q) => q.straightness - p.straightness))
      if (partners[a] < 0 && partners[b] < 0) [partners[a], partners[b]] = [b, a];
  }
  return partners;
}

/** Each yarn as the ends by which it enters its links. It is cut where it would meet itself. */
function spinYarns(model: SoftModel): number[][] {
  const { particles } = model.links;
  const partners = pairEnds(model);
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

export function attachYarns(writer: ModelWriter, model: SoftModel): void {
  const { links } = model;
  // Yarns of like length share a block, so that few lanes idle.
  const yarns = spinYarns(model).sort((a, b) => b.length - a.length);
  const particles: number[] = [];
  const firsts = [0];
  for (const yarn of yarns) {
    particles.push(links.particles[yarn[0]]);
    for (const end of yarn) particles.push(links.particles[end ^ 1]);
    firsts.push(particles.length);
  }
  const { lanes, starts } = colorConstraints(particles, yarns.length, (yarn) => firsts[yarn]);

  const blocks = new Int32Array((lanes.length / LANES) * YarnBlockLayout.words);
  let rowCount = 0;
  for (let block = 0; block < lanes.length / LANES; block++) {
    const count = yarns[lanes[block * LANES]].length + 1;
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
      floats[at + Row.length] = links.lengths[yarn[row - 1] >> 1];
      floats[at + Row.compliance] = links.compliances[yarn[row - 1] >> 1];
    }
  });
  writer.attachBlocks(Layout.yarns, blocks, starts);
  writer.attach(Layout.yarnRows, ints);
}
