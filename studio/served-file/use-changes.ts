import { useEffect, useState } from "preact/hooks";
import type { ServedState } from "../../src/schema/served-state.ts";

interface Changes {
  /** `null` if the server was given no file. It stays the same object until a file changes. */
  state: ServedState | null | undefined;
  isLost: boolean;
}

/** Listens to `aplomb studio`, and finds it again after a restart. */
export function useChanges(): Changes {
  const [changes, setChanges] = useState<Changes>({ state: undefined, isLost: false });
  useEffect(() => {
    const events = new EventSource("served/changes");
    let heard = "";
    events.onmessage = ({ data }: MessageEvent<string>) => {
      const isNew = data !== heard;
      heard = data;
      setChanges(({ state }) => ({ state: isNew ? JSON.parse(data) : state, isLost: false }));
    };
    events.onerror = () => setChanges(({ state }) => ({ state, isLost: true }));
    return () => events.close();
  }, []);
  return changes;
}
