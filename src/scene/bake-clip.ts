import type { Clip, ClipNode } from "../clip/index.ts";
import { ObjectRecorder } from "../clip/object-recorder.ts";
import { readNestedPose } from "../simulation/poses.ts";
import type { SimulatedObject, Simulation } from "../simulation/simulation.ts";
import { type Moment, moments } from "./bake-frames.ts";
import { type Animate, MeshesRecorder, tellingOfMeshes, withMorphs } from "./bake-meshes.ts";
import type { BakePlan } from "./bake-plan.ts";
import { SwarmsRecorder } from "./swarms/record.ts";

export async function recordClip(
  simulation: Simulation,
  plan: BakePlan,
  animate: Animate = withMorphs(plan),
): Promise<Clip> {
  const recorder = new ClipRecorder(plan);
  const meshes = new MeshesRecorder(plan);
  const swarms = new SwarmsRecorder(plan);
  const all = moments(simulation, plan, { betweenFrames: true });
  for await (const moment of plan.maxTargets > 0 ? all : tellingOfMeshes(all, "fbx", plan)) {
    if (moment.isFrame) meshes.addFrame(moment);
    if (moment.isFrame) swarms.addFrame(moment);
    if (moment.isFrame) recorder.addFrame(moment);
    else recorder.passStep(moment);
  }
  const solids = recorder.finish();
  const others = [...solids, ...(await meshes.finish(solids, animate))];
  const nodes = [...others, ...swarms.finish(others)];
  return { duration: (plan.frameCount - 1) / plan.fps, fps: plan.fps, nodes };
}

/** Hands each pose of a frame to the recorder of that name. */
class ClipRecorder {
  readonly #plan: BakePlan;
  readonly #byName = new Map<string, ObjectRecorder>();
  #objects: readonly SimulatedObject[] = [];
  #present: readonly ObjectRecorder[] = [];

  constructor(plan: BakePlan) {
    this.#plan = plan;
  }

  addFrame(moment: Moment): void {
    const { time, objects } = moment;
    if (objects !== this.#objects) this.#changeObjects(time, objects);
    this.#present.forEach((recorder, i) => recorder.add(time, readNestedPose(moment, i)));
  }

  passStep(moment: Moment): void {
    moment.objects.forEach(({ name, moves }, i) => {
      if (moves) this.#byName.get(name)?.pass(moment.time, readNestedPose(moment, i));
    });
  }

  finish(): ClipNode[] {
    const nodes: ClipNode[] = [];
    for (const recorder of this.#byName.values()) {
      let number = 0;
      const childName = (): string => {
        do number++;
        while (this.#byName.has(`${recorder.name} (${number})`));
        return `${recorder.name} (${number})`;
      };
      for (const node of recorder.finish(nodes.length, childName)) nodes.push(node);
    }
    return nodes;
  }

  #changeObjects(time: number, objects: readonly SimulatedObject[]): void {
    const present = objects.map((object) => {
      const recorder = this.#byName.get(object.name) ?? new ObjectRecorder(object.name, this.#plan);
      this.#byName.set(object.name, recorder);
      recorder.show(time, object);
      return recorder;
    });
    const staying = new Set(present);
    for (const recorder of this.#present) if (!staying.has(recorder)) recorder.hide(time);
    this.#objects = objects;
    this.#present = present;
  }
}
