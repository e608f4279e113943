import { useEffect, useRef } from "preact/hooks";
import { CharacterPage, desk } from "../character/character-page.tsx";
import type { Version } from "./use-version.ts";

export function ServedClip({ version }: { version: Version }) {
  const isReload = useRef(false);
  useEffect(() => {
    void desk.open({ files: version.files, keep: isReload.current });
    isReload.current = true;
  }, [version]);
  return <CharacterPage />;
}
