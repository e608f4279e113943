import { useLayoutEffect, useState } from "preact/hooks";
import { openFiles } from "./opened-files.ts";

/** Takes files dropped anywhere on the page. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover");
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return (
    <div class="drop-zone" hidden={!isOver}>
      Drop a scene with its models, or a BVH, GLB or FBX character
    </div>
  );
}
