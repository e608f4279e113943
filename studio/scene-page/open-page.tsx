import { useEffect, useState } from "preact/hooks";
import { openedScene } from "../app/opened-files.ts";
import { route } from "../app/route.ts";
import { problemOf } from "../session/problem.ts";
import { type Heading, sourceAt } from "./sources.ts";
import { ScenePage } from "./scene-page.tsx";
import { playUnlessAsked, useSession } from "./use-session.ts";

/** Examples, opened files and links share a session, so that a bad one leaves the last good scene. */
export function OpenPage() {
  const session = useSession();
  const [heading, setHeading] = useState<Heading>({ title: "Scene" });
  const { page, argument } = route.value;
  const opened = openedScene.value;
  useEffect(() => {
    let isCurrent = true;
    async function open() {
      const source = await sourceAt(page, argument, opened);
      if (!isCurrent) return;
      setHeading(source);
      await (source.isModule ? session.openModule(source) : session.open(source));
      if (isCurrent && !session.error.peek()) playUnlessAsked(session);
    }
    open().catch((error: unknown) => isCurrent && (session.error.value = problemOf(error, "")));
    return () => void (isCurrent = false);
  }, [session, page, argument, opened]);
  return <ScenePage session={session} title={heading.title} blurb={heading.blurb} />;
}
