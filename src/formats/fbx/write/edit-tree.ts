import type { EditedTake } from "../../../clip/take.ts";
import { AXES, CHANNELS } from "../channels.ts";
import type { Curve } from "../read/curve.ts";
import type { FbxObject } from "../read/objects.ts";
import { sampleCurve } from "../read/sample-curve.ts";
import { curveObjectOf } from "../read/stack.ts";
import type { Origin } from "../read/takes.ts";
import { ticksOf } from "../read/timing.ts";
import type { FbxTree } from "../records/record.ts";
import { type EditedChannel, editedChannels } from "./edited-channels.ts";
import { splice } from "./splice.ts";
import { isShared, TreeEditor } from "./tree-editor.ts";

/** The tree that a take came from, with that take's curves changed and all else as it was. */
export function editTree(origin: Origin, edited: EditedTake): FbxTree {
  const { rig, stack, timing } = origin;
  const editor = new TreeEditor(origin);
  rig.forEach(({ model }, node) => {
    for (const channel of editedChannels(origin, edited, node)) {
      rewriteChannel(editor, origin, edited.sourceFrames, model, channel);
    }
  });
  const isResized = edited.frameCount !== timing.frameCount;
  if (isResized || edited.sourceFrames.some((source, frame) => source !== frame)) {
    retimeTheRest(editor, origin, edited.sourceFrames);
  }
  if (isResized) {
    const stop = timing.start + (edited.frameCount - 1) * timing.ticksPerFrame;
    editor.setSpan(stack.object, Math.round(timing.start), Math.round(stop));
  }
  return editor.finish();
}

function rewriteChannel(
  editor: TreeEditor,
  { stack, timing }: Origin,
  sourceFrames: Float64Array,
  model: FbxObject,
  { part, values, before }: EditedChannel,
): void {
  const differs = (i: number): boolean => Math.fround(values[i]) !== Math.fround(before[i]);
  const changed = Uint8Array.from(sourceFrames, (_, frame) =>
    Number(differs(3 * frame) || differs(3 * frame + 1) || differs(3 * frame + 2)),
  );
  if (!changed.includes(1)) return;
  const spliced = (old: Curve | undefined, axis: number): Curve => {
    const own = sourceFrames.map((_, frame) => values[3 * frame + axis]);
    return splice(old, { timing, sourceFrames, changed, values: own });
  };

  const drivers = stack.driversOf(model, CHANNELS[part].property);
  const [base] = stack.layers;
  if (drivers.length === 1 && drivers[0].layer === base && !isShared(drivers[0].object)) {
    const curveNode = drivers[0].object;
    AXES.forEach((name, axis) => {
      editor.setCurve(curveNode, name, spliced(stack.curve(curveObjectOf(curveNode, name)), axis));
    });
    return;
  }
  // What layers added up to goes on the base layer, whole.
  for (const driver of drivers) editor.release(driver);
  const channels = AXES.map((name, axis) => [name, spliced(undefined, axis)] as const);
  editor.animate(base, model, part, channels);
}

/** Blend shapes, cameras and all else that the stack drives keep in step with the body. */
function retimeTheRest(
  editor: TreeEditor,
  { stack, timing }: Origin,
  sourceFrames: Float64Array,
): void {
  const ticks = ticksOf(timing, sourceFrames);
  const layers = stack.object.partsOf("AnimationLayer");
  for (const curveNode of layers.flatMap((layer) => layer.partsOf("AnimationCurveNode"))) {
    if (editor.hasChanged(curveNode)) continue;
    for (const { object, property } of curveNode.parts) {
      const curve = object.record.name === "AnimationCurve" && stack.curve(object);
      if (!curve || curve.times.length < 2) continue;
      const values = sampleCurve(curve, ticks, stack.ticksPerSecond);
      editor.setCurve(curveNode, property, splice(curve, { timing, sourceFrames, values }));
    }
  }
}
