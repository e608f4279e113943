import type { Take } from "../clip/take.ts";
import type { Vec3 } from "../math/index.ts";
import { numberIn } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { printBoneMap } from "./body/index.ts";
import { vectorAt } from "./body/series.ts";
import { inspect, type CheckOptions } from "./check.ts";
import type { Contact, FlightSpan } from "./contacts/analysis.ts";

/** One frame of a trajectory, in metres and seconds with Y up. */
export interface TrajectoryFrame {
  readonly time: number;
  readonly centerOfMass: Vec3;
  readonly velocity: Vec3;
  readonly acceleration: Vec3;
  /** About the centre of mass, in m²/s for each kilogram. */
  readonly angularMomentum: Vec3;
  /** The parts that touch something, such as "left foot". */
  readonly touching: string[];
  /** The corners of the support polygon, as x and z. There are none in the air. */
  readonly support: [x: number, z: number][];
}

/** What `measure()` gives: a character's centre of mass and contacts, frame by frame. */
export interface Trajectory {
  readonly frameCount: number;
  readonly fps: number;
  /** In kilograms. */
  readonly mass: number;
  readonly floor: number;
  readonly contacts: readonly Contact[];
  readonly flights: readonly FlightSpan[];
  /** Which bone was taken for what, as text to edit and give back through `parseBoneMap`. */
  printBoneMap(): string;
  /** Frames count from 0. */
  at(frame: number): TrajectoryFrame;
}

/**
 * A character's centre of mass, momentum and contacts on every frame of a take.
 *
 * @example
 * const trajectory = await measure(takes[0]);
 * trajectory.at(40).centerOfMass[1] - trajectory.floor; // its height in metres
 */
export async function measure(take: Take, options: CheckOptions = {}): Promise<Trajectory> {
  const { analysis } = await inspect(take, options);
  const { kinematics, floor, contacts, flights, parts } = analysis;
  const { frameCount, fps, mass } = kinematics;
  const frameNumber = numberIn({ min: 0, max: frameCount - 1, whole: true });

  function at(frame: number): TrajectoryFrame {
    parse(frameNumber, frame, ["frame"]);
    const corners = analysis.support(frame);
    return {
      time: frame / fps,
      centerOfMass: vectorAt(kinematics.centerOfMass, frame),
      velocity: vectorAt(kinematics.velocity, frame),
      acceleration: vectorAt(kinematics.acceleration, frame),
      angularMomentum: vectorAt(kinematics.angularMomentum, frame),
      touching: parts.filter(({ touching }) => touching[frame]).map(({ name }) => name),
      support: Array.from({ length: corners.length / 2 }, (_, i) => [
        corners[2 * i],
        corners[2 * i + 1],
      ]),
    };
  }
  return {
    frameCount,
    fps,
    mass,
    floor,
    contacts,
    flights,
    printBoneMap: () => printBoneMap(kinematics),
    at,
  };
}
