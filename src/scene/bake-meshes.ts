import { type ClipMesh, type ClipNode, IDENTITY_POSE } from "../clip/clip.ts";
import { lookKey } from "../clip/content-key.ts";
import { MeshRecorder } from "../clip/morph/mesh-recorder.ts";
import { gather, originsOf } from "../clip/morph/split.ts";
import { InputError, quote } from "../schema/index.ts";
import {
  type DeformingMesh,
  type MeshDescription,
  movesFreely,
  NO_MESHES,
} from "../simulation/mesh.ts";
import { type Moment, Pace } from "./bake-frames.ts";
import type { BakePlan } from "./bake-plan.ts";
import { SkinRecorder } from "./bake-skin.ts";

/** The stay of one mesh in a bake, through all its tears. */
interface Stay {
  /** Its first shape, on its latest vertices. */
  first: DeformingMesh;
  recorder?: MeshRecorder;
  skin?: SkinRecorder;
  readonly start: number;
  end: number;
}

export type MeshNode = ClipNode & { readonly mesh: ClipMesh };

/** Gives the node of a moving mesh, which so far has only its first shape, its motion. */
export type Animate = (node: MeshNode, recorder: MeshRecorder) => Promise<ClipNode>;

export function withMorphs(plan: BakePlan): Animate {
  const { tolerance, maxTargets, signal, onWarning } = plan;
  const pace = new Pace(signal);
  const pause = async () => (pace.pauseIsDue() ? pace.pause() : undefined);
  return async (node, recorder) => {
    const morph = await recorder.finish({ tolerance, maxTargets, pause });
    if (morph.error > tolerance) onWarning(shortfall(node.name, morph.error, plan));
    return morph.targets.length > 0 ? { ...node, mesh: { ...node.mesh, morph } } : node;
  };
}

/** All that a node has once, besides the triangles. */
function settingOf({ look, position, rotation, moves, skinning }: MeshDescription): string {
  return JSON.stringify([lookKey(look), position, rotation, moves, !skinning]);
}

/** Carries a stay on in `mesh`, if that is its mesh with some vertices split. */
function followTear(stay: Stay, mesh: DeformingMesh): boolean {
  const { first, recorder } = stay;
  const { description, positions } = mesh;
  if (!movesFreely(mesh) || settingOf(description) !== settingOf(first.description)) return false;
  const origins = originsOf(first.description.indices, description.indices, positions.length / 3);
  if (!origins) return false;
  recorder?.split(origins);
  stay.first = {
    description,
    positions: gather(first.positions, origins),
    normals: gather(first.normals, origins),
  };
  return true;
}

/** Records a bake's deforming meshes: a node for each, and a further one if it is replaced. */
export class MeshesRecorder {
  readonly #plan: BakePlan;
  readonly #stays: Stay[] = [];
  #present = new Map<string, Stay>();

  constructor(plan: BakePlan) {
    this.#plan = plan;
  }

  addFrame({ time, meshes = NO_MESHES }: Moment): void {
    const present = new Map<string, Stay>();
    for (const mesh of meshes) {
      const { description, positions, normals } = mesh;
      const known = this.#present.get(description.name);
      const goesOn = known && (known.first.description === description || followTear(known, mesh));
      const stay = goesOn ? known : this.#begin(mesh, time);
      if (!goesOn || stay.recorder) checkFinite(mesh, time);
      stay.recorder?.add(time, positions, normals);
      stay.skin?.add(time, mesh.joints!);
      present.set(description.name, stay);
    }
    for (const [name, stay] of this.#present) if (present.get(name) !== stay) stay.end = time;
    this.#present = present;
  }

  async finish(others: readonly ClipNode[], animate: Animate): Promise<ClipNode[]> {
    const taken = new Set(others.map(({ name }) => name));
    function unique(wanted: string): string {
      let name = wanted;
      for (let number = 1; taken.has(name); number++) name = `${wanted} (${number})`;
      taken.add(name);
      return name;
    }
    const nodes: ClipNode[] = [];
    for (const { first, recorder, skin, start, end } of this.#stays) {
      const { description, positions, normals } = first;
      const { look, indices, uvs, colors, finish } = description;
      const { position = IDENTITY_POSE.position, rotation = IDENTITY_POSE.rotation } = description;
      const node = {
        name: unique(description.name),
        rest: { ...IDENTITY_POSE, position, rotation },
        tracks: {},
        presence: start === 0 && end === Infinity ? undefined : [{ start, end }],
        mesh: { surface: { positions, normals, indices, uvs, colors, finish }, look },
      };
      if (skin) nodes.push(...skin.finish(node, others.length + nodes.length, unique));
      else nodes.push(recorder ? await animate(node, recorder) : node);
    }
    return nodes;
  }

  #begin(mesh: DeformingMesh, start: number): Stay {
    const { description, positions, normals } = mesh;
    const first = { description, positions: positions.slice(), normals: normals.slice() };
    const stay: Stay = { first, start, end: Infinity };
    if (this.#plan.maxTargets > 0) {
      if (description.skinning) stay.skin = new SkinRecorder(description.skinning, this.#plan);
      if (movesFreely(mesh)) stay.recorder = new MeshRecorder();
    }
    this.#stays.push(stay);
    return stay;
  }
}

function checkFinite({ description, positions }: DeformingMesh, time: number): void {
  for (let i = 0; i < positions.length; i++) {
    if (Number.isFinite(positions[i])) continue;
    const vertex = `vertex ${Math.floor(i / 3)} of ${quote(description.name)}`;
    throw new InputError([], `${vertex} is no longer finite at ${time.toFixed(3)} s.`);
  }
}

function shortfall(name: string, error: number, { maxTargets, tolerance }: BakePlan): string {
  const reached = Number((1.005 * error).toPrecision(3));
  return (
    `with ${maxTargets} morph targets, the vertices of ${quote(name)} stray by up to ${reached} m, and the tolerance is ${tolerance} m. ` +
    "Bake to .pc2 (bakeCaches in code) to keep every vertex exactly. Or allow more targets (--max-targets, or maxTargets in code), shorten the bake, or raise the tolerance."
  );
}

/** Passes moments on, and at their end tells of the meshes that a format could not hold. */
export async function* tellingOfMeshes(
  moments: AsyncIterable<Moment>,
  format: "fbx" | "csv" | "xlsx",
  { onWarning }: BakePlan,
): AsyncGenerator<Moment> {
  const names = new Set<string>();
  for await (const moment of moments) {
    for (const { description } of moment.meshes ?? NO_MESHES) {
      if (description.moves) names.add(description.name);
    }
    yield moment;
  }
  if (names.size === 0) return;
  const more = names.size > 3 ? ` and ${names.size - 3} more` : "";
  const listed = [...names].slice(0, 3).map(quote).join(", ") + more;
  const loss =
    format === "fbx"
      ? `a .fbx bake has no morph animation, so it has only the first shape of ${listed}`
      : `a .${format} has poses and no vertices, so it leaves out ${listed}`;
  onWarning(`${loss}. Bake to .glb, .gltf or .pc2 to keep a deforming mesh's motion.`);
}
