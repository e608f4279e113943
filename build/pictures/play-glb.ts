// Runs in a page: plays a baked file with three.js's own loader, in the studio's light.
import { AnimationMixer, Box3, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Viewport } from "../../studio/viewport/viewport.ts";

const viewport = new Viewport();
const mixer = new AnimationMixer(viewport.scene);

export async function open(base64: string): Promise<void> {
  viewport.canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
  document.body.append(viewport.canvas);
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  scene.traverse((object) => (object.castShadow = object.receiveShadow = true));
  viewport.scene.add(scene);
  // By the second frame, the viewport has taken the canvas's size.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  mixer.clipAction(animations[0]).play();
  viewport.fit(new Box3(new Vector3(-2.5, 0, -4.5), new Vector3(6.5, 2.8, 0)), {
    direction: [0.3, 0.35, 1],
  });
  // Shadows are then drawn over more than the camera frames.
  viewport.holdStill();
  viewport.widen(new Box3().setFromObject(scene));
}

/** A PNG, in base 64. */
export function picture(seconds: number): string {
  mixer.setTime(seconds);
  viewport.render();
  return viewport.canvas.toDataURL().split(",")[1];
}
