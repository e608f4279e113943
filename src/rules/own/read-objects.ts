import { IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import { shortJson } from "../../geometry/digest.ts";
import { quat, type Quat, type Vec3 } from "../../math/index.ts";
import { InputError, look, name, parse, quote, shape, type Path } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";
import type { SimulatedObject } from "../../simulation/simulation.ts";
import type { RuleSettings } from "./rule.ts";

type Members = Record<string, unknown>;

/** What one state shows. */
export interface Showing {
  readonly objects: readonly SimulatedObject[];
  readonly poses: readonly Pose[];
}

interface Known {
  /** Its own shape and look, as text. */
  readonly written: string;
  readonly object: SimulatedObject;
}

/** As many as a scene may have bodies. */
const MAX_OBJECTS = 200_000;

const POSE_KEYS = ["position", "rotation", "scale", "x", "y", "z"];

/** Reads the objects in what `pose` gives, or in a state, and keeps those that stay the same. */
export class ObjectReader {
  readonly #rule: RuleSettings;
  #objects: readonly SimulatedObject[] = [];
  #known = new Map<string, Known>();

  constructor(rule: RuleSettings) {
    this.#rule = rule;
  }

  /** @param root What messages call `shown`. */
  read(shown: unknown, root: string): Showing {
    const isMany = Array.isArray(shown) && typeof shown[0] !== "number";
    const entries: unknown[] = isMany ? shown : [shown];
    if (entries.length > MAX_OBJECTS) {
      throw new InputError([root], `has more than the limit of ${MAX_OBJECTS} objects.`);
    }
    const known = new Map<string, Known>();
    const poses = Array.from(entries, (entry, i) => {
      const path = isMany ? [root, i] : [root];
      const members = checkHasPose(entry, path);
      const own =
        members.name === undefined ? undefined : parse(name, members.name, [...path, "name"]);
      const called = own ?? (isMany ? `${this.#rule.name}_${i}` : this.#rule.name);
      if (known.has(called)) {
        throw new InputError(
          path,
          `is a second object named ${quote(called)}. Names must be unique.`,
        );
      }
      known.set(called, this.#objectOf(called, members, path));
      return readPose(members, path);
    });
    const objects = Array.from(known.values(), ({ object }) => object);
    const isSame =
      objects.length === this.#objects.length && objects.every((o, i) => o === this.#objects[i]);
    if (!isSame) this.#objects = objects;
    this.#known = known;
    return { objects: this.#objects, poses };
  }

  #objectOf(name: string, members: Members, path: Path): Known {
    const written = members.shape || members.look ? shortJson([members.shape, members.look]) : "";
    const known = this.#known.get(name);
    if (known?.written === written) return known;
    const rule = this.#rule;
    const object = {
      name,
      shape: members.shape ? parse(shape, members.shape, [...path, "shape"]) : rule.shape,
      look: { ...rule.look, ...(parse(look, members.look ?? {}, [...path, "look"]) as object) },
      moves: true,
    };
    return { written, object };
  }
}

function checkHasPose(entry: unknown, path: Path): Members {
  const isObject = typeof entry === "object" && entry !== null;
  if (isObject && POSE_KEYS.some((key) => key in entry)) return entry as Members;
  throw new InputError(
    path,
    'has no "position", "rotation", "scale", "x", "y" or "z", so there is nothing to show. ' +
      "Give it one, or give the rule a pose such as (state) => ({ position: [0, state.height, 0] }).",
  );
}

function readPose(members: Members, path: Path): Pose {
  const { position, rotation = IDENTITY_POSE.rotation, scale = 1 } = members;
  const turn = readNumbers(rotation, "xyzw", path, "rotation") as Quat;
  if (quat.dot(turn, turn) < 1e-12) {
    throw new InputError([...path, "rotation"], "is zero. For no rotation, write [0, 0, 0, 1].");
  }
  const scales = typeof scale === "number" ? [scale, scale, scale] : scale;
  return {
    position: (position === undefined
      ? ["x", "y", "z"].map((axis) => readNumber(members[axis] ?? 0, path, axis))
      : readNumbers(position, "xyz", path, "position")) as Vec3,
    rotation: quat.normalize(turn),
    scale: readNumbers(scales, "xyz", path, "scale") as Vec3,
  };
}

/** From a list, or from anything else that can be spread, such as a three.js vector. */
function readNumbers(value: unknown, axes: string, path: Path, key: string): number[] {
  const isIterable = typeof value === "object" && value !== null && Symbol.iterator in value;
  const parts = isIterable ? [...(value as Iterable<unknown>)] : [];
  if (parts.length === axes.length) return parts.map((part, i) => readNumber(part, path, key, i));
  const wanted = `${axes.length} numbers, [${[...axes].join(", ")}]`;
  const advice = key === "rotation" ? " quat.fromAxisAngle(axis, angle) makes one." : "";
  throw new InputError([...path, key], mustBe(wanted, value) + advice);
}

function readNumber(value: unknown, path: Path, ...keys: Path): number {
  // Files hold single precision, where more than this is infinite.
  if (typeof value === "number" && Math.abs(value) <= 1e30) return value;
  throw new InputError([...path, ...keys], mustBe("a finite number, within ±1e30", value));
}
