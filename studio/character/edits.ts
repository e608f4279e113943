// The user's corrections to what touches when, as spans that are painted on and off lanes.

import type { CheckOptions, FrameSpan } from "../../src/motion/index.ts";

/** A part of the body, or one of the two lanes that only the user fills. */
export type Lane = { readonly part: string } | "flight" | "exempt";

interface Stroke extends FrameSpan {
  readonly lane: Lane;
  readonly isOn: boolean;
}

/** One step to undo. */
export type Edit = readonly Stroke[];

/** Adds a span if there was none, removes it if there is to be none, or else moves its ends. */
export function editOf(lane: Lane, from: FrameSpan | undefined, to: FrameSpan | undefined): Edit {
  const [old, next] = [from, to].map((span) => (span ? [span] : []));
  return [
    ...(to ? without(old, to) : old).map((span) => ({ ...span, lane, isOn: false })),
    ...(from ? without(next, from) : next).map((span) => ({ ...span, lane, isOn: true })),
  ];
}

export function laneName(lane: Lane): string {
  return typeof lane === "string" ? lane : lane.part;
}

export function isSameLane(a: Lane, b: Lane): boolean {
  return typeof a === typeof b && laneName(a) === laneName(b);
}

/** The spans of a lane, in order, after the edits are made to those that were `found`. */
export function spansOn(
  lane: Lane,
  edits: readonly Edit[],
  found: readonly FrameSpan[] = [],
): FrameSpan[] {
  return edits
    .flat()
    .filter((stroke) => isSameLane(stroke.lane, lane))
    .reduce<FrameSpan[]>(
      (spans, stroke) => (stroke.isOn ? joined : without)(spans, stroke),
      [...found],
    );
}

/** The edits as options of `check`. */
export function correctionsOf(
  edits: readonly Edit[],
): Required<Pick<CheckOptions, "contact" | "noContact" | "exempt">> {
  const parts = new Set(
    edits.flat().flatMap(({ lane }) => (typeof lane === "string" ? [] : lane.part)),
  );
  const inverse = edits.map((edit) => edit.map((stroke) => ({ ...stroke, isOn: !stroke.isOn })));
  const frames = ({ startFrame, endFrame }: FrameSpan): string => `${startFrame}-${endFrame}`;
  const ofParts = (list: readonly Edit[]): string[] =>
    [...parts].flatMap((part) => spansOn({ part }, list).map((span) => `${part}:${frames(span)}`));
  return {
    contact: ofParts(edits),
    noContact: [...ofParts(inverse), ...spansOn("flight", edits).map(frames)],
    exempt: spansOn("exempt", edits).map(frames),
  };
}

function without(spans: readonly FrameSpan[], cut: FrameSpan): FrameSpan[] {
  return spans
    .flatMap(({ startFrame, endFrame }) => [
      { startFrame, endFrame: Math.min(endFrame, cut.startFrame - 1) },
      { startFrame: Math.max(startFrame, cut.endFrame + 1), endFrame },
    ])
    .filter(({ startFrame, endFrame }) => startFrame <= endFrame);
}

function joined(spans: readonly FrameSpan[], added: FrameSpan): FrameSpan[] {
  const before = spans.filter(({ endFrame }) => endFrame < added.startFrame - 1);
  const after = spans.filter(({ startFrame }) => startFrame > added.endFrame + 1);
  const met = [added, ...spans.slice(before.length, spans.length - after.length)];
  const startFrame = Math.min(...met.map((span) => span.startFrame));
  const endFrame = Math.max(...met.map((span) => span.endFrame));
  return [...before, { startFrame, endFrame }, ...after];
}
