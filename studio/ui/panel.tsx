import "./controls.css";
import type { ComponentChildren } from "preact";

interface PanelProps {
  title: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A titled group of controls. */
export function Panel({ title, actions, children }: PanelProps) {
  return (
    <section class="panel" aria-label={title}>
      <header class="row">
        <h2>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}
