import type { Vec3 } from "../../src/math/index.ts";
import { type DragHandle, PointerDrag } from "../../src/three/pointer-drag.ts";
import type { SceneView } from "../../src/three/scene-view.ts";
import type { Session } from "../session/session.ts";
import type { Viewport } from "../viewport/viewport.ts";

/** Pixels that a pointer may stray in a click. */
const SLOP = 5;

/** A click selects, and a drag pulls a body. Returns what stops it. */
export function listenToPointer(session: Session, viewport: Viewport, view: SceneView): () => void {
  const { canvas, camera, controls } = viewport;
  const listening = new AbortController();
  const how = { signal: listening.signal, capture: true };
  /** Where the pointer went down, while that may yet be a click. */
  let press: PointerEvent | undefined;
  canvas.addEventListener(
    "pointerdown",
    (event) => (press = event.isPrimary && event.button === 0 ? event : undefined),
    how,
  );
  canvas.addEventListener(
    "pointermove",
    ({ x, y }) => {
      if (press && Math.hypot(x - press.x, y - press.y) > SLOP) press = undefined;
    },
    how,
  );
  canvas.addEventListener(
    "pointerup",
    () => {
      if (press)
        session.selection.name.value = view.nameOf(viewport.rayAt(press).intersectObject(view)[0]);
      press = undefined;
    },
    how,
  );

  // A grab plays the scene and changes its course, so it waits until the press is no click.
  let waiting: [name: string, point: Vec3] | undefined;
  const handle: DragHandle = {
    grab: (name, point) => void (waiting = [name, point]),
    move(point) {
      if (press) return;
      if (waiting) {
        viewport.holdStill();
        canvas.style.cursor = "grabbing";
        session.grab(...waiting);
        waiting = undefined;
      }
      session.move(point);
    },
    release() {
      canvas.style.cursor = "";
      if (!waiting) session.release();
    },
  };
  const canGrab = (name: string) => session.contents.movers.peek().has(name);
  const drag = new PointerDrag(handle, {
    camera,
    element: canvas,
    objects: view,
    controls,
    canGrab,
  });
  return () => {
    drag.dispose();
    listening.abort();
  };
}
