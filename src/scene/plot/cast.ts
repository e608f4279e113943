import { didYouMean, InputError, quote } from "../../schema/index.ts";
import { listChoices, showCount } from "../../schema/wording.ts";
import type { SimulatedObject } from "../../simulation/simulation.ts";
import { axisOf } from "./channels.ts";
import { Trace, type TracePlan } from "./trace.ts";

/** More lines than this are hard to tell apart, so they are drawn only if each is named. */
const READABLE = 8;

/** Numbers kept in all: 512 MB. */
const MAX_VALUES = 64_000_000;

/** Where there is room, more objects are traced than drawn, to find those that move. */
const AUDITION = { values: 8_000_000, objects: 256 };

/** Chooses the objects of a plot, as they appear, from those asked for or else those that move. */
export class Cast {
  readonly traces: Trace[] = [];
  readonly #wanted: readonly string[] | undefined;
  readonly #plan: TracePlan;
  readonly #drawn: number;
  readonly #traced: number;
  /** Whether each object seen so far can move. */
  readonly #seen = new Map<string, boolean>();

  constructor(wanted: readonly string[] | undefined, plan: TracePlan) {
    const valuesEach = plan.frameCount * (plan.channels.length + plan.extras);
    const room = Math.floor(MAX_VALUES / valuesEach);
    const least = wanted?.length ?? 1;
    if (room < least) {
      const [needed, limit] = [least * valuesEach, MAX_VALUES].map(showCount);
      const reason = `objects × channels × frames is ${needed} values, and the limit is ${limit}.`;
      throw new InputError(["duration"], `${reason} Choose fewer, or lower the frame rate.`);
    }
    this.#wanted = wanted;
    this.#plan = plan;
    this.#drawn = Math.min(room, Math.max(READABLE, least));
    const audition = Math.min(AUDITION.objects, Math.floor(AUDITION.values / valuesEach));
    this.#traced = Math.max(this.#drawn, audition);
  }

  admit(objects: readonly SimulatedObject[]): void {
    const names = objects.map(({ name }) => name).filter((name) => !this.#seen.has(name));
    for (const { name, moves } of objects) this.#seen.set(name, moves || !!this.#seen.get(name));
    const named = names.filter((name) => this.#wanted?.includes(name));
    const others = names.filter((name) => !named.includes(name) && this.#qualifies(name));
    // Half of the spare places wait for latecomers.
    const free = this.#traced - this.traces.length - named.length;
    const places = Math.max(Math.ceil(free / 2), free - (this.#traced - this.#drawn));
    for (const name of [...named, ...spread(others, places, (name) => this.#familyOf(name))]) {
      this.traces.push(new Trace(name, this.#plan));
    }
  }

  /** The traces to draw, and how many objects they stand for. */
  choose(): { traces: Trace[]; total: number } {
    const names = [...this.#seen.keys()];
    checkObjects(this.#wanted ?? [], names);
    const qualified = names.filter((name) => this.#qualifies(name));
    const total = qualified.length;
    const traces = this.traces.filter(({ name }) => this.#qualifies(name));
    const rank = ({ name }: Trace): number => this.#wanted?.indexOf(this.#familyOf(name)) ?? 0;
    const chosen = traces.length > this.#drawn ? this.#liveliest(traces) : traces;
    const places = new Map(qualified.map((name, place) => [name, place]));
    const inOrder = (a: Trace, b: Trace): number =>
      rank(a) - rank(b) || places.get(a.name)! - places.get(b.name)!;
    return { traces: chosen.sort(inOrder), total };
  }

  /** Some of each family, from those that move if any do. With too many families, the busiest. */
  #liveliest(traces: readonly Trace[]): Trace[] {
    const familyOf = ({ name }: Trace): string => this.#familyOf(name);
    const activity = new Map(traces.map((trace) => [trace, activityOf(trace)]));
    const busiest = new Map<string, number>();
    for (const [trace, amount] of activity) {
      busiest.set(familyOf(trace), Math.max(amount, busiest.get(familyOf(trace)) ?? 0));
    }
    const peak = (trace: Trace): number => busiest.get(familyOf(trace))!;
    const lively = traces.filter((trace) => activity.get(trace)! > 0 || peak(trace) === 0);
    lively.sort((a, b) => peak(b) - peak(a));
    return spread(lively, this.#drawn, familyOf);
  }

  #qualifies(name: string): boolean {
    return this.#wanted ? this.#requestFor(name) !== undefined : this.#seen.get(name)!;
  }

  /** An object's own name means it alone, though others' names may start with it. */
  #requestFor(name: string): string | undefined {
    if (this.#wanted?.includes(name)) return name;
    return this.#wanted?.find((wanted) => !this.#seen.has(wanted) && belongsTo(name, wanted));
  }

  #familyOf(name: string): string {
    return this.#requestFor(name) ?? stemOf(name);
  }
}

/** `domino` for `domino_3`, and `ada` for `ada.head`. */
function stemOf(name: string): string {
  return name.replace(/(_\d+)?(\..*)?$/s, "");
}

export function belongsTo(name: string, group: string): boolean {
  return name.startsWith(group) && /^(_\d+)?(\.|$)/.test(name.slice(group.length));
}

/** The widest span of any channel, in multiples of the least that its axis shows. */
function activityOf(trace: Trace): number {
  const spans = [...trace.columns.keys()].map(
    (channel) => trace.span(channel) / (axisOf(channel).minSpan ?? 1),
  );
  return Math.max(0, ...spans);
}

/** Up to `count` items: families take turns in order, and each is sampled from end to end. */
function spread<Item>(items: Item[], count: number, familyOf: (item: Item) => string): Item[] {
  if (items.length <= count) return items;
  const byName = new Map<string, { members: Item[]; share: number }>();
  for (const item of items) {
    const name = familyOf(item);
    if (!byName.has(name)) byName.set(name, { members: [], share: 0 });
    byName.get(name)!.members.push(item);
  }
  const families = [...byName.values()];
  for (let turn = 0, left = count; left > 0; turn++) {
    const family = families[turn % families.length];
    if (family.share === family.members.length) continue;
    family.share++;
    left--;
  }
  return families.flatMap(({ members, share }) => {
    const stride = (members.length - 1) / Math.max(1, share - 1);
    return Array.from({ length: share }, (_, i) => members[Math.round(i * stride)]);
  });
}

export function checkObjects(asked: readonly string[], names: readonly string[]): void {
  const wanted = asked.find((group) => !names.some((name) => belongsTo(name, group)));
  if (wanted === undefined) return;
  const stems = [...new Set(names.map(stemOf))];
  const choices = stems.length > 0 && stems.length <= 12 ? ` Use ${listChoices(stems)}.` : "";
  const hint = didYouMean(wanted, [...stems, ...names]) || choices;
  throw new InputError(["objects"], `no object is named ${quote(wanted)} in these frames.${hint}`);
}
