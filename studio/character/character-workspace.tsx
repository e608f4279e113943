import { useEffect, useMemo } from "preact/hooks";
import { durationOf, titleOf } from "../../src/formats/reports/words.ts";
import { startClock } from "../ui/clock.ts";
import { Select } from "../ui/select.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Timeline } from "../ui/timeline.tsx";
import { Workspace } from "../ui/workspace.tsx";
import { CharacterStage } from "./character-stage.tsx";
import type { Character } from "./character.ts";
import type { Desk } from "./desk.ts";
import { Lanes } from "./lanes/lanes.tsx";
import { Assumptions } from "./panels/assumptions.tsx";
import { Downloads } from "./panels/downloads.tsx";
import { Findings } from "./panels/findings.tsx";
import { FixPanel } from "./panels/fix-panel.tsx";
import { Playback, type Showing } from "./playback.ts";

export function CharacterWorkspace({ desk, character }: { desk: Desk; character: Character }) {
  const playback = useMemo(() => new Playback(character), [character]);
  const showing = { character, playback };
  const { name, animations } = character.file;
  const tabs = [
    {
      label: "Check and fix",
      content: (
        <>
          <Findings {...showing} />
          <FixPanel {...showing} />
        </>
      ),
    },
    { label: "Assumptions", content: <Assumptions character={character} /> },
  ];
  return (
    <Workspace
      title={name}
      blurb={durationOf(playback.shown.value.report)}
      stage={<CharacterStage desk={desk} {...showing} />}
      bottom={<CharacterTimeline {...showing} />}
      side={
        <>
          {animations.length > 1 && (
            <div class="panel character-animation">
              <Select
                label="Animation"
                value={character.animation.value}
                options={animations.map((label, value) => ({ value, label: `${value}: ${label}` }))}
                onChange={(index) => {
                  playback.time.value = 0;
                  void character.choose(index);
                }}
              />
            </div>
          )}
          <Tabs label="Character" tabs={tabs} />
          <Downloads {...showing} />
        </>
      }
    />
  );
}

function CharacterTimeline({ character, playback }: Showing) {
  const { time, playing, speed, loop, duration, shown } = playback;
  useEffect(() => {
    if (!playing.value) return;
    return startClock((seconds) => playback.tick(seconds));
  }, [playback, playing.value]);
  const { report, findingSpans } = shown.value;
  const marks = report.findings.flatMap((finding, i) =>
    findingSpans[i].map(({ startFrame, endFrame }) => ({
      // As in the lanes, a frame reaches half-way to its neighbours.
      start: Math.max(startFrame - 0.5, 0) / report.fps,
      end: Math.min(endFrame + 0.5, report.frameCount - 1) / report.fps,
      label: `${titleOf(finding)}, frames ${startFrame}-${endFrame}`,
      color: "var(--bad)",
    })),
  );
  return (
    <Timeline
      time={time}
      duration={duration.value}
      fps={report.fps}
      playing={playing.value}
      speed={speed.value}
      loop={loop.value}
      marks={marks}
      onPlaying={(isPlaying) => playback.setPlaying(isPlaying)}
      onSeek={(seconds) => (time.value = seconds)}
      onSpeed={(value) => (speed.value = value)}
      onLoop={(value) => (loop.value = value)}
      lanes={<Lanes character={character} playback={playback} />}
    />
  );
}
