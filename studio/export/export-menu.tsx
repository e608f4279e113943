import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { ExportSheet } from "./export-sheet.tsx";
import type { VideoStage } from "./video.ts";

export function ExportMenu({ session, stage }: { session: Session; stage: VideoStage }) {
  const isOpen = useSignal(false);
  const open = (): void => void (isOpen.value = session.scene.peek() !== undefined);
  useShortcuts([{ key: "E", label: "Export or share", run: open }]);
  return (
    <>
      <Button
        label="Export"
        icon={Download}
        kind="primary"
        shortcut="E"
        disabled={!session.scene.value}
        onClick={open}
      />
      {isOpen.value && (
        <ExportSheet session={session} stage={stage} onClose={() => (isOpen.value = false)} />
      )}
    </>
  );
}
