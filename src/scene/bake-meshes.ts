import { type ClipNode, IDENTITY_POSE } from "../clip/clip.ts";
import { MeshRecorder } from "../clip/morph/mesh-recorder.ts";
import { InputError, quote } from "../schema/index.ts";
import { type DeformingMesh, type MeshDescription, NO_MESHES } from "../simulation/mesh.ts";
import { type Moment, Pace } from "./bake-frames.ts";
import type { BakePlan } from "./bake-plan.ts";

/** The stay of one description in a bake. */
interface Stay {
  /** As it first was. */
  readonly first: DeformingMesh;
  readonly recorder: MeshRecorder | undefined;
  readonly start: number;
  end: number;
}

/** Records a bake's deforming meshes: a node for each description, with morph targets if it moves. */
export class MeshesRecorder {
  readonly #plan: BakePlan;
  readonly #stays: Stay[] = [];
  #present = new Map<MeshDescription, Stay>();

  constructor(plan: BakePlan) {
    this.#plan = plan;
  }

  addFrame({ time, meshes = NO_MESHES }: Moment): void {
    const present = new Map<MeshDescription, Stay>();
    for (const mesh of meshes) {
      const known = this.#present.get(mesh.description);
      const stay = known ?? this.#begin(mesh, time);
      if (!known || stay.recorder) checkFinite(mesh, time);
      stay.recorder?.add(time, mesh.positions, mesh.normals);
      present.set(mesh.description, stay);
    }
    for (const [description, stay] of this.#present) if (!present.has(description)) stay.end = time;
    this.#present = present;
  }

  async finish(others: readonly ClipNode[]): Promise<ClipNode[]> {
    const { tolerance, maxTargets, signal, onWarning } = this.#plan;
    const pace = new Pace(signal);
    const pause = async () => (pace.pauseIsDue() ? pace.pause() : undefined);
    const taken = new Set(others.map(({ name }) => name));
    const nodes: ClipNode[] = [];
    for (const { first, recorder, start, end } of this.#stays) {
      const { description, positions, normals } = first;
      const { look, indices, uvs, colors } = description;
      const { position = IDENTITY_POSE.position, rotation = IDENTITY_POSE.rotation } = description;
      let { name } = description;
      for (let number = 1; taken.has(name); number++) name = `${description.name} (${number})`;
      taken.add(name);
      const morph = await recorder?.finish({ tolerance, maxTargets, pause });
      if (morph && morph.error > tolerance) onWarning(shortfall(name, morph.error, this.#plan));
      const surface = { positions, normals, indices, uvs, colors };
      nodes.push({
        name,
        rest: { ...IDENTITY_POSE, position, rotation },
        tracks: {},
        presence: start === 0 && end === Infinity ? undefined : [{ start, end }],
        mesh: { surface, look, morph: morph?.targets.length ? morph : undefined },
      });
    }
    return nodes;
  }

  #begin({ description, positions, normals }: DeformingMesh, start: number): Stay {
    const first = { description, positions: positions.slice(), normals: normals.slice() };
    const recorder =
      description.moves && this.#plan.maxTargets > 0 ? new MeshRecorder() : undefined;
    const stay = { first, recorder, start, end: Infinity };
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
    "Allow more targets (--max-targets, or maxTargets in code), shorten the bake, make the motion slower or smoother, or raise the tolerance."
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
  onWarning(`${loss}. Bake to .glb or .gltf to keep a deforming mesh's motion.`);
}
