import { DirectionalLight, Group, HemisphereLight, Sphere, Vector3, type Box3 } from "three";

const TO_SUN = new Vector3(-0.6, 1, 0.42).normalize();
const SHADOW_TEXELS = 2048;

/** A sun that casts soft shadows, a sky, and a weak light from the other side. */
export class Lights extends Group {
  readonly #sun = new DirectionalLight("#fff6ea", 2.2);

  constructor() {
    super();
    const fill = new DirectionalLight("#e4edff", 0.55);
    fill.position.set(1, 0.2, 0.3);
    this.#sun.castShadow = true;
    this.#sun.shadow.radius = 2.5;
    this.add(this.#sun, this.#sun.target, fill, new HemisphereLight("#f6f8ff", "#b4b4b6", 2));
  }

  /** Spends the shadow map on this box. */
  cover(box: Box3): void {
    const { center, radius } = box.getBoundingSphere(new Sphere());
    const reach = 1.25 * radius || 1;
    const { position, target, shadow } = this.#sun;
    this.position.setScalar(0);
    target.position.copy(center);
    position.copy(center).addScaledVector(TO_SUN, 2 * reach);
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 6 * reach,
    });
    shadow.camera.updateProjectionMatrix();
    // Detail beyond the screen's own would be wasted.
    const texels = Math.min(
      SHADOW_TEXELS,
      2 ** Math.ceil(Math.log2(screen.width * devicePixelRatio)),
    );
    if (!shadow.map) shadow.mapSize.setScalar(texels);
    shadow.normalBias = (4 * reach) / texels;
  }

  dispose(): void {
    this.#sun.dispose();
  }
}
