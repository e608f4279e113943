/** URLs by their paths from the scene's folder. A scene can make the studio fetch nothing else. */
export type Assets = Readonly<Record<string, string>>;

/** Text, which is only ever parsed as JSON, whatever its file is called. */
export interface TextSource {
  readonly file: string;
  readonly text: string;
  readonly assets?: Assets;
}

/** Code, which is never handed over: it is fetched from `assets[file]`, on the studio's own origin. */
export interface ModuleSource {
  readonly file: string;
  readonly assets: Assets;
}

export type Source = ({ kind: "text" } & TextSource) | ({ kind: "module" } & ModuleSource);
