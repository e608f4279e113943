import "./workspace.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

interface WorkspaceProps {
  title: string;
  blurb?: string;
  /** The `Stage`. */
  stage: ComponentChildren;
  /** Under the stage: the timeline, then any curves. */
  bottom?: ComponentChildren;
  /** `Panel`s or `Tabs`, beside the stage or, on an upright tablet, below it. */
  side: ComponentChildren;
}

/** The layout of every page that has a viewport. */
export function Workspace({ title, blurb, stage, bottom, side }: WorkspaceProps) {
  useEffect(() => {
    document.title = `${title} · Aplomb studio`;
    return () => void (document.title = "Aplomb studio");
  }, [title]);
  return (
    <div class="workspace">
      <header>
        <h1>{title}</h1>
        <p class="muted" title={blurb}>
          {blurb}
        </p>
      </header>
      {stage}
      <div class="bottom">{bottom}</div>
      <aside aria-label="Settings">{side}</aside>
    </div>
  );
}
