import type { UpAxis } from "../clip/take.ts";
import type { Vec3 } from "../math/index.ts";
import type { Kinematics } from "./body/kinematics.ts";
import type { Contact, FlightSpan } from "./contacts/analysis.ts";
import type { Finding } from "./findings/finding.ts";

/** Something that the check had to know, and the option that overrides it. */
export interface Assumption {
  /** The option's name, such as "floor". */
  readonly option: string;
  /** In words, such as "the floor is at 3 cm, where the feet rest". */
  readonly text: string;
  /** Whether the user gave it. */
  readonly given: boolean;
}

/** What was taken to be true of a character's body and file. */
export function bodyAssumptions({ assumed }: Kinematics): Assumption[] {
  const { metersPerUnit: unit, up, fps, skeleton: boneMap, masses: sex } = assumed;
  return Object.entries({ unit, up, fps, boneMap, sex }).map(([option, { reason, source }]) => ({
    option,
    text: reason,
    given: source === "option",
  }));
}

/** What was taken to be true of a take. */
export type Premises = Pick<Report, "assumed" | "fps" | "gravity" | "metersPerUnit" | "up">;

/** What `check` found, as plain JSON. Lengths are in metres, Y is up and frames count from 0. */
export interface Report {
  readonly version: 1;
  /** The take's name. */
  readonly name: string;
  readonly frameCount: number;
  readonly fps: number;
  readonly metersPerUnit: number;
  readonly up: UpAxis;
  readonly floor: number;
  /** The gravity that the take was held to, in m/s². */
  readonly gravity: number;
  readonly loop: boolean;
  /** In m/s. It is zero unless the take plays on the spot. */
  readonly floorVelocity: Vec3;
  readonly assumed: readonly Assumption[];
  readonly warnings: readonly string[];
  readonly contacts: readonly Contact[];
  readonly flights: readonly FlightSpan[];
  readonly findings: readonly Finding[];
}
