import { InputError, type Path, quote } from "../../schema/index.ts";
import type { PinSettings } from "../../schema/soft-pins.ts";
import { addLowered } from "../../soft/add-soft-body.ts";
import { selectParticles } from "../../world/soft/select.ts";
import type { SoftBody } from "../../world/soft/soft-body.ts";
import type { World } from "../../world/world.ts";
import type { SoftActor } from "../soft/expand.ts";
import type { SoftEntry } from "../soft/format.ts";
import { FINISHES } from "../soft/frames.ts";
import { bodyCues } from "./body-cues.ts";
import type { Cast, SoftMember } from "./cast.ts";
import type { Cue, CueWriters } from "./cue.ts";

/**
 * Checks a pin against the cast, and gives it as each of `actors` takes it. Copies that are pinned
 * to a repeat of as many bodies each get their own.
 */
function enterPin(
  pin: PinSettings,
  actors: readonly SoftMember[],
  cast: Cast,
  path: Path,
): PinSettings[] {
  selectParticles(actors[0].lowered.model, pin.select, [...path, "select"]);
  if (pin.body === undefined) return actors.map(() => pin);
  const holders = cast.find(pin.body, [...path, "body"]);
  if (holders.length !== actors.length) cast.findOne(pin.body, [...path, "body"]);
  return actors.map((_, i) => ({ ...pin, body: holders[i % holders.length].definition.name }));
}

/** The program that plays the scene may have removed the body that was to hold it. */
const canHold = (world: World, { body }: PinSettings): boolean =>
  body === undefined || world.has(body);

function add(world: World, { definition, lowered, finish }: SoftActor, pins: PinSettings[]): void {
  const held = { ...definition, pins: pins.filter((pin) => canHold(world, pin)) };
  const body = addLowered(world, held, lowered);
  if (finish) FINISHES.set(body, finish);
}

/** Takes in an entry of `softBodies`, and gives what adds its bodies. */
export function enterSoftBody(entry: SoftEntry, cast: Cast, path: Path): Cue {
  const actors = cast.enterSoft(entry, path);
  const pins = entry.pins.map((pin, i) => enterPin(pin, actors, cast, [...path, "pins", i]));
  return ({ world }) =>
    actors.forEach((actor, copy) =>
      add(
        world,
        actor,
        pins.map((each) => each[copy]),
      ),
    );
}

function onEach(
  actors: readonly SoftMember[],
  act: (body: SoftBody, world: World, copy: number) => void,
): Cue {
  return ({ world }) =>
    actors.forEach(({ definition: { name } }, copy) => {
      if (world.hasSoftBody(name)) act(world.softBody(name), world, copy);
    });
}

export function refuseTwist(name: string, key: string, path: Path): never {
  const reason = `${quote(name)} is a soft body, which cannot be turned as a whole. Push it at a point.`;
  throw new InputError([...path, key], reason);
}

export const softCues = {
  addSoftBody: ({ softBody }, cast, path) => enterSoftBody(softBody, cast, [...path, "softBody"]),

  pin({ time, type, softBody, ...pin }, cast, path) {
    const actors = cast.findSoft(softBody, [...path, "softBody"]);
    const pins = enterPin(pin, actors, cast, path);
    return onEach(actors, (body, world, copy) => {
      if (canHold(world, pins[copy])) body.pin(pins[copy]);
    });
  },

  unpin({ softBody, select }, cast, path) {
    const actors = cast.findSoft(softBody, [...path, "softBody"]);
    if (select !== undefined) selectParticles(actors[0].lowered.model, select, [...path, "select"]);
    return onEach(actors, (body) => body.unpin(select));
  },

  setWind({ softBody, wind }, cast, path) {
    return onEach(cast.findSoft(softBody, [...path, "softBody"]), (body) => (body.wind = wind));
  },

  // The rest take a body of either sort.
  impulse(event, cast, path) {
    const { body: name, impulse, point, angularImpulse } = event;
    if (!cast.isSoft(name, [...path, "body"])) return bodyCues.impulse(event, cast, path);
    if (angularImpulse) refuseTwist(name, "angularImpulse", path);
    const actors = cast.findSoft(name, [...path, "body"]);
    return onEach(actors, (body) => body.applyImpulse(impulse!, point));
  },

  setVelocity(event, cast, path) {
    const { body: name, velocity, angularVelocity } = event;
    if (!cast.isSoft(name, [...path, "body"])) return bodyCues.setVelocity(event, cast, path);
    if (angularVelocity) refuseTwist(name, "angularVelocity", path);
    return onEach(cast.findSoft(name, [...path, "body"]), (body) => (body.velocity = velocity!));
  },

  remove(event, cast, path) {
    if (!cast.isSoft(event.body, [...path, "body"])) return bodyCues.remove(event, cast, path);
    const actors = cast.findSoft(event.body, [...path, "body"]);
    cast.leave(actors);
    return onEach(actors, (body, world) => world.remove(body));
  },
} satisfies Partial<CueWriters>;
