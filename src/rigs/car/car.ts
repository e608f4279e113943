import { quat, vec3 } from "../../math/index.ts";
import { parse } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import type { RigParts } from "../parts.ts";
import { Rig } from "../rig.ts";
import { controls, type CarControls, type CarSettings } from "./format.ts";
import { driveMotor, steeringMotor, WHEELS } from "./wheels.ts";

/**
 * A car on four wheels. All its state is in the world.
 *
 * @example
 * const car = addRig(world, { type: "car", name: "van" });
 * car.drive({ throttle: 1 });
 */
export class Car extends Rig {
  readonly #settings: CarSettings;

  /** @internal */
  constructor(world: World, settings: CarSettings, parts: RigParts) {
    super(world, settings.name, parts);
    this.#settings = settings;
  }

  /** Forward, in m/s. It is negative in reverse. */
  get speed(): number {
    const { velocity, rotation } = this.body("chassis");
    return vec3.dot(velocity, quat.rotate(rotation, vec3.Z));
  }

  /** Sets all the controls, which hold until the next call. */
  drive(input: CarControls = {}): void {
    const settings = parse(controls, input);
    for (const wheel of WHEELS) {
      const joint = this.jointIfPresent(wheel.name);
      const motor = driveMotor(this.#settings, wheel, settings);
      if (wheel.end < 0) joint?.set({ motor });
      else
        joint?.set({ motor, steering: { motor: steeringMotor(this.#settings, wheel, settings) } });
    }
  }
}
