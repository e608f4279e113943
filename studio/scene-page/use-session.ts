import { useEffect, useMemo } from "preact/hooks";
import { Session } from "../session/session.ts";

/** After a hidden tab or a stall, playing goes on from where it was. */
const LONGEST_FRAME = 0.1;

/** A session that keeps time for as long as the calling component lives. */
export function useSession(): Session {
  const session = useMemo(() => new Session(), []);
  useEffect(() => {
    let last = Infinity;
    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      session.tick(Math.min(Math.max((now - last) / 1000, 0), LONGEST_FRAME));
      last = now;
    });
    return () => {
      cancelAnimationFrame(request);
      session.close();
    };
  }, [session]);
  return session;
}

/** Plays a scene that has just been opened, unless the user's system asks for less motion. */
export function playUnlessAsked(session: Session): void {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) session.play();
}
