import { useSignal } from "@preact/signals";
import { Crosshair, Scan } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box3 } from "three";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { Message } from "../ui/message.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { ToolToggle } from "../ui/tool-toggle.tsx";
import { Stage } from "../viewport/stage.tsx";
import type { Viewport } from "../viewport/viewport.ts";
import { showSession } from "./show-session.ts";
import { UndoThrows } from "./undo-throws.tsx";

interface SceneStageProps {
  session: Session;
  viewport: Viewport;
  /** What to frame, when the scene opens and at "Fit". Default: wherever its motion goes. */
  frame?: Box3;
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** A session's scene in a viewport, with its errors. */
export function SceneStage({ session, viewport, frame, tools, children }: SceneStageProps) {
  const box = useRef(frame);
  box.current = frame;
  const isTracking = useSignal(false);
  const shown = useRef<ReturnType<typeof showSession>>(null);
  useLayoutEffect(() => {
    shown.current = showSession(session, viewport, { box: () => box.current, isTracking });
    return shown.current.dispose;
  }, [session, viewport]);
  function fit() {
    isTracking.value = false;
    shown.current?.fit();
  }
  useShortcuts([
    { key: "F", label: "Fit the view", run: fit },
    {
      key: "Escape",
      label: "Select nothing",
      run: () => (session.selection.name.value = undefined),
    },
  ]);
  const error = session.error.value;
  return (
    <Stage
      viewport={viewport}
      tools={
        <>
          <UndoThrows session={session} />
          {tools}
          <ToolToggle label="Track the selection" shortcut="T" icon={Crosshair} isOn={isTracking} />
          <Button
            label="Fit the view"
            shortcut="F"
            icon={Scan}
            iconOnly
            kind="quiet"
            onClick={fit}
          />
        </>
      }
    >
      {children}
      {!session.scene.value && !error && session.busy.value && <Message>Loading…</Message>}
      {session.stalled.value && (
        <Message kind="warning">
          This scene is taking a long time.{" "}
          <Button label="Abandon" onClick={() => session.abandon()} />
        </Message>
      )}
      {error && (
        <Message kind="error">
          {error.message}
          {session.scene.value && <p class="muted">The last good scene is shown.</p>}
        </Message>
      )}
    </Stage>
  );
}
