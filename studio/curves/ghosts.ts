import { computed, effect } from "@preact/signals";
import { Color, type MeshStandardMaterialParameters } from "three";
import { SceneView } from "../../src/three/scene-view.ts";
import type { Session } from "../session/session.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { sampleAt } from "./charts.ts";
import { GHOSTS, ghostSamples, posesAt } from "./frames.ts";

const PALE = new Color("white");

/** Writes only depth, and the nearest there is, so that no ghost is drawn over the object itself. */
const SHIELD = { colorWrite: false, polygonOffset: true, polygonOffsetUnits: -(2 ** 24) };

function layer(renderOrder: number, settings: MeshStandardMaterialParameters): SceneView {
  const view = new SceneView(undefined, {
    material: (standard) => Object.assign(standard, settings, { transparent: true }),
  });
  return Object.assign(view, { renderOrder, castShadow: false, receiveShadow: false });
}

/** Draws the selected object as it was in earlier frames. Returns what takes them away. */
export function showGhosts(session: Session, viewport: Viewport): () => void {
  const shield = layer(5, SHIELD);
  const view = layer(6, { opacity: 0.35, depthWrite: false });
  viewport.scene.add(shield, view);

  const ghosts = computed(() => {
    const object = session.selection.trace.value?.object;
    if (!object?.moves) return [];
    return Array.from({ length: GHOSTS }, (_, age) => {
      const faded = new Color(object.look.color).lerp(PALE, (0.6 * age) / GHOSTS);
      const look = { ...object.look, metalness: 0, color: `#${faded.getHexString()}` };
      return { ...object, name: `${age}`, look };
    });
  });
  const selected = computed(() => {
    const objects = session.contents.objects.value;
    const index = objects.findIndex(({ name }) => name === session.selection.name.value);
    const indices = index < 0 ? [] : [index];
    return { indices, objects: indices.map((i) => objects[i]) };
  });
  const stop = effect(() => {
    const [trace, all, frame] = [session.selection.trace.value, ghosts.value, session.frame.value];
    shield.visible = view.visible = all.length > 0;
    viewport.invalidate();
    if (!trace || !frame || !view.visible) return;
    const samples = ghostSamples(trace, sampleAt(trace, session.time.value));
    const objects = samples.length === GHOSTS ? all : all.slice(0, samples.length);
    view.show({ objects, ...posesAt(trace, samples) });
    shield.show({ objects: selected.value.objects, ...posesAt(frame, selected.value.indices) });
  });
  return () => {
    stop();
    for (const each of [shield, view]) each.removeFromParent().dispose();
    viewport.invalidate();
  };
}
