import * as z from "zod/mini";
import { convert, field, Refusal } from "./field.ts";
import { layers } from "./layers.ts";
import { LIMITS } from "./limits.ts";
import { axis, isList, type Numbers, numberIn, position, rotation } from "./numbers.ts";
import { shape } from "./shape.ts";
import { mustBe } from "./wording.ts";

/** Farther than any two positions are apart. */
export const ANY_DISTANCE = 4 * LIMITS.position.max;

const distance = convert(numberIn({ min: 0, max: Infinity, unit: "m" }), (value) =>
  Math.min(value, ANY_DISTANCE),
);

const flatList = field<Numbers, Numbers>({}, (value) =>
  isList(value) && value.length % 3 === 0
    ? (value as Numbers)
    : new Refusal(mustBe("a flat list of x, y, z", value)),
);

const filterKeys = {
  layers: z.optional(layers),
  exclude: z.optional(z.readonly(z.array(z.unknown()))),
  sensors: z.optional(z.boolean()),
  filter: z.optional(
    field<unknown, unknown>({}, (value) =>
      typeof value === "function" ? value : new Refusal(mustBe("a function of a body", value)),
    ),
  ),
};

const maxDistance = z._default(distance, ANY_DISTANCE);

const placed = {
  shape: convert(shape, (value) =>
    value.type === "plane" ? new Refusal("a plane is endless, so it cannot be a probe.") : value,
  ),
  position,
  rotation: z._default(rotation, [0, 0, 0, 1]),
};

export const rayQuery = z.lazy(() =>
  z.strictObject({
    origin: position,
    direction: axis,
    maxDistance,
    ...filterKeys,
  }),
);
export const softRayQuery = z.lazy(() =>
  z.strictObject({ origin: position, direction: axis, maxDistance, layers: filterKeys.layers }),
);
export const raysQuery = z.lazy(() =>
  z.strictObject({
    origins: flatList,
    directions: flatList,
    maxDistance,
    ...filterKeys,
  }),
);
export const castQuery = z.lazy(() =>
  z.strictObject({ ...placed, direction: axis, maxDistance, ...filterKeys }),
);
export const overlapQuery = z.lazy(() =>
  z.strictObject({
    ...placed,
    margin: z._default(numberIn(LIMITS.length), 0),
    ...filterKeys,
  }),
);
export const pointQuery = z.lazy(() =>
  z.strictObject({ point: position, maxDistance, ...filterKeys }),
);
