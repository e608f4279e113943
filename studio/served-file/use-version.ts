import { useEffect, useState } from "preact/hooks";
import type { FileKind, ServedState } from "../../src/schema/served-state.ts";

/** The served file and its assets, as they were at one time. */
export interface Version {
  readonly kind: FileKind;
  /** The served file is the first. Each is named by its path from that file's folder. */
  readonly files: readonly File[];
  /** Of a scene. */
  readonly text: string;
}

/** The server keeps only the latest, and the last good scene needs its assets for longer. */
async function fetchVersion({ kind, assets }: ServedState, signal: AbortSignal): Promise<Version> {
  const files = await Promise.all(
    Object.entries(assets).map(async ([path, url]) => {
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(`${path} changed while it was being fetched.`);
      return new File([await response.blob()], path);
    }),
  );
  return { kind, files, text: kind === "clip" ? "" : await files[0].text() };
}

/** The last version that could be had, and why a later one cannot. */
export function useVersion(state: ServedState | null | undefined) {
  const [version, setVersion] = useState<Version>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    setFailure(state?.error);
    if (!state || state.error) return;
    const fetching = new AbortController();
    const { signal } = fetching;
    fetchVersion(state, signal).then(
      (fetched) => signal.aborted || setVersion(fetched),
      (error: Error) => signal.aborted || setFailure(error.message),
    );
    return () => fetching.abort();
  }, [state]);
  return { version, failure };
}
