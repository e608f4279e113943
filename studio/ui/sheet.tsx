import "./sheet.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.tsx";

interface SheetProps {
  title: string;
  /** A class, for its width and layout. */
  kind: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open while it is mounted. */
export function Sheet({ title, kind, onClose, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} class={`sheet ${kind}`} aria-label={title} onClose={onClose}>
      <header class="row">
        <h2>{title}</h2>
        <Button label="Close" icon={X} iconOnly kind="quiet" onClick={close} />
      </header>
      {children}
    </dialog>
  );
}
