import { Sheet } from "../ui/sheet.tsx";
import { activeShortcuts } from "../ui/shortcuts.ts";

const GESTURES = [
  ["Drag", "Orbit"],
  ["Right-drag, two fingers", "Pan"],
  ["Wheel, pinch", "Zoom"],
  ["Click an object", "Select it"],
  ["Drag a body", "Pull and throw it"],
];

const spell = (key: string) =>
  key.replace("ArrowLeft", "←").replace("ArrowRight", "→").replace("Shift+", "Shift ");

export function HelpSheet({ onClose }: { onClose: () => void }) {
  const keys = activeShortcuts.value.flatMap((group) =>
    group.current.map(({ key, label }) => [spell(key), label]),
  );
  return (
    <Sheet title="Shortcuts" kind="help" onClose={onClose}>
      <Rows title="Keys on this page" rows={keys} />
      <Rows title="In a viewport" rows={GESTURES} />
      <a href="licenses.txt" target="_blank">
        Licences of the libraries in the studio
      </a>
    </Sheet>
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
