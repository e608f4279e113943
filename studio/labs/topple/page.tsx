import { range } from "d3-array";
import { DEGREE } from "../../../src/math/trigonometry.ts";
import type { Topple } from "../../../src/rules/index.ts";
import { useSession } from "../../scene-page/use-session.ts";
import { Checkbox } from "../../ui/checkbox.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Slider } from "../../ui/slider.tsx";
import { useViewport } from "../../viewport/stage.tsx";
import { Chart, type Line, sample } from "../chart.tsx";
import { Figures } from "../figures.tsx";
import { FrameRate } from "../frame-rate.tsx";
import { LabPage } from "../lab-page.tsx";
import { useLab } from "../use-lab.ts";
import { TOPPLE_START, toppleExperiment } from "./experiment.ts";

const LENGTH = { unit: "m", min: 0.2, max: 3, step: 0.05 };
/** More would run together. */
const MOST_DOTS = 100;

const percent = new Intl.NumberFormat("en", {
  style: "percent",
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
});

const lean = (fall: Topple) => (time: number) => fall.at(time).angle / DEGREE;

function rectangleLine(fall: Topple, step: number, color: string): Line {
  const times = [...range(0, fall.duration, step), fall.duration];
  const points = times.map((time) => [time, lean(fall)(time)] as const);
  return { color, points, isDashed: true, hasDots: points.length <= MOST_DOTS };
}

export function TopplePage() {
  const [session, viewport] = [useSession(), useViewport()];
  const lab = useLab(TOPPLE_START, toppleExperiment);
  const { figures, fps, step } = lab.result;
  const rectangles = lab.bind("showsRectangles");
  const lines = figures.flatMap(({ color, accurate, coarse }) => [
    { color, points: sample(lean(accurate), 0, accurate.duration) },
    ...(coarse ? [rectangleLine(coarse, step!, color)] : []),
  ]);
  const toFloor = (fall: Topple) => [`${fall.duration.toFixed(3)} s`, `${fall.frames(fps)}`];

  return (
    <LabPage
      title="Topple"
      blurb="A body falls about its feet. Four times the length takes twice the time."
      file="topple.json"
      again="Fall again"
      direction={[0.1, 0.2, 1]}
      {...{ lab, session, viewport }}
      charts={
        <Chart
          title={`Lean from upright (°)${step ? ": accurate, and dashed by the rectangle rule" : ""}`}
          time={session.time}
          lines={lines}
        />
      }
    >
      <Panel title="Lengths, from feet to centre of mass">
        <Slider label="Short" {...LENGTH} {...lab.bind("short")} />
        <Slider label="Medium" {...LENGTH} {...lab.bind("medium")} />
        <Slider label="Tall" {...LENGTH} {...lab.bind("tall")} />
      </Panel>
      <Panel title="The start">
        <Slider
          label="Start angle"
          unit="°"
          min={0}
          max={60}
          step={0.5}
          {...lab.bind("startAngle")}
        />
        <FrameRate {...lab.bind("fps")} />
      </Panel>
      <Panel title="The fall">
        <Figures
          label="To the floor"
          headings={["To the floor", "Time", "Frames", "Spin"]}
          rows={figures.map(({ name, color, accurate }) => ({
            name,
            color,
            cells: [...toFloor(accurate), `${accurate.landingAngularVelocity.toFixed(2)} rad/s`],
          }))}
        />
      </Panel>
      <Panel
        title="The rectangle rule"
        actions={
          <Checkbox label="Pale twins" checked={rectangles.value} onChange={rectangles.onInput} />
        }
      >
        <Slider
          label="Step"
          unit="s"
          help="The rule takes the acceleration and the speed to be constant for this long."
          min={0.005}
          max={0.25}
          step={0.005}
          disabled={!rectangles.value}
          {...lab.bind("step")}
        />
        {step && (
          <Figures
            label="By rectangles"
            headings={["To the floor", "Time", "Frames", "Error"]}
            rows={figures.map(({ name, color, accurate, coarse }) => ({
              name,
              color,
              cells: [
                ...toFloor(coarse!),
                percent.format(coarse!.duration / accurate.duration - 1),
              ],
            }))}
          />
        )}
      </Panel>
    </LabPage>
  );
}
