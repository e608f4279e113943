import { effect, useSignal } from "@preact/signals";
import { Bug } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { DebugOverlay } from "../../src/three/debug-overlay.ts";
import { Latest } from "../session/latest.ts";
import type { Session } from "../session/session.ts";
import { ToolToggle } from "../ui/tool-toggle.tsx";
import type { Viewport } from "../viewport/viewport.ts";

function showDebugLines(session: Session, viewport: Viewport): () => void {
  const overlay = new DebugOverlay();
  const requests = new Latest();
  viewport.scene.add(overlay);
  const stop = effect(() => {
    if (!session.frame.value) return;
    void requests.run(async () => {
      // A scene that fails says so itself.
      const lines = await session.debugLines().catch(() => undefined);
      if (lines && overlay.parent) overlay.show(lines);
      viewport.invalidate();
    });
  });
  return () => {
    stop();
    overlay.dispose();
    viewport.invalidate();
  };
}

/** Shows what the engine sees. */
export function DebugToggle({ session, viewport }: { session: Session; viewport: Viewport }) {
  const isOn = useSignal(false);
  useEffect(
    () => (isOn.value ? showDebugLines(session, viewport) : undefined),
    [isOn.value, session, viewport],
  );
  return <ToolToggle label="Shapes, contacts and joints" shortcut="C" icon={Bug} isOn={isOn} />;
}
