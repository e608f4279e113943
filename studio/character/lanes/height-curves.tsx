import { extent } from "d3-array";
import type { FrameSpan } from "../../../src/motion/index.ts";
import { outlineOf } from "../../ui/outline.ts";
import type { Showing } from "../playback.ts";
import type { Motion } from "../work/motion.ts";
import { frameUnder, overlaps, placeIn } from "./window.ts";

/** In metres. A smaller range would make a stand look like a leap. */
const LEAST_RANGE = 0.1;

/** The height of the centre of mass over the floor: as shown, before any fix, and on the true arcs. */
export function HeightCurves({ character, playback, window }: Showing & { window: FrameSpan }) {
  const { before, after } = character.results.value!;
  const shown = playback.shown.value;
  const width = window.endFrame - window.startFrame;
  const heightsOf = ({ report, firstFrame }: Motion, series: Float32Array) =>
    Float64Array.from({ length: width + 1 }, (_, i) => {
      const frame = window.startFrame + i;
      return frame < firstFrame ? NaN : series[3 * frame + 1] - report.floor;
    });
  const curves = {
    before: shown === after ? heightsOf(before, before.centerOfMass) : new Float64Array(),
    path: heightsOf(shown, shown.centerOfMass),
    arc: heightsOf(shown, shown.arcs),
  };
  const [low = 0, top = 0] = extent(Object.values(curves).flatMap((heights) => [...heights]));
  const high = Math.max(top, low + LEAST_RANGE);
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
          viewBox={`0 -10 ${width} 120`}
          preserveAspectRatio="none"
        >
          {Object.entries(curves).map(([name, heights]) => (
            <path key={name} class={name} d={outlineOf(heights, [low, high])} />
          ))}
        </svg>
      </div>
    </div>
  );
}
