/** The flags of a bake, be it of one scene or of many. */
export interface BakeFlags {
  output: string;
  fps?: number;
  duration?: number;
  tolerance?: number;
  maxTargets?: number;
  estimate?: boolean;
}

/** Names the first file, and of a file for each frame the last too. */
export function wroteLine(files: readonly string[], frames: number): string {
  const [first, last] = [files[0], files[files.length - 1]];
  const written = first !== last && /\.ply$/i.test(first) ? `${first} to ${last}` : first;
  return `Wrote ${written}: ${frames} ${frames === 1 ? "frame" : "frames"}.`;
}
