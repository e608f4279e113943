import { useEffect } from "preact/hooks";
import { BOUNCINESS, SPEED_KEPT } from "../../../src/rules/index.ts";
import { useSession } from "../../scene-page/use-session.ts";
import { Button } from "../../ui/button.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Slider } from "../../ui/slider.tsx";
import { useViewport } from "../../viewport/stage.tsx";
import { Chart } from "../chart.tsx";
import { COLORS } from "../experiment.ts";
import { Figures } from "../figures.tsx";
import { FrameRate } from "../frame-rate.tsx";
import { LabPage } from "../lab-page.tsx";
import { useLab } from "../use-lab.ts";
import { BOUNCE_START, bounceExperiment } from "./experiment.ts";
import { showPath } from "./path.ts";

interface ShareProps {
  label: string;
  help: string;
  presets: Readonly<Record<string, number>>;
  value: number;
  onInput: (value: number) => void;
}

/** A slider, with its named values. */
function Share({ presets, ...slider }: ShareProps) {
  return (
    <>
      <Slider min={0} max={1.25} step={0.01} {...slider} />
      <div class="row lab-buttons" role="group" aria-label={`${slider.label} presets`}>
        {Object.entries(presets).map(([name, value]) => (
          <Button
            label={name[0].toUpperCase() + name.slice(1)}
            pressed={value === slider.value}
            onClick={() => slider.onInput(value)}
          />
        ))}
      </div>
    </>
  );
}

export function BouncePage() {
  const [session, viewport] = [useSession(), useViewport()];
  const lab = useLab(BOUNCE_START, bounceExperiment);
  const { path, heights, bounces, fps } = lab.result;
  useEffect(() => showPath(viewport, path), [path]);
  const points = heights.map((height, frame) => [frame / fps, height] as const);

  return (
    <LabPage
      title="Bouncing ball"
      blurb="The animator's rule, a frame at a time. The spacing of the dots is the timing."
      file="bouncing-ball.json"
      again="Drop again"
      direction={[0, 0.18, 1]}
      {...{ lab, session, viewport }}
      charts={
        <Chart
          title="Height above the floor (m), with a dot for each frame"
          time={session.time}
          lines={[{ color: COLORS[1], points, hasDots: true }]}
        />
      }
    >
      <Panel title="At each bounce">
        <Share
          label="Bounciness"
          help="The share of its downward speed that it turns upward. Above 1, it gains."
          presets={BOUNCINESS}
          {...lab.bind("bounciness")}
        />
        <Share
          label="Speed kept"
          help="The share of its whole speed that it keeps. Above 1, it gains."
          presets={SPEED_KEPT}
          {...lab.bind("speedKept")}
        />
      </Panel>
      <Panel title="Drop">
        <Slider
          label="Drop height"
          unit="m"
          min={0}
          max={5}
          step={0.05}
          {...lab.bind("dropHeight")}
        />
        <Slider
          label="Forward speed"
          unit="m/s"
          min={0}
          max={5}
          step={0.1}
          {...lab.bind("forwardSpeed")}
        />
        <FrameRate {...lab.bind("fps")} />
      </Panel>
      <div class="panel">
        <Figures
          label="Bounces"
          headings={["Bounce", "Frame", "Rises to", "Goes on at"]}
          rows={bounces.map(({ frame, peak, speed }, i) => ({
            name: `${i + 1}`,
            cells: [
              `${frame}`,
              peak === undefined ? "–" : `${peak.toFixed(2)} m`,
              `${speed.toFixed(2)} m/s`,
            ],
          }))}
        />
      </div>
    </LabPage>
  );
}
