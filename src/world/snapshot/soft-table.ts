// Soft bodies in the portable layer: what is stored of each, and how it is taken and put back.
import { pointAt } from "../../geometry/points.ts";
import { InputError, LIMITS, type Path, quote, type Range } from "../../schema/index.ts";
import { GUST_WAVES, NONE, SoftBodyLayout as Layout, StateLayout } from "../generated/layout.ts";
import type { Kernel } from "../kernel.ts";
import type { ParticlePin, SoftModel } from "../soft/model.ts";
import { Particles } from "../soft/particles.ts";
import type { SoftBodies } from "../soft/soft-bodies.ts";
import type { SoftBody } from "../soft/soft-body.ts";
import { LOAD, REACHABLE } from "./body-table.ts";
import type { Content, StoredSoftBody } from "./format.ts";
import { addLoads, AMOUNTS, type Loads, loadsOf } from "./soft-loads.ts";
import { readModel } from "./soft-model-table.ts";
import { floats, group, indices, list, provided, type Rule, type Table } from "./table-rules.ts";

/** The numbers that only the kernel's record holds. A whole one is an integer there. */
const SETTINGS = {
  origin: [Layout.origin, 3, REACHABLE],
  gravityScale: [Layout.gravityScale, 1, LIMITS.gravityScale],
  wind: [Layout.breeze.wind, 3, LIMITS.velocity],
  gustPhases: [Layout.breeze.phases, GUST_WAVES, REACHABLE],
  heldShare: [Layout.heldShare, 1, { min: 0, max: 1 }],
} satisfies Record<string, [field: number, width: number, range: Range]>;

/** Three numbers a particle. Positions are from the origin. */
export const MOTION = {
  positions: StateLayout.softPoints,
  velocities: StateLayout.softVelocities,
  accelerations: StateLayout.softAccelerations,
};

type Settings = Record<keyof typeof SETTINGS, Float64Array>;
type Motion = Record<keyof typeof MOTION, Float32Array>;

interface Pins {
  particles: Uint32Array;
  bodies: Int32Array;
  anchors: Float32Array;
}

interface SoftState {
  settings: Settings;
  motion: Motion;
  pins: Pins;
  loads: Loads;
}

export interface SavedSoftBody extends Omit<StoredSoftBody, "model" | "state">, SoftState {
  model: SoftModel;
}

function mapTable<Key extends string, From, To>(
  table: Record<Key, From>,
  convert: (entry: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(table).map(([key, entry]) => [
    key,
    convert(entry, key as Key),
  ]);
  return Object.fromEntries(entries) as Record<Key, To>;
}

type Memory = Pick<Kernel, "ints" | "floats">;

const wordsFor = (memory: Memory, { whole }: Range) => (whole ? memory.ints : memory.floats);

/** From the record that starts at the word `at`. */
export const settingsIn = (memory: Memory, at: number): Settings =>
  mapTable(SETTINGS, ([field, width, range]) =>
    Float64Array.from(wordsFor(memory, range).subarray(at + field, at + field + width)),
  );

export const pinList = ({ particles, bodies, anchors }: Pins): ParticlePin[] =>
  Array.from(particles, (particle, i) => ({
    particle,
    body: bodies[i],
    anchor: pointAt(anchors, i),
  }));

function storeSoftBody(owner: SoftBodies, body: SoftBody, model: number): StoredSoftBody {
  const { name, type, look, layer, ignore, asleep } = body;
  const particles = owner.particlesOf(body);
  const pins = owner.store.pinsOf(body.index);
  const state: SoftState = {
    settings: settingsIn(owner.bodies.kernel, owner.recordOf(body)),
    motion: mapTable(MOTION, (points) => particles.read(points)),
    pins: {
      particles: Uint32Array.from(pins, (pin) => pin.particle),
      bodies: Int32Array.from(pins, (pin) => pin.body),
      anchors: Float32Array.from(pins.flatMap((pin) => pin.anchor)),
    },
    loads: loadsOf(owner.bodies.kernel, body.index),
  };
  return { name, type, look, layer, ignore, asleep, model, state };
}

/** There is nothing to store of a world that has never had one. */
export function storeSoftBodies(owner: SoftBodies): Content["soft"] {
  const { entries, namesMade } = owner.roster.mark();
  if (entries.length === 0) return undefined;
  const models = [...new Set(owner.roster.members.map((body) => owner.modelOf(body)))];
  const bodies = entries.map((entry) =>
    entry ? storeSoftBody(owner, entry.member, models.indexOf(entry.data.model)) : null,
  );
  return { namesMade, models, bodies };
}

/** A limit, rounded as the kernel holds it, may lie just outside itself. */
const rounded = ({ min, max, whole = false }: Range): Range => ({
  min: Math.min(min, Math.fround(min)),
  max: Math.max(max, Math.fround(max)),
  whole,
});

function stateRule({ bodies }: Content): Rule<SoftState> {
  const settings: Table<Settings> = mapTable(SETTINGS, ([, width, range]) =>
    list(Float64Array, "records", width, rounded(range)),
  );
  return group<SoftState>({
    settings: group(settings),
    motion: group<Motion>(mapTable(MOTION, () => floats("particles", 3, REACHABLE))),
    pins: group<Pins>({
      particles: provided(
        indices("pins", 1, "particles"),
        (held) => held.every((particle, i) => i === 0 || particle > held[i - 1]),
        "must rise.",
      ),
      bodies: provided(
        list(Int32Array, "pins", 1, { min: NONE, max: bodies.length - 1 }),
        (carriers) => carriers.every((index) => index === NONE || bodies[index]),
        "has the index of a body that is not there.",
      ),
      anchors: floats("pins", 3, REACHABLE),
    }),
    loads: group<Loads>({
      bodies: provided(
        list(Int32Array, "loads", 1, { min: 0, max: bodies.length - 1 }),
        (borne) => borne.every((index) => bodies[index]?.type === "dynamic"),
        "has the index of a body that is not dynamic.",
      ),
      amounts: floats("loads", AMOUNTS, LOAD),
    }),
  });
}

export function readSoftBodies(content: Content): (SavedSoftBody | null)[] {
  const { soft, layers } = content;
  if (!soft) return [];
  const models = soft.models.map((model, i) => readModel(model, ["soft", "models", i]));
  const readState = stateRule(content);
  return soft.bodies.map((body, index) => {
    if (!body) return null;
    const path: Path = ["soft", "bodies", index];
    const model = models[body.model];
    if (!model) throw new InputError([...path, "model"], `there is no model ${body.model}.`);
    const stray = [body.layer, ...body.ignore].find((layer) => !layers.includes(layer));
    if (stray) throw new InputError(path, `there is no layer ${quote(stray)}.`);
    const counts = new Map(Object.entries({ records: 1, particles: model.masses.length }));
    return { ...body, model, ...readState(body.state, counts, [...path, "state"]) };
  });
}

/** Writes a soft body to the kernel, at a free index. The rigid bodies are already there. */
export function rebuildSoftBody(owner: SoftBodies, saved: SavedSoftBody, index: number): void {
  const { store, bodies } = owner;
  const { model, settings, motion } = saved;
  store.reserve(index, model);
  store.place(index, settings.origin, (particle) => pointAt(motion.positions, particle));
  mapTable(SETTINGS, ([field, , range], key) =>
    wordsFor(bodies.kernel, range).set(settings[key], store.record(index) + field),
  );
  const particles = new Particles(bodies.kernel, store, index, model);
  mapTable(MOTION, (points, key) => particles.write(points, (i) => pointAt(motion[key], i)));
  owner.writeLayers(index, saved);
  store.setPins(index, pinList(saved.pins));
  addLoads(bodies.kernel, index, saved.loads);
  bodies.kernel.ints[store.record(index) + Layout.isAwake] = Number(!saved.asleep);
}
