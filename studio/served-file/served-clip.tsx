import { useEffect, useRef } from "preact/hooks";
import { CharacterPage } from "../character/character-page.tsx";
import { offerFiles } from "../character/offer.ts";
import type { Version } from "./use-version.ts";

export function ServedClip({ version }: { version: Version }) {
  const isReload = useRef(false);
  useEffect(() => {
    offerFiles(version.files, { keep: isReload.current });
    isReload.current = true;
  }, [version]);
  return <CharacterPage />;
}
