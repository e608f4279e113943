import { useEffect, useRef } from "preact/hooks";
import { ScenePage } from "../scene-page/scene-page.tsx";
import { playUnlessAsked, useSession } from "../scene-page/use-session.ts";
import type { Version } from "./use-version.ts";

const KEEP = { keepTime: true };

export function ServedScene({ version }: { version: Version }) {
  const session = useSession();
  const hasStarted = useRef(false);
  const { name: file } = version.files[0];

  /** Those of every version since the last good one, which is still played and exported. */
  const lent = useRef<string[]>([]);
  const takeBack = (count: number) => lent.current.splice(0, count).forEach(URL.revokeObjectURL);
  useEffect(() => () => takeBack(Infinity), []);

  useEffect(() => {
    const { kind, files, text } = version;
    const assets = Object.fromEntries(files.map((each) => [each.name, URL.createObjectURL(each)]));
    lent.current.push(...Object.values(assets));
    let isCurrent = true;
    const opening =
      kind === "module"
        ? session.openModule({ file, assets }, KEEP)
        : session.open({ file, text, assets }, KEEP);
    void opening.then(() => {
      if (!isCurrent || session.error.peek()) return;
      takeBack(lent.current.length - files.length);
      if (!hasStarted.current) playUnlessAsked(session);
      hasStarted.current = true;
    });
    return () => void (isCurrent = false);
  }, [version]);

  const blurb = "Reloads when the file changes. Edits here are not saved to it: export them.";
  return <ScenePage session={session} title={file} blurb={blurb} />;
}
