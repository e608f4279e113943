import { type Appearance, type ClipNode, IDENTITY_POSE, type Pose, type Span } from "./clip.ts";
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

  add(time: number, pose: Pose): void {
    if (!this.#guise) return;
    if (this.#poses) this.#poses.add(time, pose, this.#guise.reach);
    else this.#poses = new PoseReducer(time, pose, this.#guise.reach, this.#options);
  }

  /** Notes a pose between frames. */
  pass(time: number, pose: Pose): void {
    if (this.#guise) this.#poses?.pass(time, pose);
  }

  /**
   * The object's node, which will have `index` in the clip. If it has had several appearances, a
   * child for each follows, named by `childName`.
   */
  finish(index: number, childName: () => string): ClipNode[] {
    const guises = [...this.#guises.values()];
    const motion = this.#poses?.finish() ?? STILL;
    const [{ start, end }] = this.#spans;
    const presence = start === 0 && end === Infinity ? undefined : this.#spans;
    const node = { name: this.name, ...motion, presence };
    if (guises.length === 1) return [{ ...node, appearance: guises[0].appearance }];
    const children = guises.map(({ appearance, spans }) => ({
      name: childName(),
      parent: index,
      ...STILL,
      presence: spans,
      appearance,
    }));
    return [node, ...children];
  }
}

const STILL = { rest: IDENTITY_POSE, tracks: {} };

function closeLast(spans: Span[], end: number): void {
  const last = spans.length - 1;
  spans[last] = { start: spans[last].start, end };
}
