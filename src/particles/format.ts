import * as z from "zod/mini";
import { MAX_PARTICLE_FORCES, MAX_PARTICLE_PLANES } from "../effects/generated/layout.ts";
import { field, Refusal } from "../schema/field.ts";
import { annotate, defaulted, optional, required } from "../schema/help.ts";
import {
  axis,
  damping,
  fraction,
  friction,
  gravity,
  LIMITS,
  name,
  numberIn,
  position,
  time,
  vectorIn,
  velocity,
  type Range,
} from "../schema/index.ts";
import { color } from "../schema/look.ts";
import { SPHERES, type SwarmDrawing } from "../schema/swarm-drawing.ts";
import { particleForce } from "./force-format.ts";
import { MAX_GENERATIONS, MAX_PARTICLES } from "./limits.ts";
import { between, betweenVectors, curve, type Between } from "./ranges.ts";

/** How angles, drawings and paths are written, which differs between a scene and the API. */
export interface ParticleNotation<Angle, Drawing, PathInput, Path> {
  readonly angleIn: (range: Range) => z.ZodMiniType<number, Angle>;
  readonly drawing: z.ZodMiniType<SwarmDrawing, Drawing>;
  readonly path: z.ZodMiniType<Path, PathInput>;
}

const length = numberIn(LIMITS.length);
const HALF_TURN: Range = { min: 0, max: Math.PI, unit: "rad" };
export const particleCount = numberIn({ min: 1, max: MAX_PARTICLES, whole: true });

/** A key that takes one value or a range. */
function ranged<Input>(item: z.ZodMiniType<number, Input>, value: number, help: string) {
  const description = `${help} One value, or [low, high]. Default: ${value}.`;
  return annotate(z._default(between(item), [value, value] as Between), { description });
}

function listOf<Item extends z.ZodMiniType>(item: Item, most: number, help: string) {
  return defaulted(z.array(item).check(z.maxLength(most)), [], help);
}

export function emitterShapes<Angle>(angleIn: (range: Range) => z.ZodMiniType<number, Angle>) {
  return [
    z.strictObject({ type: required(z.literal("point"), "One point. They leave along +Y.") }),
    z.strictObject({
      type: required(z.literal("disc"), "A disc in the XZ plane. They leave along +Y."),
      radius: defaulted(length, 0.5, "In metres."),
    }),
    z.strictObject({
      type: required(z.literal("sphere"), "A ball. They leave outward."),
      radius: defaulted(length, 0.5, "In metres. At 0 they fly every way from one point."),
      surface: defaulted(z.boolean(), false, "Whether they are born only on its surface."),
    }),
    z.strictObject({
      type: required(z.literal("box"), "The inside of a box. They leave along +Y."),
      size: defaulted(vectorIn(LIMITS.length), [1, 1, 1], "Its full extents, in metres."),
    }),
    z.strictObject({
      type: required(z.literal("cone"), "A disc from which they fan out about +Y."),
      radius: defaulted(length, 0, "Of the disc, in metres."),
      angle: defaulted(angleIn(HALF_TURN), 0.4, "From +Y, of those that leave at the rim."),
      surface: defaulted(z.boolean(), false, "Whether all leave at the rim, as a hollow cone."),
    }),
  ] as const;
}

const plane = z.strictObject({
  point: defaulted(position, [0, 0, 0], "Any point on it, in the world."),
  normal: defaulted(axis, [0, 1, 0], "Toward the side on which the particles stay."),
  restitution: optional(fraction, "Default: the particles' own."),
  friction: optional(friction, "Default: the particles' own."),
  kill: optional(z.boolean(), 'Whether a touch ends a life. Default: as "killOnImpact".'),
});

const circling = z.strictObject({
  radius: ranged(length, 0.1, "In metres."),
  frequency: ranged(numberIn({ min: -1e3, max: 1e3, unit: "Hz" }), 1, "Turns a second."),
  axis: defaulted(axis, [0, 1, 0], "What they go round, by the right-hand rule."),
});

const OVER_LIFE = "Evenly spaced values, or [share of life, value] pairs.";

/** What a system and its particles' children both take. */
function kindKeys<Angle, Drawing, PathInput, Path>({
  angleIn,
  drawing,
  path,
}: ParticleNotation<Angle, Drawing, PathInput, Path>) {
  const turn = angleIn(LIMITS.angle);
  return {
    name: optional(name, "Unique in the scene. Default: generated."),
    capacity: optional(
      particleCount,
      "Only this many, the last born, are kept. Default: enough for all.",
    ),
    emitter: defaulted(
      z.discriminatedUnion("type", emitterShapes(angleIn)),
      { type: "point" },
      "Where they are born, evenly.",
    ),
    inherit: defaulted(
      numberIn({ min: -10, max: 10 }),
      0,
      "The share of the emitter's or the parent's velocity that they keep.",
    ),
    life: ranged(numberIn({ min: 1e-3, max: 3600, unit: "s" }), 2, "In seconds."),
    speed: ranged(numberIn(LIMITS.velocity), 0, "At birth, in m/s."),
    direction: optional(axis, "Which way they leave, in the emitter's axes. Default: its own way."),
    spread: defaulted(angleIn(HALF_TURN), 0, "The most that they stray from that way."),
    velocity: optional(
      betweenVectors(velocity),
      "Added at birth, in the emitter's axes: one vector, or [low, high].",
    ),
    size: ranged(length, 0.1, "The width, in metres."),
    color: optional(
      curve(color),
      "One colour, or a gradient that each picks from. Default: white.",
    ),
    opacity: ranged(fraction, 1, "From 0, unseen, to 1."),
    spin: ranged(turn, 0, "The angle at birth."),
    spinSpeed: ranged(angleIn(LIMITS.angularVelocity), 0, "The angle gained in a second."),
    gravity: optional(gravity, 'In m/s². Default: the scene\'s, or none with a "path".'),
    drag: ranged(damping, 0, "How fast they take up the wind's velocity, per second."),
    wind: optional(velocity, 'The air\'s velocity, in m/s. It acts through "drag".'),
    circling: optional(circling, "Takes each round its path, from a random phase."),
    path: optional(path, "An offset in metres, by formulas of age, life and the random r1 to r4."),
    forces: listOf(particleForce, MAX_PARTICLE_FORCES, "Attractors, vortices and turbulence."),
    sizeOverLife: optional(curve(numberIn({ min: 0, max: 1e3 })), `Times the size. ${OVER_LIFE}`),
    colorOverLife: optional(curve(color), `Times the colour. ${OVER_LIFE}`),
    opacityOverLife: optional(curve(fraction), `Times the opacity. ${OVER_LIFE}`),
    spinOverLife: optional(curve(turn), `Added to the spin. ${OVER_LIFE}`),
    planes: listOf(plane, MAX_PARTICLE_PLANES, "Endless planes that they bounce off."),
    restitution: defaulted(fraction, 0.5, "The share of its speed that a bounce gives back."),
    friction: defaulted(friction, 0.2, "Coulomb's, in a bounce and in a slide."),
    radius: defaulted(length, 0, "How far their centres stay from what they hit, in metres."),
    killOnImpact: defaulted(z.boolean(), false, "Whether a touch ends a life."),
    draw: annotate(z._default(drawing, SPHERES), {
      description: "How they are drawn. Default: as spheres.",
    }),
  };
}

const childKeys = {
  count: required(numberIn({ min: 1, max: 10_000, whole: true }), "How many are born each time."),
  inheritColor: defaulted(z.boolean(), false, "Whether they take the parent's colour at birth."),
  minSpeed: defaulted(
    numberIn({ ...LIMITS.velocity, min: 0 }),
    0.5,
    "A slower impact, in m/s, gives birth to none.",
  ),
};

type Keys<Angle, Drawing, PathInput, Path> = ReturnType<
  typeof kindKeys<Angle, Drawing, PathInput, Path>
>;

export type KindSettings<Path> = z.output<z.ZodMiniObject<Keys<never, never, never, Path>>> & {
  onDeath: ChildSettings<Path>[];
  onImpact: ChildSettings<Path>[];
};

export type ChildSettings<Path> = KindSettings<Path> & z.output<z.ZodMiniObject<typeof childKeys>>;

export type ChildDefinition<Angle, Drawing, PathInput> = z.input<
  z.ZodMiniObject<Keys<Angle, Drawing, PathInput, unknown> & typeof childKeys>
> & {
  onDeath?: ChildDefinition<Angle, Drawing, PathInput>[];
  onImpact?: ChildDefinition<Angle, Drawing, PathInput>[];
};

const burst = z.strictObject({
  time: defaulted(time, 0, "In seconds."),
  count: required(particleCount, "How many are born at once."),
  every: optional(numberIn({ ...LIMITS.time, min: 1e-3 }), "Repeats it after so many seconds."),
  times: optional(
    numberIn({ min: 1, max: 1e9, whole: true }),
    'How often it happens in all, with "every". Default: without end.',
  ),
});

const scheduleKeys = {
  seed: optional(
    numberIn({ min: -0x80000000, max: 0xffffffff, whole: true }),
    "Another seed gives other random values.",
  ),
  birthRate: optional(
    numberIn({ min: 0, max: 1e7, unit: "a second" }),
    'Births a second, evenly spaced. Default: 100, or 0 with "bursts".',
  ),
  start: defaulted(
    numberIn({ ...LIMITS.time, min: -60 }),
    0,
    'When "birthRate" begins, in seconds. Before 0, it is already running at the start.',
  ),
  stop: optional(time, 'When "birthRate" ends, in seconds. Default: never.'),
  bursts: listOf(burst, 256, "Many births at one moment."),
};

export type ScheduleSettings = z.output<z.ZodMiniObject<typeof scheduleKeys>>;

/** The keys of a system, but for where its emitter is. */
export function particleKeys<Angle, Drawing, PathInput, Path>(
  notation: ParticleNotation<Angle, Drawing, PathInput, Path>,
) {
  type Child = z.ZodMiniType<ChildSettings<Path>, ChildDefinition<Angle, Drawing, PathInput>>;
  const keys = kindKeys(notation);
  const offspring = (child: Child) => ({
    onDeath: listOf(child, 4, "Particles that are born where one dies."),
    onImpact: listOf(child, 4, "Particles that are born where one hits. Their +Y is the normal."),
  });
  const tooDeep = new Refusal(`children may be nested at most ${MAX_GENERATIONS} deep.`);
  let child: Child = field({ not: {} }, () => tooDeep) as z.ZodMiniType as Child;
  for (let depth = MAX_GENERATIONS; depth > 0; depth--) {
    const format = z.strictObject({ ...childKeys, ...keys, ...offspring(child) });
    child = annotate(format as z.ZodMiniType as Child, { id: `particleChild${depth}` });
  }
  return { ...scheduleKeys, ...keys, ...offspring(child) };
}
