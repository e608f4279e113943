import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { Motion } from "../work/motion.ts";
import { COLORS } from "./colors.ts";
import { pointsOn, sample } from "./sample.ts";
import { Strokes } from "./strokes.ts";

/** The trail reaches this far into the past and the future. */
const TRAIL_SECONDS = 1.5;
const TRAIL_STEPS = 200;
const MAX_CORNERS = 128;
const MAX_DOTS = 64;

const [PATH, FINDING, ARC, SUPPORT, BEFORE] = (
  ["path", "finding", "arc", "support", "before"] as const
).map((name) => new Color(COLORS[name]));

/** The centre of mass and its trail, the true arcs, the support polygon and the contacts. */
export class Marks extends Group {
  readonly #lines = new Strokes(2.5);
  readonly #dots = new InstancedMesh(
    new SphereGeometry(1, 16, 8),
    new MeshBasicMaterial({ depthTest: false, transparent: true }),
    MAX_DOTS,
  );
  readonly #polygon = new Mesh(
    new BufferGeometry().setAttribute("position", new Float32BufferAttribute(9 * MAX_CORNERS, 3)),
    new MeshBasicMaterial({ color: SUPPORT, transparent: true, opacity: 0.3, side: DoubleSide }),
  );

  constructor() {
    super();
    this.#dots.frustumCulled = this.#polygon.frustumCulled = false;
    this.add(this.#lines, this.#dots, this.#polygon);
  }

  /** A ghost has only its centre of mass and trail. */
  show(motion: Motion, frame: number, isGhost: boolean): void {
    const { height, centerOfMass, touches } = motion;
    const center = sample(centerOfMass, frame);
    [this.#lines.renderOrder, this.#dots.renderOrder] = isGhost ? [1, 2] : [3, 4];
    this.#lines.erase();
    this.#dots.count = 0;
    this.#drawTrail(motion, frame, isGhost);
    this.#dot(center, 0.018 * height, isGhost ? BEFORE : PATH);
    this.#polygon.visible = !isGhost;
    if (isGhost) return;
    const corners = pointsOn(motion.support, Math.round(frame)).slice(0, MAX_CORNERS);
    this.#drawSupport(corners);
    if (corners.length > 0) this.#dot(center.setY(corners[0].y), 0.008 * height, PATH);
    for (const point of pointsOn(touches, Math.round(frame))) {
      this.#dot(point, 0.012 * height, SUPPORT);
    }
  }

  dispose(): void {
    this.#lines.dispose();
    this.#dots.dispose();
    for (const { geometry, material } of [this.#dots, this.#polygon]) {
      geometry.dispose();
      material.dispose();
    }
  }

  #drawTrail(motion: Motion, frame: number, isGhost: boolean): void {
    const { report, centerOfMass, arcs, firstFrame } = motion;
    const reach = TRAIL_SECONDS * report.fps;
    const step = Math.ceil(reach / TRAIL_STEPS);
    const first = Math.max(firstFrame, step * Math.ceil((frame - reach) / step));
    const last = Math.min(report.frameCount - 1, frame + reach);
    const faults = motion.findingSpans
      .flat()
      .filter(({ startFrame, endFrame }) => endFrame >= first && startFrame <= last);
    const [from, to] = [new Vector3(), new Vector3()];
    const draw = (series: Float32Array, colorAt: (frame: number) => Color): void => {
      for (let f = first; f + step <= last; f += step) {
        from.fromArray(series, 3 * f);
        to.fromArray(series, 3 * (f + step));
        if (!Number.isNaN(from.y + to.y)) this.#lines.draw(from, to, colorAt(f));
      }
    };
    if (isGhost) return draw(centerOfMass, () => BEFORE);
    draw(centerOfMass, (f) =>
      faults.some(({ startFrame, endFrame }) => f >= startFrame && f < endFrame) ? FINDING : PATH,
    );
    draw(arcs, () => ARC);
  }

  #drawSupport(corners: readonly Vector3[]): void {
    const { geometry } = this.#polygon;
    const { position } = geometry.attributes;
    corners.forEach((corner, i) => {
      const next = corners[(i + 1) % corners.length];
      this.#lines.draw(corner, next, SUPPORT);
      [corners[0], corner, next].forEach(({ x, y, z }, k) => position.setXYZ(3 * i + k, x, y, z));
    });
    geometry.setDrawRange(0, 3 * corners.length);
    position.needsUpdate = true;
  }

  #dot(point: Vector3, radius: number, color: Color): void {
    const dots = this.#dots;
    if (dots.count === MAX_DOTS) return;
    const index = dots.count++;
    dots.setMatrixAt(index, new Matrix4().makeScale(radius, radius, radius).setPosition(point));
    dots.setColorAt(index, color);
    dots.instanceMatrix.needsUpdate = dots.instanceColor!.needsUpdate = true;
  }
}
