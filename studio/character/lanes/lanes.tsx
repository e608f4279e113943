import "./lanes.css";
import { computed } from "@preact/signals";
import { Plus, Trash2, Undo2, ZoomIn, ZoomOut } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { capitalized } from "../../../src/formats/reports/words.ts";
import type { FrameSpan } from "../../../src/motion/index.ts";
import { Button } from "../../ui/button.tsx";
import { Select } from "../../ui/select.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { editOf, isSameLane, laneName, spansOn, type Lane } from "../edits.ts";
import type { Playback, Showing } from "../playback.ts";
import { HeightCurves } from "./height-curves.tsx";
import { LaneRow } from "./lane-row.tsx";
import { along, placeIn, startFor, widthAt } from "./window.ts";

const NEW_SPAN_SECONDS = 0.2;

const labelOf = (lane: Lane) => (lane === "flight" ? "In the air" : capitalized(laneName(lane)));

/** The height curves, and under them the contacts and exempt ranges to edit. */
export function Lanes({ character, playback }: Showing) {
  const { before, after } = character.results.value!;
  const shown = playback.shown.value;
  const { report } = shown;
  const [zoom, setZoom] = useState(0);
  const width = widthAt(zoom, report);
  const window = useWindow(playback, width, report.frameCount);
  const isWhole = width >= report.frameCount - 1;
  const [choice, choose] = useState<{ lane: Lane; frame?: number }>();

  // Edits are made at the original's frames, which a retimed fix does not have.
  const isRetimed = shown === after && after.isRetimed;
  const edits = isRetimed ? [] : character.draft.value.edits;
  const { contacts } = (isRetimed ? shown : before).report;
  const lanes: Lane[] = [...shown.parts.map((part) => ({ part })), "flight", "exempt"];
  const lane = lanes.find((one) => choice && isSameLane(one, choice.lane)) ?? lanes[0];
  const spansOf = (one: Lane) =>
    spansOn(
      one,
      edits,
      contacts.filter(({ part }) => isSameLane({ part }, one)),
    );
  const frame = choice?.frame ?? -1;
  const selected = spansOf(lane).find((span) => span.startFrame <= frame && frame <= span.endFrame);

  function edit(on: Lane, from: FrameSpan | undefined, to: FrameSpan | undefined) {
    const within = (value: number) =>
      Math.min(Math.max(Math.round(value), 0), report.frameCount - 1);
    const span = to && { startFrame: within(to.startFrame), endFrame: within(to.endFrame) };
    choose({ lane: on, frame: span?.startFrame });
    void character.edit(editOf(on, from, span));
  }
  function add() {
    const startFrame = playback.frame.peek();
    edit(lane, undefined, { startFrame, endFrame: startFrame + NEW_SPAN_SECONDS * report.fps });
  }
  const undo = () => void character.revise({ edits: character.draft.value.edits.slice(0, -1) });
  const canZoomIn = widthAt(zoom + 1, report) < width;
  const zoomIn = () => setZoom(zoom + Number(canZoomIn));
  const zoomOut = () => setZoom(Math.max(zoom - 1, 0));
  useShortcuts([
    { key: "U", label: "Undo a change to the lanes", run: undo },
    { key: "+", label: "Zoom the lanes in", run: zoomIn },
    { key: "-", label: "Zoom the lanes out", run: zoomOut },
  ]);

  const quiet = { iconOnly: true, kind: "quiet" } as const;
  return (
    <div class="character-lanes">
      <div class="rows">
        <div class="extent" hidden={isWhole}>
          <i style={placeIn({ startFrame: 0, endFrame: report.frameCount - 1 }, window)} />
        </div>
        <HeightCurves character={character} playback={playback} window={window} />
        <div class="scroll">
          {lanes.map((one) => {
            const spans = spansOf(one);
            const isShown = spans.length > 0 || one === lane || one === "exempt";
            return (
              isShown && (
                <LaneRow
                  key={`${typeof one} ${laneName(one)}`}
                  label={labelOf(one)}
                  kind={typeof one === "string" ? one : "contact"}
                  spans={spans}
                  selected={one === lane ? selected : undefined}
                  window={window}
                  disabled={isRetimed}
                  onSelect={(span) => choose({ lane: one, frame: span.startFrame })}
                  onEdit={(from, to) => edit(one, from, to)}
                />
              )
            );
          })}
        </div>
        <Playhead playback={playback} window={window} />
      </div>
      <div class="row">
        {isRetimed ? (
          <span class="muted">This fix is retimed. Show Before to edit the contacts.</span>
        ) : (
          <>
            <Select
              bare
              label="Lane"
              value={lane}
              options={lanes.map((value) => ({ value, label: labelOf(value) }))}
              onChange={(value) => choose({ lane: value })}
            />
            <Button label="Add here" icon={Plus} onClick={add} />
            {selected ? (
              <SpanFields span={selected} onEdit={(to) => edit(lane, selected, to)} />
            ) : (
              <span class="muted hint">or drag on a lane</span>
            )}
          </>
        )}
        <span class="window muted number">
          {!isWhole && `Frames ${window.startFrame}-${window.endFrame}`}
        </span>
        <Button
          {...quiet}
          label="Undo"
          shortcut="U"
          icon={Undo2}
          disabled={edits.length === 0}
          onClick={undo}
        />
        <Button
          {...quiet}
          label="Zoom out"
          shortcut="-"
          icon={ZoomOut}
          disabled={zoom === 0}
          onClick={zoomOut}
        />
        <Button
          {...quiet}
          label="Zoom in"
          shortcut="+"
          icon={ZoomIn}
          disabled={!canZoomIn}
          onClick={zoomIn}
        />
      </div>
    </div>
  );
}

/** The frames on show. The caller is drawn again when they change, and not for every frame. */
function useWindow({ frame }: Playback, width: number, frameCount: number): FrameSpan {
  const last = useRef(0);
  const start = useMemo(
    () => computed(() => startFor(frame.value, last.current, width, frameCount)),
    [frame, width, frameCount],
  );
  last.current = start.value;
  return { startFrame: last.current, endFrame: last.current + width };
}

function Playhead({ playback, window }: { playback: Playback; window: FrameSpan }) {
  return <i class="playhead" style={{ "--along": along(window, playback.frame.value) }} />;
}

function SpanFields({
  span,
  onEdit,
}: {
  span: FrameSpan;
  onEdit: (to: FrameSpan | undefined) => void;
}) {
  const { startFrame, endFrame } = span;
  const field = (label: string, value: number, spanWith: (frame: number) => FrameSpan) => (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        class="number"
        min={0}
        value={value}
        onChange={({ currentTarget }) => {
          if (Number.isFinite(currentTarget.valueAsNumber))
            onEdit(spanWith(currentTarget.valueAsNumber));
          else currentTarget.valueAsNumber = value;
        }}
      />
    </label>
  );
  return (
    <>
      {field("From", startFrame, (frame) => ({
        startFrame: frame,
        endFrame: Math.max(frame, endFrame),
      }))}
      {field("To", endFrame, (frame) => ({
        startFrame: Math.min(frame, startFrame),
        endFrame: frame,
      }))}
      <Button
        iconOnly
        label="Remove"
        shortcut="Delete"
        icon={Trash2}
        onClick={() => onEdit(undefined)}
      />
    </>
  );
}
