import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import { Button } from "./button.tsx";
import { useShortcuts } from "./shortcuts.ts";

interface ToolToggleProps {
  label: string;
  shortcut: string;
  icon: LucideIcon;
  isOn: Signal<boolean>;
}

/** A switch among a stage's tools, with its key. */
export function ToolToggle({ label, shortcut, icon, isOn }: ToolToggleProps) {
  const toggle = () => (isOn.value = !isOn.value);
  useShortcuts([{ key: shortcut, label, run: toggle }]);
  return (
    <Button
      {...{ label, shortcut, icon }}
      iconOnly
      kind="quiet"
      pressed={isOn.value}
      onClick={toggle}
    />
  );
}
