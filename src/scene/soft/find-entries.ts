import type { Path } from "../../schema/index.ts";

type Entry = Record<string, unknown>;

const isEntry = (value: unknown): value is Entry => typeof value === "object" && value !== null;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The soft bodies of a scene that has not been checked yet, with those that its timeline adds. */
export function findSoftEntries(scene: unknown): { entry: Entry; path: Path }[] {
  if (!isEntry(scene)) return [];
  return [
    ...listOf(scene.softBodies).map((entry, i) => ({ entry, path: ["softBodies", i] })),
    ...listOf(scene.timeline).map((event, i) => ({
      entry: isEntry(event) && event.softBody,
      path: ["timeline", i, "softBody"],
    })),
  ].flatMap(({ entry, path }) => (isEntry(entry) ? [{ entry, path }] : []));
}

/** Their meshes that name a file. */
export function findMeshFiles(scene: unknown): { mesh: Entry; path: Path }[] {
  return findSoftEntries(scene).flatMap(({ entry: { mesh }, path }) =>
    isEntry(mesh) && "file" in mesh ? [{ mesh, path: [...path, "mesh"] }] : [],
  );
}
