import "./text-editor.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../session/session.ts";
import { mountEditor } from "./mount-editor.ts";
import { UndoButtons } from "./undo-buttons.tsx";

export function TextEditor({ session }: { session: Session }) {
  const host = useRef<HTMLDivElement>(null);
  const isModule = session.isModule.value;
  useLayoutEffect(() => {
    // In a shadow root CodeMirror adds no <style> element, which the page's policy would refuse.
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: "open" });
    return mountEditor(session, root);
  }, [session, isModule]);
  return (
    <section class="text-editor" aria-label="Scene text">
      <header>
        <code class="muted">{session.file.value}</code>
        {isModule ? <span class="muted">read-only</span> : <UndoButtons session={session} />}
      </header>
      <div ref={host} onKeyDown={(event) => event.stopPropagation()} />
    </section>
  );
}
