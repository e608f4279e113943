import { Box3, type Intersection, Object3D, type Object3DEventMap } from "three";
import type { ScenePlayer } from "../scene/player.ts";
import { checkNumber, ELAPSED, InputError } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";
import { type Frame, POSE_SIZE } from "../simulation/simulation.ts";
import type { World } from "../world/world.ts";
import { Sheets } from "./drawing/sheets.ts";
import { Solids } from "./drawing/solids.ts";
import { type Restyle, Wardrobe } from "./drawing/wardrobe.ts";
import { Follower } from "./follower.ts";
import { type Playback, playbackOf, type ViewSource } from "./playback.ts";
import { Swarms } from "./swarms/swarms.ts";

/** What `new SceneView()` takes. */
export interface SceneViewOptions {
  /** Changes each material as it is made, or gives a new one in its place, which the view then owns. */
  material?: Restyle;
}

/** The events that a `SceneView` dispatches. */
export interface SceneViewEvents extends Object3DEventMap {
  /** A model's texture or a sprite has been decoded, so a picture that is drawn only on demand is out of date. */
  textureload: object;
}

const NOTHING: Frame = { objects: [], poses: new Float64Array() };

function checkName(name: unknown): string {
  if (typeof name === "string") return name;
  throw new InputError(["name"], mustBe("an object's name", name));
}

/**
 * A scene, a world or any other simulation as a three.js object.
 *
 * @example
 * const view = new SceneView({ bodies: [{ shape: { type: "sphere", radius: 0.25 } }] });
 * scene.add(view);
 * view.update(elapsedSeconds); // before each render
 */
export class SceneView extends Object3D<SceneViewEvents> {
  readonly #playback: Playback | undefined;
  readonly #solids: Solids;
  readonly #sheets: Sheets;
  readonly #swarms: Swarms;
  /** The last that was given to `show`. */
  #shown: Frame | undefined;

  /** @param source Without one, the view draws only what `show` is given. */
  constructor(source?: ViewSource, { material }: SceneViewOptions = {}) {
    super();
    if (material !== undefined && typeof material !== "function") {
      throw new InputError(["material"], mustBe("a function that gives a material", material));
    }
    this.castShadow = this.receiveShadow = true;
    const onLoad = () => this.dispatchEvent({ type: "textureload" });
    const wardrobe = new Wardrobe(material, onLoad);
    this.#solids = new Solids(this, wardrobe);
    this.#sheets = new Sheets(this, wardrobe);
    this.#swarms = new Swarms(this, { restyle: material, onLoad });
    this.#playback = source === undefined ? undefined : playbackOf(source);
    this.#redraw();
  }

  /** The world that is shown, if the source is a scene, its player or a world. */
  get world(): World | undefined {
    return this.#playback?.world;
  }

  /** The player, if the source is a scene or its player. */
  get player(): ScenePlayer | undefined {
    return this.#playback?.player;
  }

  /**
   * Lets time pass, and draws the moment between two steps that it comes to.
   *
   * @param seconds Leave it out to draw a source that something else advances.
   * @example
   * view.update(1 / 144);
   */
  update(seconds?: number): void {
    if (!this.#playback) {
      throw new InputError([], "this view has no source to update. Give it frames with show().");
    }
    if (seconds !== undefined) this.#playback.advance(checkNumber(seconds, ELAPSED, "seconds"));
    this.#shown = undefined;
    this.#redraw();
  }

  /**
   * Draws a frame of any simulation. Objects are matched with the last frame's by name.
   *
   * @example
   * view.show(scrubber.frame());
   */
  show(frame: Frame): void {
    if (
      !Array.isArray(frame?.objects) ||
      frame.poses?.length !== frame.objects.length * POSE_SIZE
    ) {
      const wanted = `a list of objects, with ${POSE_SIZE} numbers in "poses" for each`;
      throw new InputError(["frame"], `must have ${wanted}, as a simulation's frame() gives.`);
    }
    this.#shown = frame;
    this.#redraw();
  }

  /**
   * The name of the object that a ray hit, or that what it hit follows.
   *
   * @example
   * const [hit] = raycaster.intersectObject(view);
   * view.nameOf(hit); // "ball"
   */
  nameOf(hit: Intersection | undefined): string | undefined {
    for (let object = hit?.object ?? null; object; object = object.parent) {
      if (object instanceof Follower && object.parent === this) return object.name;
    }
    return (
      hit && (this.#solids.nameOf(hit) ?? this.#sheets.nameOf(hit) ?? this.#swarms.nameOf(hit))
    );
  }

  /**
   * A new child that has an object's pose until you remove it. It is invisible while the object is
   * absent. A `rigid` one leaves out scale and squash. Of a soft body, it has only the middle.
   *
   * @example
   * view.follow("van", { rigid: true }).add(camera);
   */
  follow(name: string, { rigid = false }: { rigid?: boolean } = {}): Object3D {
    const follower = new Follower(checkName(name), rigid);
    this.add(follower);
    this.#redraw();
    return follower;
  }

  /**
   * Stops drawing an object, now or whenever it comes. What follows it is still drawn.
   *
   * @example
   * view.hide("ball");
   * view.follow("ball").add(football);
   */
  hide(name: string): void {
    this.#solids.setHidden(checkName(name), true);
    this.#sheets.setHidden(name, true);
    this.#swarms.setHidden(name, true);
    this.#redraw();
  }

  /** Undoes `hide`. */
  reveal(name: string): void {
    this.#solids.setHidden(checkName(name), false);
    this.#sheets.setHidden(name, false);
    this.#swarms.setHidden(name, false);
    this.#redraw();
  }

  /**
   * Tints one object, or none.
   *
   * @example
   * view.highlight(view.nameOf(hit));
   */
  highlight(name: string | undefined): void {
    this.#solids.highlight(name === undefined ? name : checkName(name));
    this.#sheets.highlight(name);
    this.#swarms.highlight(name);
  }

  /**
   * A box round what is drawn, in the view's own axes. Planes, which are endless, are left out.
   *
   * @example
   * view.bounds().getCenter(controls.target);
   */
  bounds(target = new Box3(), { movingOnly = false }: { movingOnly?: boolean } = {}): Box3 {
    this.#solids.expand(target.makeEmpty(), movingOnly);
    this.#sheets.expand(target, movingOnly);
    this.#swarms.expand(target);
    return target;
  }

  /** Frees all that the view made, and stops listening to its source. Drawing again makes it afresh. */
  dispose(): void {
    this.#solids.dispose();
    this.#sheets.dispose();
    this.#swarms.dispose();
    this.#playback?.release?.();
    this.#shown = undefined;
    this.dispatchEvent({ type: "dispose" });
  }

  #redraw(): void {
    const frame = this.#shown ?? this.#playback?.frame() ?? NOTHING;
    this.#solids.draw(frame);
    this.#sheets.draw(frame.meshes);
    this.#swarms.draw(frame);
    const { children } = this;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!(child instanceof Follower)) continue;
      const middle = this.#sheets.middleOf(child.name);
      if (middle) child.placeAt(middle);
      else child.place(frame, this.#solids.indexOf(child.name));
    }
  }
}
