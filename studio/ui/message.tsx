import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "./button.tsx";

interface MessageProps {
  kind?: "error" | "warning" | "success" | "info";
  onDismiss?: () => void;
  children: ComponentChildren;
}

export function Message({ kind = "info", onDismiss, children }: MessageProps) {
  return (
    <div class={`message ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <div>{children}</div>
      {onDismiss && <Button label="Dismiss" icon={X} iconOnly kind="quiet" onClick={onDismiss} />}
    </div>
  );
}
