// Holds the soft bodies of the exact layer to the portable one, and to their models.
import {
  PointLayout as Point,
  RangeLayout,
  SoftBodyLayout as Layout,
  SoftLoadLayout as Load,
  SoftPinLayout as Pin,
  StateLayout as State,
} from "../generated/layout.ts";
import { paddedCount } from "../soft/model-writer.ts";
import { PARTICLES, PINS, type Share } from "../soft/store.ts";
import { LOAD, REACHABLE } from "./body-table.ts";
import { isBelow, need } from "./check-links.ts";
import type { Image } from "./image.ts";
import type { Saved } from "./read.ts";
import { AMOUNTS } from "./soft-loads.ts";
import { MOTION, pinList, type SavedSoftBody, settingsIn } from "./soft-table.ts";

type Slots = readonly (SavedSoftBody | null)[];

const isReachable = (value: number): boolean => Math.abs(value) <= REACHABLE.max;

/** Each body's share has its size, and together they fill their lists in order. */
function checkShares(
  image: Image,
  saved: Slots,
  { at, lists }: Share,
  sizeOf: (body: SavedSoftBody) => number,
): void {
  const records = image.items(State.softBodies);
  let end = 0;
  for (let index = 0; index < records.count; index++) {
    const body = saved[index];
    const size = body ? sizeOf(body) : 0;
    need(records.at(index, at + RangeLayout.count) === size, "soft bodies");
    need(!body || records.at(index, at + RangeLayout.first) === end, "soft bodies");
    end += size;
  }
  for (const list of lists) need(image.items(list).count === end, "soft bodies");
}

function checkParticles(image: Image, { model, motion }: SavedSoftBody, first: number): void {
  const count = model.masses.length;
  const [start, end] = [first * Point.words, (first + paddedCount(count)) * Point.words];
  for (const list of PARTICLES.lists) {
    const points = image.items(list).floats.subarray(start, end);
    const hasWeights = list === State.softPoints || list === State.softPrevious;
    // Idle lanes of every thread write to the padding, which must therefore never move.
    const weightLimit = (i: number): number => (hasWeights && i < count ? 2 / model.masses[i] : 0);
    const isSound = (value: number, at: number): boolean =>
      at % Point.words === Point.weight
        ? value >= 0 && value <= weightLimit(Math.floor(at / Point.words))
        : isReachable(value);
    need(points.every(isSound), "particles");
  }
  for (const [key, list] of Object.entries(MOTION)) {
    const points = image.items(list).floats.subarray(start, end);
    const isSame = (value: number, at: number): boolean =>
      value === points[Math.floor(at / 3) * Point.words + (at % 3)];
    need(motion[key as keyof typeof MOTION].every(isSame), "particles");
  }
}

function checkPins(image: Image, body: SavedSoftBody, first: number): void {
  const pins = image.items(State.softPins);
  const { floats } = pins;
  pinList(body.pins).forEach(({ particle, body, anchor }, i) => {
    const index = first + i;
    need(pins.at(index, Pin.particle) === particle && pins.at(index, Pin.body) === body, "pins");
    need(
      anchor.every((part, axis) => part === floats[index * Pin.words + Pin.anchor + axis]),
      "pins",
    );
  });
}

export function checkLoads(image: Image, saved: Saved): void {
  const loads = image.items(State.softLoads);
  const { floats } = loads;
  for (let i = 0; i < loads.count; i++) {
    need(isBelow(loads.at(i, Load.soft), image.items(State.softBodies).count), "soft bodies");
    need(saved.bodies[loads.at(i, Load.body)]?.type === "dynamic", "soft bodies");
    const amounts = floats.subarray(i * Load.words + Load.force).subarray(0, AMOUNTS);
    need(
      amounts.every((amount) => Math.abs(amount) <= LOAD.max),
      "soft bodies",
    );
  }
}

export function checkSoftBodies(image: Image, saved: Slots): void {
  const records = image.items(State.softBodies);
  const memory = { ints: records.words, floats: records.floats };
  need(
    saved.findLastIndex(Boolean) < records.count && records.count <= saved.length,
    "soft bodies",
  );
  checkShares(image, saved, PARTICLES, ({ model }) => paddedCount(model.masses.length));
  checkShares(image, saved, PINS, ({ pins }) => pins.particles.length);
  for (let index = 0; index < records.count; index++) {
    const body = saved[index];
    const read = (field: number): number => records.at(index, field);
    need(read(Layout.isPresent) === Number(!!body), "soft bodies");
    need(read(Layout.isAwake) === Number(!!body && !body.asleep), "soft bodies");
    if (!body) continue;
    const at = index * Layout.words;
    for (const [key, values] of Object.entries(settingsIn(memory, at))) {
      const stored = body.settings[key as keyof typeof body.settings];
      need(
        values.every((value, i) => value === stored[i]),
        "soft bodies",
      );
    }
    const { low, high } = Layout.bounds;
    need(memory.floats.subarray(at + low, at + high + 3).every(isReachable), "soft bodies");
    checkParticles(image, body, read(PARTICLES.at + RangeLayout.first));
    checkPins(image, body, read(PINS.at + RangeLayout.first));
  }
}
