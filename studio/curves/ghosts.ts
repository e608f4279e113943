import { computed, effect } from "@preact/signals";
import { Color } from "three";
import { SceneView } from "../../src/three/scene-view.ts";
import type { Session } from "../session/session.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { sampleAt } from "./charts.ts";
import { GHOSTS, ghostSamples, posesAt } from "./frames.ts";

const PALE = new Color("white");

/** Draws the selected object as it was in earlier frames. Returns what takes them away. */
export function showGhosts(session: Session, viewport: Viewport): () => void {
  const view = new SceneView(undefined, {
    // The offset keeps the ghosts of a resting object behind its own surface.
    material: (standard) =>
      Object.assign(standard, {
        transparent: true,
        opacity: 0.35,
        depthWrite: false,
        polygonOffset: true,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: 1,
      }),
  });
  view.castShadow = view.receiveShadow = false;
  viewport.scene.add(view);

  const ghosts = computed(() => {
    const object = session.trace.value?.object;
    if (!object?.moves) return [];
    return Array.from({ length: GHOSTS }, (_, age) => {
      const faded = new Color(object.look.color).lerp(PALE, (0.6 * age) / GHOSTS);
      const look = { ...object.look, metalness: 0, color: `#${faded.getHexString()}` };
      return { ...object, name: `${age}`, look };
    });
  });
  const stop = effect(() => {
    const [trace, all] = [session.trace.value, ghosts.value];
    view.visible = all.length > 0;
    viewport.invalidate();
    if (!trace || !view.visible) return;
    const samples = ghostSamples(trace, sampleAt(trace, session.time.value));
    const objects = samples.length === GHOSTS ? all : all.slice(0, samples.length);
    view.show({ objects, ...posesAt(trace, samples) });
  });
  return () => {
    stop();
    view.removeFromParent().dispose();
    viewport.invalidate();
  };
}
