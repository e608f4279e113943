import { type SceneCheckpoint, ScenePlayer } from "../scene/player.ts";
import type { Scene } from "../scene/scene.ts";
import type { Cue } from "../scene/timeline/cue.ts";
import { CHANGEOVERS, WRITERS } from "../scene/timeline/script.ts";
import { refuseTwist } from "../scene/timeline/soft-cues.ts";
import { InputError, quote } from "../schema/index.ts";
import type { Channels, Frame, Simulation } from "../simulation/simulation.ts";
import { stepAt } from "../simulation/steps.ts";
import type { Body } from "../world/bodies/body.ts";
import { Grab } from "../world/grab.ts";
import type { SoftBody } from "../world/soft/soft-body.ts";
import type { World } from "../world/world.ts";
import { checkCommand, type CheckedCommand, type Command, type GivenCommand } from "./commands.ts";
import { LiveCast } from "./live-cast.ts";

/** A force that lasts. */
type Push = Extract<CheckedCommand, { type: "force" }> & { until: number };

interface Entry extends GivenCommand {
  /** Made when it first acts. */
  cue?: Cue;
}

interface Mark {
  readonly scene: SceneCheckpoint;
  readonly performed: number;
  readonly grab: ReturnType<Grab["save"]>;
  readonly pushes: readonly Push[];
}

function bodyOf(world: World, name: string): Body | SoftBody | undefined {
  if (world.hasSoftBody(name)) return world.softBody(name);
  return world.has(name) ? world.body(name) : undefined;
}

function checkMovable(cast: LiveCast, name: string, command: string): void {
  const { type } = cast.findOne(name, ["body"]).definition;
  if (type === "dynamic") return;
  const reason = `${quote(name)} is ${type}, and a ${command} moves only a dynamic body.`;
  throw new InputError(["body"], reason);
}

/** A playing scene that takes commands, and repeats each whenever it comes to the same step again. */
export class LiveScene implements Simulation<Mark> {
  readonly player: ScenePlayer;
  readonly #grab: Grab;
  /** In order of step. */
  readonly #log: Entry[];
  #performed = 0;
  #pushes: readonly Push[] = [];
  /** Whether the user holds a body now, as against a replay of their hold. */
  #isHolding = false;

  constructor(scene: Scene, history: readonly GivenCommand[] = []) {
    this.player = new ScenePlayer(scene);
    this.#grab = new Grab(this.player.world);
    this.#log = history.map(({ step, command }) => ({ step, command }));
    this.player.world.on("beforeStep", () => this.#push());
    this.#replay();
  }

  get rate(): number {
    return this.player.rate;
  }

  get duration(): number {
    return this.player.duration;
  }

  get stepCount(): number {
    return this.player.stepCount;
  }

  get history(): GivenCommand[] {
    return this.#log.map(({ step, command }) => ({ step, command }));
  }

  /** Acts now, and forgets the commands of later steps. False if there was nothing to do. */
  give(command: Command): boolean {
    const checked = checkCommand(command, this.player.world.time);
    const { type } = checked;
    if ((type === "move" || type === "release") && !this.#isHolding) return false;
    const cue = this.#cueOf(checked);
    // The others act on one thing, or cannot fail once they are checked.
    const before = CHANGEOVERS.has(type) ? this.player.checkpoint() : undefined;
    try {
      cue(this.player);
    } catch (error) {
      if (before) this.player.rewind(before);
      throw error;
    }
    this.#log.length = this.#performed;
    this.#log.push({ step: this.stepCount, command, cue });
    if (type === "grab" || type === "release") this.#isHolding = type === "grab";
    // A replayed hold has just lost its release.
    if (!this.#isHolding && this.#grab.held !== undefined) {
      this.#log.push({ step: this.stepCount, command: { type: "release" } });
    }
    this.#performed++;
    this.#replay();
    return true;
  }

  step(): void {
    this.player.step();
    this.#replay();
  }

  /** A command acts at its own step, which a jump would pass over. */
  get canJump(): boolean {
    return this.#log.length === 0 && this.player.canJump;
  }

  jumpTo(step: number): void {
    this.player.jumpTo(step);
  }

  frame(blend: number): Frame {
    return this.player.frame(blend);
  }

  channels(name: string, blend: number): Channels {
    return this.player.channels(name, blend);
  }

  checkpoint(): Mark {
    const scene = this.player.checkpoint();
    return { scene, performed: this.#performed, grab: this.#grab.save(), pushes: this.#pushes };
  }

  rewind(mark: Mark): void {
    // Going back ends a drag, at the step that it had come to.
    if (this.#isHolding) this.#log.push({ step: this.stepCount, command: { type: "release" } });
    this.#isHolding = false;
    this.player.rewind(mark.scene);
    this.#grab.restore(mark.grab);
    this.#performed = mark.performed;
    this.#pushes = mark.pushes;
    this.#replay();
  }

  #replay(): void {
    while (this.#log[this.#performed]?.step <= this.stepCount) {
      const entry = this.#log[this.#performed++];
      entry.cue ??= this.#cueOf(checkCommand(entry.command, this.player.world.time));
      entry.cue(this.player);
    }
  }

  #cueOf(command: CheckedCommand): Cue {
    if (command.type === "release") return () => this.#grab.release();
    if (command.type === "move") return () => this.#grab.move(command.point);
    const cast = new LiveCast(this.player, command.type);
    if (command.type !== "grab" && command.type !== "force") {
      return WRITERS[command.type](command as never, cast, []);
    }
    const name = command.body;
    if (this.player.world.hasSoftBody(name)) {
      if (command.type === "force" && command.torque) refuseTwist(name, "torque", []);
    } else checkMovable(cast, name, command.type);
    if (command.type === "grab")
      return ({ world }) => this.#grab.hold(bodyOf(world, name)!, command.point);
    const until = this.stepCount + Math.max(1, stepAt(command.duration ?? 0, this.rate));
    return () => void (this.#pushes = [...this.#pushes, { ...command, until }]);
  }

  #push(): void {
    if (this.#pushes.length === 0) return;
    const { world } = this.player;
    this.#pushes = this.#pushes.filter(
      ({ body, until }) => until > this.stepCount && bodyOf(world, body),
    );
    for (const { body, force, point, torque } of this.#pushes) {
      if (force) bodyOf(world, body)!.applyForce(force, point);
      if (torque) world.body(body).applyTorque(torque);
    }
  }
}
