import { Button } from "../ui/button.tsx";
import { Message } from "../ui/message.tsx";
import { notice, showScene } from "./opened-files.ts";

/** How it goes with files that have no page yet. */
export function OpeningNotice() {
  if (!notice.value) return null;
  const { kind, text, scene } = notice.value;
  return (
    <Message kind={kind} onDismiss={() => (notice.value = undefined)}>
      {text} {scene && <Button label="Open it anyway" onClick={() => showScene(scene)} />}
    </Message>
  );
}
