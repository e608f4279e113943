export type FileKind = "scene" | "module" | "clip";

/** What `aplomb studio` tells its page: at once, and after each change. */
export interface ServedState {
  /** Its name, without its folder. */
  readonly file: string;
  readonly kind: FileKind;
  /** The URL of the file and of each asset, by its path from the file's folder. */
  readonly assets: Readonly<Record<string, string>>;
  /** Why the file itself cannot be read now. */
  readonly error?: string;
}
