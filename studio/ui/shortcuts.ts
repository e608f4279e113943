import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** A `KeyboardEvent.key`, with letters as capitals, or "Space". "Shift+" may lead a named key. */
  key: string;
  label: string;
  run: () => void;
}

/** The shortcuts of each mounted component, for the help sheet. */
export const activeShortcuts = signal<readonly { current: readonly Shortcut[] }[]>([]);

function keyOf({ key, shiftKey }: KeyboardEvent): string {
  if (key === " ") return "Space";
  if (key.length === 1) return key.toUpperCase();
  return shiftKey ? `Shift+${key}` : key;
}

/** Whether the focused control has its own use for the key. */
function isTaken(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  // A clicked button gives up the focus, so a key may come from outside an open dialog.
  if (document.querySelector("dialog[open]")) return true;
  const typing = "textarea, select, input:not([type=range], [type=checkbox]), dialog";
  if (target.isContentEditable || target.closest(typing)) return true;
  if (key === "Space") return target.matches("button, summary, [type=checkbox]");
  return /Arrow|Home|End/.test(key) && target.matches("[type=range]:not(.scrub)");
}

/** Keys that work while the calling component is mounted. */
export function useShortcuts(shortcuts: readonly Shortcut[]): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = keyOf(event);
      const shortcut = latest.current.find((candidate) => candidate.key === key);
      if (!shortcut || isTaken(event.target, key)) return;
      event.preventDefault();
      shortcut.run();
    }
    addEventListener("keydown", onKeyDown);
    activeShortcuts.value = [...activeShortcuts.peek(), latest];
    return () => {
      removeEventListener("keydown", onKeyDown);
      activeShortcuts.value = activeShortcuts.peek().filter((group) => group !== latest);
    };
  }, []);
}
