import { useLayoutEffect, useState } from "preact/hooks";
import type { Frame } from "../../src/simulation/simulation.ts";
import type { Session } from "../session/session.ts";
import { Timeline } from "../ui/timeline.tsx";

/** The timeline of a session, where a frame is one step of the simulation. */
export function SessionTimeline({ session }: { session: Session }) {
  const { duration, rate } = session.scene.value ?? { duration: 1, rate: 60 };
  return (
    <Timeline
      time={session.time}
      duration={duration}
      fps={rate}
      playing={session.playing.value}
      speed={session.speed.value}
      loop={session.loop.value}
      onPlaying={(playing) => (playing ? session.play() : session.pause())}
      onSeek={(seconds) => void session.seek(seconds)}
      onSpeed={(speed) => (session.speed.value = speed)}
      onLoop={(loop) => (session.loop.value = loop)}
    >
      <Hash session={session} />
    </Timeline>
  );
}

/** The hash of the paused state. */
function Hash({ session }: { session: Session }) {
  const isStill = !session.playing.value && !session.busy.value;
  const frame = isStill ? session.frame.value : undefined;
  const [known, setKnown] = useState<{ frame: Frame; hash: string }>();
  useLayoutEffect(() => {
    if (!frame) return;
    // A worker that is closed or replaced meanwhile has no hash to give.
    session.hash().then(
      (hash) => setKnown({ frame, hash }),
      () => {},
    );
  }, [session, frame]);
  if (!known || known.frame !== frame) return null;
  return (
    <span class="muted" title="Equal exactly when the simulated state is equal">
      hash <code data-testid="hash">{known.hash}</code>
    </span>
  );
}
