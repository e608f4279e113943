import {
  type Box3,
  type Camera,
  type Intersection,
  LOD,
  Matrix4,
  Mesh,
  type Object3D,
  type Raycaster,
  Sphere,
  Vector3,
} from "three";
import { reachOf } from "../../clip/extent.ts";
import { itemShape } from "../../formats/meshes/item-surfaces.ts";
import type { Swarm } from "../../simulation/swarm.ts";
import { HIGHLIGHT, HIGHLIGHT_SHARE } from "../drawing/instances.ts";
import { Lease } from "../drawing/pool.ts";
import { billboardCostume } from "./billboards.ts";
import type { Costume, Fitting } from "./costume.ts";
import { DepthOrder } from "./depth-order.ts";
import { ItemBuffers } from "./item-buffers.ts";
import { shapeCostume } from "./shapes.ts";

/** A ray passes through an item whose opacity, as a byte, is less. */
const FAINT = 64;
/** Items from which the middle of a swarm is judged, and how far it moves there in one drawing. */
const MIDDLE = { samples: 32, easing: 0.05 };

/**
 * One swarm, in one draw call. It is a `LOD` because that alone is shown the camera before buffers
 * go to the graphics card, as sorting needs.
 */
export class SwarmObject extends LOD {
  swarm: Swarm;
  readonly #lease = new Lease();
  readonly #tint = { tint: { value: HIGHLIGHT }, tintShare: { value: 0 } };
  readonly #costume: Costume;
  readonly #mesh: Mesh;
  readonly #order: DepthOrder | undefined;
  readonly #toCamera = new Matrix4();
  readonly #point = new Vector3();
  /** three.js draws whole swarms from far to near by its centre. */
  readonly #middle = new Sphere();
  #buffers: ItemBuffers;

  constructor(swarm: Swarm, style: Pick<Fitting, "restyle" | "onLoad">) {
    super();
    const { name, drawing } = swarm.description;
    const fitting = { ...style, swarm, lease: this.#lease, tint: this.#tint };
    this.name = name;
    this.swarm = swarm;
    this.#costume =
      drawing.type === "shape"
        ? shapeCostume(drawing, fitting)
        : billboardCostume(drawing, fitting);
    this.#order = drawing.type === "billboard" && drawing.sort ? new DepthOrder() : undefined;
    this.#buffers = this.#makeBuffers();
    const mesh = (this.#mesh = new Mesh(this.#buffers.geometry, this.#costume.material));
    [mesh.customDepthMaterial, mesh.customDistanceMaterial] = this.#costume.shadows ?? [];
    mesh.frustumCulled = false;
    mesh.raycast = (raycaster, hits) => this.#raycast(raycaster, hits);
    this.add(mesh);
  }

  set isHighlighted(value: boolean) {
    this.#tint.tintShare.value = value ? HIGHLIGHT_SHARE : 0;
  }

  /** Takes on the settings of the view. */
  match(view: Object3D): void {
    const mesh = this.#mesh;
    mesh.castShadow = view.castShadow && this.#costume.shadows !== undefined;
    mesh.receiveShadow = view.receiveShadow;
    // After the view's solids, which a faded item must not hide.
    mesh.renderOrder = view.renderOrder + 0.5;
    mesh.layers.mask = this.layers.mask = view.layers.mask;
  }

  override update(camera: Camera): void {
    const { swarm } = this;
    // A view of WebAssembly memory is empty once that has grown, until the next frame renews it.
    this.#mesh.visible = swarm.count > 0 && swarm.positions.length > 0;
    if (!this.#mesh.visible) return;
    if (!this.#buffers.fits(swarm)) {
      this.#buffers.geometry.dispose();
      this.#buffers = this.#makeBuffers();
      this.#mesh.geometry = this.#buffers.geometry;
    }
    this.#toCamera.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    this.#buffers.send(swarm, this.#order?.sort(swarm.positions, swarm.count, this.#toCamera));
    const stride = Math.ceil(swarm.count / MIDDLE.samples);
    for (let i = 0; i < swarm.count; i += stride) {
      this.#point.fromArray(swarm.positions, 3 * i);
      this.#middle.center.lerp(this.#point, MIDDLE.easing / MIDDLE.samples);
    }
  }

  expand(box: Box3): void {
    const ball = new Sphere();
    for (let i = 0; i < this.swarm.count; i++) {
      const { center, radius } = this.#ballOf(i, ball);
      box.expandByPoint(center.addScalar(radius)).expandByPoint(center.addScalar(-2 * radius));
    }
  }

  free(): void {
    this.removeFromParent();
    this.#buffers.geometry.dispose();
    this.#lease.end();
  }

  #ballOf(index: number, ball: Sphere): Sphere {
    const { positions, sizes, description } = this.swarm;
    ball.center.fromArray(positions, 3 * index);
    ball.radius = sizes[index] * reachOf(itemShape(description.drawing));
    return ball;
  }

  /** Finds the nearest item, each taken as the ball round it. */
  #raycast({ ray, near, far }: Raycaster, hits: Intersection[]): void {
    const [ball, point] = [new Sphere(), this.#point];
    const local = ray.clone().applyMatrix4(this.matrixWorld.clone().invert());
    let hit: Intersection | undefined;
    for (let i = 0; this.visible && i < this.swarm.count; i++) {
      if (this.swarm.colors[4 * i + 3] < FAINT) continue;
      if (!local.intersectSphere(this.#ballOf(i, ball), point)) continue;
      const distance = point.applyMatrix4(this.matrixWorld).distanceTo(ray.origin);
      if (distance < near || distance > (hit?.distance ?? far)) continue;
      hit = { distance, point: point.clone(), object: this.#mesh, instanceId: i };
    }
    if (hit) hits.push(hit);
  }

  #makeBuffers(): ItemBuffers {
    const { geometry, lists } = this.#costume;
    const buffers = new ItemBuffers(geometry, this.swarm, lists, this.#order !== undefined);
    buffers.geometry.boundingSphere = this.#middle;
    buffers.geometry.instanceCount = 0;
    return buffers;
  }
}
