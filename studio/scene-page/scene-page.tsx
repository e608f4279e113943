import "./scene-page.css";
import { Curves } from "../curves/curves.tsx";
import { TextPanel } from "../editor/text-panel.tsx";
import { ExportMenu } from "../export/export-menu.tsx";
import { Inspector } from "../inspector/inspector.tsx";
import type { Session } from "../session/session.ts";
import { Tabs } from "../ui/tabs.tsx";
import { Workspace } from "../ui/workspace.tsx";
import { useViewport } from "../viewport/stage.tsx";
import { DebugToggle } from "./debug-toggle.tsx";
import { ObjectList } from "./object-list.tsx";
import { SceneStage } from "./scene-stage.tsx";
import { SessionTimeline } from "./session-timeline.tsx";

interface ScenePageProps {
  session: Session;
  title: string;
  blurb?: string;
}

export function ScenePage({ session, title, blurb }: ScenePageProps) {
  const viewport = useViewport();
  const objects = (
    <div class="object-tab">
      <ObjectList session={session} />
      <Inspector session={session} />
    </div>
  );
  return (
    <Workspace
      title={title}
      blurb={blurb}
      stage={
        <SceneStage
          session={session}
          viewport={viewport}
          tools={
            <>
              <ExportMenu
                session={session}
                stage={{ canvas: viewport.canvas, draw: () => viewport.render() }}
              />
              <DebugToggle session={session} viewport={viewport} />
            </>
          }
        />
      }
      bottom={
        <>
          <SessionTimeline session={session} />
          <Curves session={session} viewport={viewport} />
        </>
      }
      side={
        <Tabs
          label="Scene"
          tabs={[
            { label: "Objects", content: objects },
            { label: "Text", content: <TextPanel session={session} /> },
          ]}
        />
      }
    />
  );
}
