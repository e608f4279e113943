import "./controls.css";
import type { LucideIcon } from "lucide-preact";

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: LucideIcon;
  /** The label is then a tooltip, and what a screen reader says. */
  iconOnly?: boolean;
  kind?: "primary" | "quiet";
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
}

export function Button({ label, icon: Icon, iconOnly, kind, shortcut, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""} ${iconOnly ? "icon-only" : ""}`}
      aria-label={label}
      aria-pressed={rest.pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={rest.disabled}
      onClick={({ detail, currentTarget }) => {
        // After a pointer's click, Space should play and pause, and not press this again.
        if (detail > 0) currentTarget.blur();
        rest.onClick();
      }}
    >
      {Icon && <Icon size={16} aria-hidden />}
      {!iconOnly && label}
    </button>
  );
}
