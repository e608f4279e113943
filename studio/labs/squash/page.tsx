import { max } from "d3-array";
import { useSession } from "../../scene-page/use-session.ts";
import { Button } from "../../ui/button.tsx";
import { Message } from "../../ui/message.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Slider } from "../../ui/slider.tsx";
import { useViewport } from "../../viewport/stage.tsx";
import { Chart, sample } from "../chart.tsx";
import { Figures } from "../figures.tsx";
import { LabPage } from "../lab-page.tsx";
import { useLab } from "../use-lab.ts";
import { SQUASH_START, squashExperiment } from "./experiment.ts";

const MEASURES = [
  { key: "depth", label: "Depth", show: (metres: number) => `${(100 * metres).toFixed(2)} cm` },
  {
    key: "contactTime",
    label: "Contact time",
    show: (seconds: number) => (seconds < Infinity ? `${(1000 * seconds).toFixed(1)} ms` : "stays"),
  },
] as const;

export function SquashPage() {
  const [session, viewport] = [useSession(), useViewport()];
  const lab = useLab(SQUASH_START, squashExperiment);
  const { balls, scene } = lab.result;
  const { impactTime, impactSpeed } = balls[0].motion;
  const contact = max(balls, (ball) => ball.contact)!;
  const landing = [Math.max(impactTime - contact / 4, 0), impactTime + 1.25 * contact] as const;
  const flattened = balls.filter(({ motion }) => motion.bottomedOut).map(({ name }) => name);

  function showDeepest() {
    session.pause();
    void session.seek(balls.at(-1)!.deepestTime);
  }
  const heights = balls.map(({ color, motion }) => ({
    color,
    points: sample((time) => motion.at(time).position[1], 0, scene.duration),
  }));
  const scales = balls.map(({ color, motion }) => ({
    color,
    points: sample((time) => motion.at(time).scale[1], ...landing),
  }));

  return (
    <LabPage
      title="Squash and stretch"
      blurb="Three materials land on one floor. Each is a spring that keeps its volume."
      file="squash.json"
      again="Drop again"
      direction={[0, 0.14, 1]}
      {...{ lab, session, viewport }}
      charts={
        <>
          <Chart title="Height of the centre (m)" time={session.time} lines={heights} />
          <Chart title="Scale in the first landing" time={session.time} lines={scales} />
        </>
      }
    >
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
          label="Softness"
          unit="×"
          help="How far each ball yields to a force, as a multiple of its material's own."
          min={0.1}
          max={4}
          step={0.05}
          {...lab.bind("softness")}
        />
        <Slider label="Throw speed" unit="m/s" min={0} max={10} {...lab.bind("throwSpeed")} />
        <Slider
          label="Throw angle"
          unit="°"
          help="0° is straight down, 90° is level, and 180° is straight up."
          min={0}
          max={180}
          {...lab.bind("throwAngle")}
        />
        <Slider
          label="Playback speed"
          unit="×"
          help="It does not change the motion."
          min={0.1}
          max={2}
          step={0.05}
          value={session.speed.value}
          onInput={(speed) => (session.speed.value = Math.min(Math.max(speed, 0.01), 10))}
        />
      </Panel>
      <Panel
        title={`First landing, at ${impactSpeed.toFixed(2)} m/s`}
        actions={<Button label="Show it" onClick={showDeepest} />}
      >
        {MEASURES.map(({ key, label, show }) => (
          <Figures
            label={label}
            headings={[label, "Predicted", "Measured"]}
            rows={balls.map(({ name, color, motion: { predicted, measured } }) => ({
              name,
              color,
              cells: [show(predicted[key]), show(measured[key])],
            }))}
          />
        ))}
        {flattened.length > 0 ? (
          <Message kind="warning">
            Bottomed out: {flattened.join(", ")}. A ball stops at 15% of its height.
          </Message>
        ) : (
          <p class="muted">
            Predicted by the spring's equation, with gravity. Measured on the motion, between
            frames.
          </p>
        )}
      </Panel>
    </LabPage>
  );
}
