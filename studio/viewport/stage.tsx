import "./stage.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Viewport } from "./viewport.ts";

/** A viewport that lives as long as the calling component. */
export function useViewport(): Viewport {
  const viewport = useMemo(() => new Viewport(), []);
  useEffect(() => () => viewport.dispose(), [viewport]);
  return viewport;
}

interface StageProps {
  viewport: Viewport;
  /** Buttons, in the top right corner. */
  tools?: ComponentChildren;
  /** Messages, along the foot. */
  children?: ComponentChildren;
}

/** Puts a viewport on the page. */
export function Stage({ viewport, tools, children }: StageProps) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(viewport.canvas), [viewport]);
  return (
    <div class="stage">
      <div class="canvas" ref={holder} role="img" aria-label="Viewport" />
      {tools && (
        <div class="tools" role="group" aria-label="View">
          {tools}
        </div>
      )}
      <div class="notes">{children}</div>
    </div>
  );
}
