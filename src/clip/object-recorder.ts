import {
  type Appearance,
  type ClipNode,
  IDENTITY_POSE,
  type NestedPose,
  type Span,
} from "./clip.ts";
import { lookKey, shapeKeyOf } from "./content-key.ts";
import { PoseReducer, type ReductionOptions } from "./pose-reducer.ts";
import { reachOf } from "./extent.ts";

/** One appearance that an object has had, and when. */
interface Guise {
  readonly appearance: Appearance;
  readonly reach: number;
  readonly spans: Span[];
}

/** The whole life of one name, which may leave, come back, and change its shape or look. */
export class ObjectRecorder {
  readonly name: string;
  readonly #options: ReductionOptions;
  readonly #spans: Span[] = [];
  readonly #guises = new Map<string, Guise>();
  #guise: Guise | undefined;
  #poses: PoseReducer | undefined;

  constructor(name: string, options: ReductionOptions) {
    this.name = name;
    this.#options = options;
  }

  /** The object is there from `time` on, looking like this. */
  show(time: number, { shape, look }: Appearance): void {
    const current = this.#guise;
    if (current?.appearance.shape === shape && current.appearance.look === look) return;
    const key = shapeKeyOf(shape) + lookKey(look);
    const guise = this.#guises.get(key) ?? {
      appearance: { shape, look },
      reach: reachOf(shape),
      spans: [],
    };
    if (guise === current) return;
    if (current) closeLast(current.spans, time);
    else this.#spans.push({ start: time, end: Infinity });
    guise.spans.push({ start: time, end: Infinity });
    this.#guises.set(key, (this.#guise = guise));
  }

  hide(time: number): void {
    if (!this.#guise) return;
    closeLast(this.#guise.spans, time);
    closeLast(this.#spans, time);
    this.#guise = undefined;
    // Otherwise it would set off, in its last moments, for the place where it comes back.
    this.#poses?.hold(time);
  }

  add(time: number, pose: NestedPose): void {
    if (!this.#guise) return;
    if (this.#poses) this.#poses.add(time, pose, this.#guise.reach);
    else this.#poses = new PoseReducer(time, pose, this.#guise.reach, this.#options);
  }

  /** Notes a pose between frames. */
  pass(time: number, pose: NestedPose): void {
    if (this.#guise) this.#poses?.pass(time, pose);
  }

  /**
   * The object's node, which will have `index` in the clip. An inner rotation is a child's, and if it
   * has had several appearances, each is a child of the innermost. `childName` names them.
   */
  finish(index: number, childName: () => string): ClipNode[] {
    const guises = [...this.#guises.values()];
    const { inner, ...motion } = this.#poses?.finish() ?? { ...STILL, inner: undefined };
    const [{ start, end }] = this.#spans;
    const presence = start === 0 && end === Infinity ? undefined : this.#spans;
    const nodes: ClipNode[] = [{ name: this.name, ...motion, presence }];
    if (inner) nodes.push({ name: childName(), parent: index, ...inner });
    const innermost = nodes.length - 1;
    if (guises.length === 1) {
      nodes[innermost] = { ...nodes[innermost], appearance: guises[0].appearance };
      return nodes;
    }
    const children = guises.map(({ appearance, spans }) => ({
      name: childName(),
      parent: index + innermost,
      ...STILL,
      presence: spans,
      appearance,
    }));
    return [...nodes, ...children];
  }
}

const STILL = { rest: IDENTITY_POSE, tracks: {} };

function closeLast(spans: Span[], end: number): void {
  const last = spans.length - 1;
  spans[last] = { start: spans[last].start, end };
}
