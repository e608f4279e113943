// Apart from the readers, so that the shell can sort dropped files without loading them.

export const CHARACTER_EXTENSIONS = [".bvh", ".glb", ".gltf", ".vrm", ".vrma", ".fbx"];

export function isCharacterFile(name: string): boolean {
  return CHARACTER_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}
