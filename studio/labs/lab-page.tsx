import "./labs.css";
import { FileOutput, RotateCcw, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Box3, Vector3 } from "three";
import { showScene } from "../app/opened-files.ts";
import { SceneStage } from "../scene-page/scene-stage.tsx";
import { SessionTimeline } from "../scene-page/session-timeline.tsx";
import { playUnlessAsked } from "../scene-page/use-session.ts";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { Message } from "../ui/message.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { Workspace } from "../ui/workspace.tsx";
import type { Viewport } from "../viewport/viewport.ts";
import type { Experiment } from "./experiment.ts";
import type { Lab } from "./use-lab.ts";

interface LabPageProps {
  title: string;
  blurb: string;
  /** What its scene is called on the scene page. */
  file: string;
  /** The label of the button that plays it from the start. */
  again: string;
  lab: Pick<Lab<unknown, Experiment>, "result" | "error" | "reset">;
  session: Session;
  viewport: Viewport;
  /** From the motion towards the camera. */
  direction: readonly [number, number, number];
  charts: ComponentChildren;
  /** Its panels of settings and results. */
  children: ComponentChildren;
}

/** Indented, with each list of numbers on one line. */
function textOf(scene: Experiment["scene"]): string {
  const oneLine = (list: string) => `[${list.slice(1, -1).trim().replace(/\s+/g, " ")}]`;
  return `${JSON.stringify(scene, null, 2).replace(/\[[-+\d\s.,e]+\]/g, oneLine)}\n`;
}

/** Plays a lab's scene, which is an ordinary one, beside the lab's own controls. */
export function LabPage({ file, again, lab, session, viewport, ...page }: LabPageProps) {
  const { result, error, reset } = lab;
  const text = useMemo(() => textOf(result.scene), [result]);
  const frame = useMemo(
    () => new Box3().setFromPoints(result.extent.map((corner) => new Vector3(...corner))),
    [result.extent.join()],
  );
  useEffect(() => {
    if (session.text.peek() !== "") session.edit(text);
    else void session.open({ file, text }).then(() => playUnlessAsked(session));
  }, [text]);
  useEffect(() => viewport.fit(frame, { direction: page.direction }), []);
  useEffect(() => viewport.fit(frame), [frame]);

  const playAgain = () => void session.seek(0).then(() => session.play());
  useShortcuts([{ key: "D", label: again, run: playAgain }]);
  return (
    <Workspace
      title={page.title}
      blurb={page.blurb}
      stage={
        <SceneStage session={session} viewport={viewport} frame={frame}>
          {error && <Message kind="error">{error}</Message>}
        </SceneStage>
      }
      bottom={
        <>
          <SessionTimeline session={session} />
          <div class="lab-charts">{page.charts}</div>
        </>
      }
      side={
        <div class="lab-side">
          <div class="panel">
            <div class="row lab-buttons">
              <Button
                kind="primary"
                label={again}
                shortcut="D"
                icon={RotateCcw}
                onClick={playAgain}
              />
              <Button
                label="Open as scene"
                icon={FileOutput}
                onClick={() => showScene({ file: new File([text], file), urls: {} })}
              />
              <Button label="Reset the settings" icon={Undo2} iconOnly onClick={reset} />
            </div>
          </div>
          {page.children}
        </div>
      }
    />
  );
}
