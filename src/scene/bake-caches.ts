import { type ClipNode, IDENTITY_POSE, type Pose } from "../clip/clip.ts";
import { gather } from "../clip/morph/split.ts";
import { encodeGlb } from "../formats/gltf.ts";
import { pc2Header } from "../formats/pc2.ts";
import { pointAt } from "../geometry/points.ts";
import type { Surface } from "../geometry/surface.ts";
import { quat, vec3 } from "../math/index.ts";
import { InputError } from "../schema/index.ts";
import { recordClip } from "./bake-clip.ts";
import type { Animate } from "./bake-meshes.ts";
import { type Bakeable, type BakeClipOptions, planFile } from "./bake-plan.ts";
import { compose } from "./pose.ts";

/** One file of a bake to PC2. */
export interface CacheFile {
  /** What follows the name that all the files share: ".pc2", ".flag.pc2" or ".pc2.glb". */
  readonly ending: string;
  /** The node of the .glb that a cache moves. The .glb itself has none. */
  readonly mesh?: string;
  readonly chunks: AsyncIterable<Uint8Array>;
}

/**
 * Blender turns a glTF's vertices to Z up, and a cache's not. Under a node that is turned so, it
 * gets the cache's own axes back, and the modifier needs no settings.
 */
const UPRIGHT = { ...IDENTITY_POSE, rotation: quat.fromAxisAngle(vec3.X, Math.PI / 2) };
const INTO_NODE = { ...IDENTITY_POSE, rotation: quat.conjugate(UPRIGHT.rotation) };

/** The most of a mesh's name that goes into a file's. */
const LONGEST_TAG = 40;

function place(list: Float32Array, { position, rotation }: Omit<Pose, "scale">): Float32Array {
  for (let i = 0; 3 * i < list.length; i++) {
    list.set(vec3.add(position, quat.rotate(rotation, pointAt(list, i))), 3 * i);
  }
  return list;
}

/** Importers drop a vertex that no triangle has, and a cache must have just theirs. */
function usedPart(surface: Surface): { used: Int32Array; part: Surface } {
  const { positions, normals, uvs, colors, indices } = surface;
  const used = Int32Array.from(new Set(indices)).sort();
  const numbers = new Uint32Array(positions.length / 3);
  used.forEach((vertex, number) => (numbers[vertex] = number));
  const part = {
    ...surface,
    positions: gather(positions, used),
    normals: normals && gather(normals, used),
    uvs: uvs && gather(uvs, used, 2),
    colors: colors && gather(colors, used),
    indices: indices.map((vertex) => numbers[vertex]),
  };
  return { used, part };
}

/** A piece of a file's name that every system takes, and that differs from the others in any case. */
function tagOf(name: string, earlier: readonly CacheFile[]): string {
  const plain = name.slice(0, LONGEST_TAG).replace(/[^\p{L}\p{N}_-]+/gu, "_");
  const taken = new Set(earlier.map(({ ending }) => ending.toLowerCase()));
  let tag = plain;
  for (let n = 2; taken.has(`.${tag}.pc2`.toLowerCase()); n++) tag = `${plain}_${n}`;
  return tag;
}

/**
 * Runs a simulation and gives every vertex on every frame: a PC2 file for each moving mesh, and
 * last a .glb of the whole scene, in which those meshes keep still.
 *
 * @example
 * for (const { ending, chunks } of await bakeCaches(playScene(scene)))
 *   await writeFile(`shot${ending}`, chunks);
 */
export async function bakeCaches(
  simulation: Bakeable,
  options: BakeClipOptions = {},
): Promise<CacheFile[]> {
  const plan = planFile(simulation, options, "glb");
  const files: CacheFile[] = [];

  const toCache: Animate = async (node, recorder): Promise<ClipNode> => {
    const { name, rest, presence, mesh } = node;
    const { used, part } = usedPart(mesh.surface);
    const frames = recorder.takePositions();
    const first = Math.round((presence?.[0].start ?? 0) * plan.fps);
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield pc2Header(used.length, plan.frameCount);
      for (let frame = 0; frame < plan.frameCount; frame++) {
        const nearest = frames[Math.max(0, Math.min(frame - first, frames.length - 1))];
        yield new Uint8Array(place(gather(nearest, used), rest).buffer);
      }
    }
    const ending = files.length === 0 ? ".pc2" : `.${tagOf(name, files)}.pc2`;
    files.push({ ending, mesh: name, chunks: chunks() });
    const inNode = compose(INTO_NODE, rest);
    place(part.positions, inNode);
    if (part.normals) place(part.normals, { ...inNode, position: vec3.ZERO });
    return { ...node, rest: UPRIGHT, mesh: { ...mesh, surface: part } };
  };

  const clip = await recordClip(simulation, plan, toCache);
  if (files.length === 0) {
    const reason = "a .pc2 holds the vertices of a deforming mesh, and this scene has none.";
    throw new InputError([], `${reason} Bake it to .glb, .fbx or .csv.`);
  }
  return [...files, { ending: ".pc2.glb", chunks: encodeGlb(clip) }];
}
