import { type Appearance, type ClipNode, IDENTITY_POSE } from "../../clip/clip.ts";
import { reachOf } from "../../clip/extent.ts";
import type { ReductionOptions } from "../../clip/pose-reducer.ts";
import { itemShape } from "../../formats/meshes/item-surfaces.ts";
import { quat } from "../../math/index.ts";
import { itemPose, type Swarm, type SwarmDescription } from "../../simulation/swarm.ts";
import type { Moment } from "../bake-frames.ts";
import { type Life, type LifeOptions, LifeRecorder, type Paint } from "./life.ts";
import { motionOf, shareNodes } from "./node-pool.ts";
import { appearanceOf } from "./palette.ts";

/** As that of an absent object: importers cannot invert a scale of 0. */
const SMALLEST = 1e-6;

/** Whether its nodes need rotation keys. A sphere looks the same however it is turned. */
export function turns({ description, spins, rotations }: Swarm): boolean {
  return itemShape(description.drawing).type !== "sphere" && Boolean(rotations ?? spins);
}

/** The lives of one swarm's items. */
class Census {
  readonly ended: Life[] = [];
  readonly #living = new Map<number, LifeRecorder>();
  readonly #options: LifeOptions;

  constructor(swarm: Swarm, { tolerance, frameCount }: ReductionOptions) {
    const reach = reachOf(itemShape(swarm.description.drawing));
    this.#options = { tolerance, frameCount, reach, turns: turns(swarm) };
  }

  add(time: number, swarm: Swarm): void {
    for (let i = 0; i < swarm.count; i++) {
      const { position, rotation, scale } = itemPose(swarm, i);
      const pose = {
        position,
        rotation: this.#options.turns ? quat.normalize(rotation) : quat.IDENTITY,
        scale: scale[0] > SMALLEST ? scale : ([SMALLEST, SMALLEST, SMALLEST] as const),
      };
      let life = this.#living.get(swarm.ids[i]);
      if (!life)
        this.#living.set(swarm.ids[i], (life = new LifeRecorder(time, pose, this.#options)));
      life.add(time, pose, swarm.colors, 4 * i);
    }
  }

  /** Ends the lives that the frame at this time did not have. */
  bury(time: number): void {
    for (const [id, life] of this.#living) {
      if (life.latest === time) continue;
      this.ended.push(life.finish(time));
      this.#living.delete(id);
    }
  }
}

/** Records a bake's swarms: for each a node, and under that a pool of nodes for its items. */
export class SwarmsRecorder {
  readonly #options: ReductionOptions;
  readonly #censuses = new Map<SwarmDescription, Census>();

  constructor(options: ReductionOptions) {
    this.#options = options;
  }

  addFrame({ time, swarms = [] }: Moment): void {
    for (const swarm of swarms) {
      const census = this.#censuses.get(swarm.description) ?? new Census(swarm, this.#options);
      this.#censuses.set(swarm.description, census);
      census.add(time, swarm);
    }
    for (const census of this.#censuses.values()) census.bury(time);
  }

  /** The nodes that follow `others` in the clip. */
  finish(others: readonly ClipNode[]): ClipNode[] {
    const taken = new Set(others.map(({ name }) => name));
    const claim = (wanted: string): string => {
      let name = wanted;
      for (let number = 1; taken.has(name); number++) name = `${wanted} (${number})`;
      taken.add(name);
      return name;
    };
    const nodes: ClipNode[] = [];
    for (const [{ name, drawing }, census] of this.#censuses) {
      const parent = others.length + nodes.length;
      const appearances = new Map<Paint, Appearance>();
      nodes.push({ name: claim(name), rest: IDENTITY_POSE, tracks: {} });
      census.bury(Infinity);
      shareNodes(census.ended).forEach(({ paint, lives }, i) => {
        const appearance = appearances.get(paint) ?? appearanceOf(drawing, paint);
        appearances.set(paint, appearance);
        nodes.push({ name: claim(`${name}_${i}`), parent, appearance, ...motionOf(lives) });
      });
    }
    return nodes;
  }
}
