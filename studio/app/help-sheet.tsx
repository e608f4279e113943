import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { activeShortcuts } from "../ui/shortcuts.ts";

const GESTURES = [
  ["Drag", "Orbit"],
  ["Right-drag, two fingers", "Pan"],
  ["Wheel, pinch", "Zoom"],
  ["Click an object", "Select it"],
  ["Drag a body", "Pull and throw it"],
];

const spell = (key: string) =>
  key.replace("ArrowLeft", "←").replace("ArrowRight", "→").replace("+", " ");

export function HelpSheet({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const keys = activeShortcuts.value.flatMap((group) =>
    group.current.map(({ key, label }) => [spell(key), label]),
  );
  return (
    <dialog ref={dialog} class="help" aria-label="Shortcuts" onClose={onClose}>
      <header class="row">
        <h2>Shortcuts</h2>
        <Button
          label="Close"
          icon={X}
          iconOnly
          kind="quiet"
          onClick={() => dialog.current?.close()}
        />
      </header>
      <Rows title="Keys on this page" rows={keys} />
      <Rows title="In a viewport" rows={GESTURES} />
      <a href="licenses.txt" target="_blank">
        Licences of the libraries in the studio
      </a>
    </dialog>
  );
}

function Rows({ title, rows }: { title: string; rows: string[][] }) {
  return (
    <>
      <h3 class="muted">{title}</h3>
      <dl>
        {rows.map(([input, effect]) => (
          <div>
            <dt>{effect}</dt>
            <dd>
              <kbd>{input}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
