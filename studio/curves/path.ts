import { effect } from "@preact/signals";
import {
  BufferGeometry,
  CanvasTexture,
  Line,
  LineBasicMaterial,
  Points,
  PointsMaterial,
  Vector3,
} from "three";
import { POSE_SIZE } from "../../src/simulation/simulation.ts";
import type { Session } from "../session/session.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { dottedSamples } from "./frames.ts";

const COLOR = "#1237a8";

/** With a pale rim, which shows on dark floors and parts dots that overlap. */
function dotTexture(): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const pen = canvas.getContext("2d")!;
  Object.assign(pen, { fillStyle: COLOR, strokeStyle: "#a9c1ff", lineWidth: 3 });
  pen.arc(16, 16, 14, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  return new CanvasTexture(canvas);
}

/** Draws the selected object's path, with a dot per frame. Returns what takes it away. */
export function showPath(session: Session, viewport: Viewport): () => void {
  // Over everything, since the path runs through the middle of its object.
  const onTop = { depthTest: false, depthWrite: false, transparent: true, toneMapped: false };
  const map = Object.assign(dotTexture(), { colorSpace: "srgb" });
  const dots = new PointsMaterial({ ...onTop, map, size: 6, sizeAttenuation: false });
  const thread = new LineBasicMaterial({ ...onTop, color: COLOR, opacity: 0.5 });
  const stop = effect(() => {
    const trace = session.selection.trace.value;
    if (!trace?.object?.moves) return;
    const geometry = new BufferGeometry().setFromPoints(
      dottedSamples(trace).map((i) => new Vector3().fromArray(trace.poses, i * POSE_SIZE)),
    );
    const parts = [new Line(geometry, thread), new Points(geometry, dots)];
    parts.forEach((part, i) => (part.renderOrder = 10 + i));
    viewport.scene.add(...parts);
    viewport.invalidate();
    return () => {
      viewport.scene.remove(...parts);
      geometry.dispose();
      viewport.invalidate();
    };
  });
  return () => {
    stop();
    for (const each of [map, dots, thread]) each.dispose();
  };
}
