import type { ClipNode } from "../../clip/clip.ts";
import { localPose } from "../../clip/local-pose.ts";
import type { Take } from "../../clip/take.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Space, WorldTrack } from "./kinematics.ts";
import type { Anchor } from "./model.ts";
import { rotationAt, setRotation, setVector, vectorAt } from "./series.ts";
import { pointFromFile } from "./space.ts";

/** The one factor by which a node scales what it carries, or NaN if there is none. */
function evenScale({ rest, tracks }: ClipNode): number {
  const values: ArrayLike<number> = tracks.scale?.values ?? rest.scale;
  for (let i = 1; i < values.length; i++) {
    if (Math.abs(values[i] - values[0]) > 1e-5 * Math.abs(values[0])) return NaN;
  }
  return values[0];
}

/** Forward kinematics of a whole take, node by node as they are asked for. */
export class WorldPoses {
  readonly #take: Take;
  readonly #space: Space;
  readonly #tracks = new Map<number, WorldTrack & { readonly scale: number }>();

  constructor(take: Take, space: Space) {
    this.#take = take;
    this.#space = space;
  }

  track(node: number): WorldTrack {
    const { nodes } = this.#take.clip;
    const missing = [];
    let at: number | undefined = node;
    for (; at !== undefined && !this.#tracks.has(at); at = nodes[at].parent) missing.push(at);
    for (const next of missing.reverse()) this.#add(next);
    return this.#tracks.get(node)!;
  }

  /** Where an anchor is on each frame. */
  path({ node, offset }: Anchor): Float64Array {
    return offset ? this.#carried(node, () => offset) : this.track(node).positions;
  }

  #add(index: number): void {
    const node = this.#take.clip.nodes[index];
    const { parent, rest, tracks } = node;
    const above = parent === undefined ? undefined : this.#tracks.get(parent);
    const [moves, turns] = [tracks.position?.values, tracks.rotation?.values];
    const rotations = new Float64Array(4 * this.#take.frameCount);
    for (let frame = 0; frame < this.#take.frameCount; frame++) {
      const outer = above ? rotationAt(above.rotations, frame) : this.#space.rotation;
      const own = turns ? rotationAt(turns, frame) : rest.rotation;
      setRotation(rotations, frame, quat.multiply(outer, own));
    }
    this.#tracks.set(index, {
      positions: this.#carried(parent, (frame) => (moves ? vectorAt(moves, frame) : rest.position)),
      rotations,
      scale: (above?.scale ?? this.#space.scale) * evenScale(node),
    });
  }

  #carried(node: number | undefined, offsetOn: (frame: number) => ReadonlyVec3): Float64Array {
    const path = new Float64Array(3 * this.#take.frameCount);
    if (node !== undefined) this.track(node);
    const carrier = node === undefined ? undefined : this.#tracks.get(node);
    for (let frame = 0; frame < this.#take.frameCount; frame++) {
      const offset = offsetOn(frame);
      if (carrier && !Number.isNaN(carrier.scale)) {
        const turned = quat.rotate(rotationAt(carrier.rotations, frame), offset);
        const origin = vectorAt(carrier.positions, frame);
        setVector(path, frame, vec3.addScaled(origin, turned, carrier.scale));
      } else setVector(path, frame, this.#climb(node, frame, offset));
    }
    return path;
  }

  /** The slow way, which holds under uneven and changing scales. */
  #climb(node: number | undefined, frame: number, offset: ReadonlyVec3): Vec3 {
    const { nodes } = this.#take.clip;
    let point = offset;
    for (let at = node; at !== undefined; at = nodes[at].parent) {
      const { position, rotation, scale } = localPose(nodes[at], frame);
      const scaled: Vec3 = [point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]];
      point = vec3.add(position, quat.rotate(rotation, scaled));
    }
    return pointFromFile(this.#space, point);
  }
}
