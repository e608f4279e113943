import type { FrameSpan } from "../../../src/motion/index.ts";
import type { Showing } from "../playback.ts";
import type { Motion } from "../work/motion.ts";
import { along, frameUnder, overlaps, placeIn } from "./window.ts";

const MAX_POINTS = 1000;
/** In metres. A smaller range would make a stand look like a leap. */
const LEAST_RANGE = 0.1;

/** The height of the centre of mass over the floor: as shown, before any fix, and on the true arcs. */
export function HeightCurves({ character, playback, window }: Showing & { window: FrameSpan }) {
  const { before, after } = character.results.value!;
  const shown = playback.shown.value;
  const heightsOf = ({ report, firstFrame }: Motion, series: Float32Array) => {
    const step = Math.ceil((window.endFrame - window.startFrame) / MAX_POINTS);
    const last = Math.min(window.endFrame, report.frameCount - 1);
    const points: [number, number][] = [];
    for (let frame = Math.max(window.startFrame, firstFrame); frame <= last; frame += step) {
      points.push([along(window, frame), series[3 * frame + 1] - report.floor]);
    }
    return points;
  };
  const curves = {
    before: shown === after ? heightsOf(before, before.centerOfMass) : [],
    path: heightsOf(shown, shown.centerOfMass),
    arc: heightsOf(shown, shown.arcs),
  };
  const heights = Object.values(curves)
    .flatMap((points) => points.map(([, height]) => height))
    .filter(Number.isFinite);
  const low = Math.min(...heights);
  const high = Math.max(...heights, low + LEAST_RANGE);
  const pathOf = (points: [number, number][]) =>
    points
      .map(([x, height], i) => {
        if (Number.isNaN(height)) return "";
        const isJoined = i > 0 && !Number.isNaN(points[i - 1][1]);
        return `${isJoined ? "L" : "M"}${x.toFixed(4)} ${((high - height) / (high - low)).toFixed(3)}`;
      })
      .join("");
  function scrub({ currentTarget, clientX, buttons }: PointerEvent) {
    if (buttons !== 1) return;
    const frame = frameUnder(window, currentTarget as Element, clientX);
    playback.visit({ startFrame: frame, endFrame: frame });
  }
  return (
    <div class="lane heights">
      <span class="name">
        Height
        <small class="number">
          {low.toFixed(2)}-{high.toFixed(2)} m
        </small>
      </span>
      <div class="strip" onPointerDown={scrub} onPointerMove={scrub}>
        {shown.findingSpans
          .flat()
          .filter((span) => overlaps(span, window))
          .map((span, i) => (
            <i key={i} style={placeIn(window, span)} />
          ))}
        <svg
          role="img"
          aria-label="Height of the centre of mass"
          viewBox="0 -0.1 1 1.2"
          preserveAspectRatio="none"
        >
          {Object.entries(curves).map(([name, points]) => (
            <path key={name} class={name} d={pathOf(points)} />
          ))}
        </svg>
      </div>
    </div>
  );
}
