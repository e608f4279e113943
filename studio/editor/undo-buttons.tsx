import { Redo2, Undo2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { historyOf } from "./history.ts";

/** Undo and redo for the scene's text, with their keys. */
export function UndoButtons({ session }: { session: Session }) {
  const history = historyOf(session);
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      // A field that is being typed in has its own undo.
      if (event.target instanceof HTMLInputElement && event.target.type === "text") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) history.redo();
      else history.undo();
    }
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [history]);
  return (
    <>
      <Button
        iconOnly
        kind="quiet"
        label="Undo"
        shortcut="Ctrl+Z"
        icon={Undo2}
        disabled={!history.canUndo}
        onClick={() => history.undo()}
      />
      <Button
        iconOnly
        kind="quiet"
        label="Redo"
        shortcut="Ctrl+Shift+Z"
        icon={Redo2}
        disabled={!history.canRedo}
        onClick={() => history.redo()}
      />
    </>
  );
}
