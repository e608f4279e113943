import {
  Box3,
  Color,
  NeutralToneMapping,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { distanceToFit } from "./framing.ts";
import { Ground } from "./ground.ts";
import { Lights } from "./lights.ts";

const SKY = new Color("#dfe4ec");

export interface FitOptions {
  /** From the box towards the camera. Default: as the camera is now. */
  direction?: readonly [number, number, number];
}

/** A lit three.js scene with an orbiting camera, drawn only after `invalidate`. */
export class Viewport {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(32);
  readonly renderer = new WebGLRenderer({ antialias: true });
  readonly canvas = this.renderer.domElement;
  readonly controls = new OrbitControls(this.camera, this.canvas);
  /** A floor with a grid. Move it or hide it as the content needs. */
  readonly ground = new Ground();
  readonly #lights = new Lights();
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #fitted: Box3 | undefined;
  #isHeld = false;
  #request = 0;

  constructor() {
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.scene.background = SKY;
    this.scene.add(this.#lights, this.ground);
    this.controls.addEventListener("change", () => {
      // `#frame` causes a change too, and undoes this.
      this.holdStill();
      this.invalidate();
    });
    this.canvas.addEventListener("webglcontextrestored", () => this.invalidate());
    this.#resizes.observe(this.canvas);
    this.fit(new Box3(new Vector3(-1, 0, -1), new Vector3(1, 2, 1)), { direction: [0.45, 0.4, 1] });
  }

  /** Asks for one drawing, at the next animation frame. */
  invalidate(): void {
    this.#request ||= requestAnimationFrame(() => this.render());
  }

  /** Draws at once, after which the canvas can be read until the task ends. */
  render(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { camera } = this;
    const distance = this.controls.getDistance();
    [camera.near, camera.far] = [distance / 50, distance * 100];
    camera.updateProjectionMatrix();
    this.ground.spread(this.controls.target, distance);
    this.renderer.render(this.scene, camera);
  }

  /** Frames the box, and suits the shadows to it. */
  fit(box: Box3, { direction }: FitOptions = {}): void {
    if (box.isEmpty()) return;
    const { camera, controls } = this;
    const back = direction
      ? new Vector3(...direction)
      : camera.position.clone().sub(controls.target);
    this.#frame(box, back.normalize());
    this.#lights.cover(box);
    this.#fitted = box.clone();
  }

  /** Frames a box that has grown, unless the user has moved the camera since `fit`. */
  widen(box: Box3): void {
    if (this.#isHeld) this.#lights.cover(box);
    else this.fit(box);
  }

  /** Leaves the camera to the user until the next `fit`. */
  holdStill(): void {
    this.#isHeld = true;
  }

  /** Moves the camera and the shadows along with something that travels. */
  pan(offset: Vector3): void {
    for (const point of [this.camera.position, this.controls.target, this.#lights.position]) {
      point.add(offset);
    }
    this.#fitted?.translate(offset);
    this.invalidate();
  }

  /** The ray under a pointer. */
  rayAt({ clientX, clientY }: { clientX: number; clientY: number }): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const point = new Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const raycaster = new Raycaster();
    this.camera.updateMatrixWorld();
    raycaster.setFromCamera(point, this.camera);
    return raycaster;
  }

  /** What was added to `scene` is its owner's to dispose of. */
  dispose(): void {
    cancelAnimationFrame(this.#request);
    // Any request that is not zero holds off further drawings.
    this.#request = -1;
    this.#resizes.disconnect();
    this.controls.dispose();
    this.ground.dispose();
    this.#lights.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  #frame(box: Box3, back: Vector3): void {
    const { camera, controls } = this;
    const distance = distanceToFit(box, back, camera);
    box.getCenter(controls.target);
    camera.position.copy(controls.target).addScaledVector(back, distance);
    [controls.minDistance, controls.maxDistance] = [distance / 1000, distance * 1000];
    controls.update();
    this.#isHeld = false;
    this.invalidate();
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    if (this.#fitted && !this.#isHeld) {
      this.#frame(this.#fitted, this.camera.position.clone().sub(this.controls.target).normalize());
    }
    // Resizing clears the canvas, so waiting a frame would flicker.
    this.render();
  }
}
