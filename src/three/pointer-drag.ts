import {
  type Camera,
  type Intersection,
  type Object3D,
  Plane,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import type { Vec3 } from "../math/index.ts";
import { InputError } from "../schema/index.ts";
import type { Frame } from "../simulation/simulation.ts";
import { Grab } from "../world/grab.ts";
import { World } from "../world/world.ts";

/** A simulation that runs elsewhere, such as in a worker. */
export interface DragHandle {
  grab(name: string, point: Vec3): void;
  move(point: Vec3): void;
  release(): void;
}

/** A `SceneView` or a `MeshBodies`. */
export interface Pickable {
  nameOf(intersection: Intersection): string | undefined;
  raycast(raycaster: Raycaster, found: Intersection[]): void;
}

/** What `new PointerDrag()` takes. */
export interface PointerDragOptions {
  camera: Camera;
  /** The canvas. */
  element: HTMLElement;
  objects: Pickable;
  /** Paused during a drag, such as `OrbitControls`. */
  controls?: { enabled: boolean } | undefined;
  /** Which objects may be dragged. Default: all that move. */
  canGrab?: (name: string) => boolean;
  onStart?: (name: string) => void;
  onMove?: () => void;
  onEnd?: () => void;
}

const isObject3D = (value: object): value is Object3D => "isObject3D" in value;

function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

function handleOf(world: World): DragHandle {
  const grab = new Grab(world);
  return {
    grab: (name, point) =>
      grab.hold(world.has(name) ? world.body(name) : world.softBody(name), point),
    move: (point) => grab.move(point),
    release: () => grab.release(),
  };
}

function moves(source: World | DragHandle, name: string): boolean {
  if (source instanceof World) {
    return source.has(name) ? source.body(name).type === "dynamic" : source.hasSoftBody(name);
  }
  if (!("frame" in source) || typeof source.frame !== "function") return true;
  const { objects, meshes = [] } = source.frame() as Frame;
  const isSoft = meshes.some(
    ({ description }) => description.name === name && description.softType,
  );
  return isSoft || objects.some((object) => object.name === name && object.moves);
}

/**
 * Lets a mouse, pen or finger drag and throw bodies, in the plane that faces the camera.
 *
 * @example
 * const drag = new PointerDrag(world, { camera, element: canvas, objects: view, controls });
 */
export class PointerDrag {
  enabled = true;
  readonly #source: World | DragHandle;
  readonly #handle: DragHandle;
  readonly #options: PointerDragOptions;
  readonly #listening = new AbortController();
  readonly #touchAction: string;
  readonly #raycaster = new Raycaster();
  readonly #plane = new Plane();
  readonly #screen = new Vector2();
  readonly #point = new Vector3();
  #drag: { pointerId: number; name: string; controlsWereOn: boolean } | undefined;

  constructor(source: World | DragHandle, options: PointerDragOptions) {
    if (!(source instanceof World) && typeof source?.grab !== "function") {
      throw new InputError(["source"], "must be a World, or a worker's handle.");
    }
    for (const key of ["camera", "element", "objects"] as const) {
      if (!options?.[key]) throw new InputError([key], "is required.");
    }
    this.#source = source;
    this.#handle = source instanceof World ? handleOf(source) : source;
    this.#options = options;
    const { element } = options;
    // Or the browser takes a finger's drag for a scroll.
    this.#touchAction = element.style.touchAction;
    element.style.touchAction = "none";
    // The capture phase comes before the controls' own listeners, whichever were added first.
    const how = { signal: this.#listening.signal, capture: true };
    element.addEventListener("pointerdown", (event) => this.#start(event), how);
    element.addEventListener("pointermove", (event) => this.#move(event), how);
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      element.addEventListener(
        type,
        ({ pointerId }) => pointerId === this.#drag?.pointerId && this.#end(),
        how,
      );
    }
  }

  /** The name of the body that is being dragged. */
  get held(): string | undefined {
    return this.#drag?.name;
  }

  dispose(): void {
    this.#end();
    this.#listening.abort();
    this.#options.element.style.touchAction = this.#touchAction;
  }

  #start(event: PointerEvent): void {
    if (!this.enabled || this.#drag || event.button !== 0 || !event.isPrimary) return;
    const { camera, element, objects, controls, canGrab, onStart } = this.#options;
    const hit = this.#pick(event);
    const name = hit && objects.nameOf(hit);
    if (!hit || name === undefined || !moves(this.#source, name)) return;
    if (canGrab && !canGrab(name)) return;
    this.#plane.setFromNormalAndCoplanarPoint(camera.getWorldDirection(this.#point), hit.point);
    this.#handle.grab(name, this.#simulated(hit.point));
    this.#drag = { pointerId: event.pointerId, name, controlsWereOn: controls?.enabled ?? false };
    if (controls) controls.enabled = false;
    element.setPointerCapture(event.pointerId);
    onStart?.(name);
  }

  #move(event: PointerEvent): void {
    if (event.pointerId !== this.#drag?.pointerId) return;
    const point = this.#aim(event).ray.intersectPlane(this.#plane, this.#point);
    if (!point) return;
    this.#handle.move(this.#simulated(point));
    this.#options.onMove?.();
  }

  #end(): void {
    if (!this.#drag) return;
    const { pointerId, controlsWereOn } = this.#drag;
    const { element, controls, onEnd } = this.#options;
    this.#drag = undefined;
    if (controls) controls.enabled = controlsWereOn;
    if (element.hasPointerCapture(pointerId)) element.releasePointerCapture(pointerId);
    this.#handle.release();
    onEnd?.();
  }

  #aim({ clientX, clientY }: PointerEvent): Raycaster {
    const { camera, element } = this.#options;
    const { left, top, width, height } = element.getBoundingClientRect();
    this.#screen.set((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    camera.updateWorldMatrix(true, false);
    this.#raycaster.setFromCamera(this.#screen, camera);
    return this.#raycaster;
  }

  #pick(event: PointerEvent): Intersection | undefined {
    const { objects } = this.#options;
    const found: Intersection[] = [];
    if (isObject3D(objects)) this.#aim(event).intersectObject(objects, true, found);
    else objects.raycast(this.#aim(event), found);
    // A ray meets lines and points from a metre away.
    const solid = found.filter(({ object }) => "isMesh" in object && isShown(object));
    return solid.sort((a, b) => a.distance - b.distance).at(0);
  }

  /** A view may itself be moved or scaled, and its simulation runs in its own axes. */
  #simulated(point: Vector3): Vec3 {
    const { objects } = this.#options;
    return (isObject3D(objects) ? objects.worldToLocal(point) : point).toArray();
  }
}
