import { useEffect, useMemo } from "preact/hooks";
import { Session } from "../session/session.ts";
import { startClock } from "../ui/clock.ts";

/** A session that keeps time for as long as the calling component lives. */
export function useSession(): Session {
  const session = useMemo(() => new Session(), []);
  useEffect(() => {
    const stop = startClock((seconds) => session.tick(seconds));
    return () => {
      stop();
      session.close();
    };
  }, [session]);
  return session;
}

/** Plays a scene that has just been opened, unless the user's system asks for less motion. */
export function playUnlessAsked(session: Session): void {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) session.play();
}
