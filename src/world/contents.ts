import type { WorldSettings } from "../schema/index.ts";
import { DEFAULT_LAYER } from "../schema/index.ts";
import { FixedStepClock } from "../simulation/clock.ts";
import { Bodies, type BodiesMark } from "./bodies/bodies.ts";
import { Fields } from "./fields.ts";
import { StateLayout } from "./generated/layout.ts";
import { Joints } from "./joints/joints.ts";
import { type Kernel, STATE } from "./kernel.ts";
import { SoftBodies } from "./soft/soft-bodies.ts";
import { copyState, restoreState } from "./state-copy.ts";

export interface Rosters {
  readonly bodies: BodiesMark;
  readonly softBodies: ReturnType<SoftBodies["roster"]["mark"]>;
  readonly joints: ReturnType<Joints["roster"]["mark"]>;
  readonly fields: ReturnType<Fields["roster"]["mark"]>;
}

/** The contents at one moment. It shares all with them but the kernel's state. */
export interface Moment extends Rosters {
  readonly state: Int32Array;
  readonly rate: number;
  readonly stepCount: number;
}

/** Generated names keep clear of those that later entries give themselves. */
function addAll<Settings extends { name?: string | undefined }>(
  owner: { add(settings: Settings, reservedNames: ReadonlySet<string | undefined>): unknown },
  list: readonly Settings[],
): void {
  const names = new Set(list.map(({ name }) => name));
  for (const settings of list) owner.add(settings, names);
}

/** All of a world that a rewind, a restore or a reset replaces. */
export class Contents {
  readonly kernel: Kernel;
  readonly bodies: Bodies;
  readonly softBodies: SoftBodies;
  readonly joints: Joints;
  readonly fields: Fields;
  rate = 1;
  clock = new FixedStepClock(this.rate);
  stepCount = 0;
  /** Whether time was last moved by `advance`, which leaves it between two steps. */
  isBetweenSteps = false;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
    this.bodies = new Bodies(kernel);
    this.softBodies = new SoftBodies(this.bodies, () => this.blend);
    this.joints = new Joints(this.bodies);
    this.fields = new Fields(this.bodies, this.softBodies);
  }

  get blend(): number {
    return this.isBetweenSteps ? this.clock.blend : 1;
  }

  /** They must be empty. */
  fill(settings: WorldSettings): void {
    this.configure(settings);
    addAll(this.bodies, settings.bodies);
    addAll(this.joints, settings.joints);
    addAll(this.fields, settings.fields);
    this.stepCount = 0;
    this.isBetweenSteps = false;
    this.startClock();
  }

  /** The lists keep their memory. */
  clear(): void {
    const none = { entries: [], namesMade: 0 };
    restoreState(this.kernel, new Int32Array(StateLayout.words));
    this.setRosters({
      bodies: { roster: none, layers: [DEFAULT_LAYER] },
      softBodies: none,
      joints: none,
      fields: none,
    });
  }

  configure(
    settings: Pick<WorldSettings, "rate" | "sleep" | "solver"> & { gravity: ArrayLike<number> },
  ): void {
    const { kernel } = this;
    this.rate = settings.rate;
    kernel.write(STATE + StateLayout.gravity, settings.gravity);
    kernel.floats[STATE + StateLayout.stepTime] = 1 / settings.rate;
    kernel.ints[STATE + StateLayout.allowsSleep] = Number(settings.sleep);
    kernel.ints[STATE + StateLayout.isExact] = Number(settings.solver === "exact");
  }

  /** A clock for the present rate, `blend` of the way to its first step. */
  startClock(
    { timeScale, maxElapsed }: Pick<FixedStepClock, "timeScale" | "maxElapsed"> = this.clock,
    blend = 0,
  ): void {
    this.clock = new FixedStepClock(this.rate);
    this.clock.advance(blend / this.rate);
    Object.assign(this.clock, { timeScale, maxElapsed });
  }

  /** Follows a change of the kernel's whole state. */
  setRosters({ bodies, softBodies, joints, fields }: Rosters): void {
    this.bodies.rewind(bodies);
    this.softBodies.rewind(softBodies);
    this.joints.roster.rewind(joints);
    this.fields.roster.rewind(fields);
  }

  save(buffer?: Int32Array): Moment {
    return {
      state: copyState(this.kernel, buffer),
      rate: this.rate,
      stepCount: this.stepCount,
      bodies: this.bodies.mark(),
      softBodies: this.softBodies.roster.mark(),
      joints: this.joints.roster.mark(),
      fields: this.fields.roster.mark(),
    };
  }

  goTo(moment: Moment): void {
    restoreState(this.kernel, moment.state);
    this.setRosters(moment);
    this.stepCount = moment.stepCount;
    if (moment.rate === this.rate) return;
    this.rate = moment.rate;
    this.startClock();
  }

  /** Undoes `change` if it fails part-way, as it does when memory runs out. */
  replace(change: () => void): void {
    const before = this.save();
    try {
      change();
    } catch (error) {
      this.goTo(before);
      throw error;
    }
  }
}
