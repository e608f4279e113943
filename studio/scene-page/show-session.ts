import { effect, type ReadonlySignal } from "@preact/signals";
import type { Box3 } from "three";
import { SceneView } from "../../src/three/scene-view.ts";
import type { Session } from "../session/session.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { Framer } from "./framer.ts";
import { listenToPointer } from "./pointer.ts";

interface Framing {
  /** What to frame, if that is fixed. */
  box: () => Box3 | undefined;
  /** Whether the camera goes with the selection. */
  isTracking: ReadonlySignal<boolean>;
}

/** Draws a session in a viewport, with picking and dragging. */
export function showSession(session: Session, viewport: Viewport, { box, isTracking }: Framing) {
  const view = new SceneView();
  const framer = new Framer(viewport, view);
  view.addEventListener("textureload", () => viewport.invalidate());
  viewport.scene.add(view);

  function fit(isNew = false) {
    const fixed = box();
    framer.fit({ isNew: isNew && !fixed });
    if (fixed) viewport.fit(fixed);
  }

  let framedFile: string | undefined;
  const stops = [
    effect(() => {
      const frame = session.frame.value;
      if (!frame) return;
      view.show(frame);
      const tracked = isTracking.value ? session.selection.name.value : undefined;
      if (tracked !== undefined) framer.track(frame, tracked);
      else if (!box()) framer.keepUp(frame, session.time.peek(), session.playing.peek());
      viewport.invalidate();
    }),
    effect(() => {
      const frame = session.scene.value && session.frame.peek();
      if (!frame) return;
      view.show(frame);
      const file = session.file.peek();
      if (file !== framedFile || session.time.peek() === 0) framer.layGround(frame);
      if (file !== framedFile) fit(true);
      framedFile = file;
    }),
    effect(() => {
      view.highlight(session.selection.name.value);
      viewport.invalidate();
    }),
    listenToPointer(session, viewport, view),
  ];

  return {
    fit: () => fit(),
    dispose() {
      for (const stop of stops) stop();
      view.removeFromParent().dispose();
    },
  };
}
