import { headingOf } from "../../../src/formats/reports/html/figure.ts";
import { trueArcs, withinTake } from "../../../src/formats/reports/paths.ts";
import { printBoneMap, type Kinematics } from "../../../src/motion/body/index.ts";
import type { Analysis, PartKind } from "../../../src/motion/contacts/analysis.ts";
import type { Limb } from "../../../src/motion/contacts/trace.ts";
import type { Report } from "../../../src/motion/index.ts";
import { mannequinOf } from "./mannequin-of.ts";
import type { Motion, PointsByFrame, Rig } from "./motion.ts";

const KIND_ORDER: readonly PartKind[] = ["foot", "hand", "body"];

/** Every array of the result is new, so it can be handed over and need not be copied. */
export function motionOf(analysis: Analysis, report: Report, hasSkin: boolean): Motion {
  const { kinematics, firstFrame, trace } = analysis;
  const { frameCount, height } = kinematics;
  const touching = (frame: number): Limb[] =>
    frame < firstFrame ? [] : trace.limbs.filter((limb) => limb.touching[frame - trace.offset]);
  const [x, , z] = headingOf(analysis, { startFrame: firstFrame, endFrame: frameCount - 1 });
  return {
    report,
    firstFrame,
    height,
    parts: KIND_ORDER.flatMap((kind) =>
      analysis.parts.filter((part) => part.kind === kind).map(({ name }) => name),
    ),
    findingSpans: report.findings.map((finding) => withinTake(analysis, finding)),
    centerOfMass: new Float32Array(kinematics.centerOfMass),
    arcs: new Float32Array(trueArcs(analysis)),
    support: gather(frameCount, (frame, values) => {
      const level = Math.min(...touching(frame).map(({ low }) => low[frame - trace.offset]));
      const corners = analysis.support(frame);
      for (let i = 0; i < corners.length; i += 2) values.push(corners[i], level, corners[i + 1]);
    }),
    touches: gather(frameCount, (frame, values) => {
      for (const limb of touching(frame)) values.push(...undersideOf(limb, frame - trace.offset));
    }),
    heading: [x, z],
    boneMap: printBoneMap(kinematics),
    figure: hasSkin ? rigOf(kinematics) : mannequinOf(kinematics),
  };
}

function gather(frameCount: number, add: (frame: number, values: number[]) => void): PointsByFrame {
  const starts = new Uint32Array(frameCount + 1);
  const values: number[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    add(frame, values);
    starts[frame + 1] = values.length;
  }
  return { starts, values: new Float32Array(values) };
}

/** Under the middle of a part, at the level of its lowest point. */
function undersideOf({ paths, low }: Limb, frame: number): number[] {
  const mean = (axis: number): number =>
    paths.reduce((sum, path) => sum + path[axis][frame], 0) / paths.length;
  return [mean(0), low[frame], mean(2)];
}

function rigOf({ take, space }: Kinematics): Rig {
  const nodes = take.clip.nodes.map(({ parent, rest, tracks }) => {
    const keys = Object.entries(tracks).flatMap(([part, track]) =>
      track ? [[part, new Float32Array(track.values)] as const] : [],
    );
    return { parent, rest, keys: Object.fromEntries(keys) };
  });
  return { space, nodes };
}
