import "./export.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Costs, ExportFormat } from "../session/methods.ts";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { download } from "../ui/download.ts";
import { Message } from "../ui/message.tsx";
import { Select } from "../ui/select.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { bakeFile, costsOf } from "./bake-file.ts";
import type { Job } from "./job.ts";
import { ShareLink } from "./share-link.tsx";
import type { VideoStage } from "./video.ts";

interface Choice {
  label: string;
  help: string;
  make(job: Job): Promise<{ blob: Blob; extension: string }>;
}

const BAKES: [ExportFormat, label: string, help: string][] = [
  ["glb", "GLB", "Shapes and keys, for Blender, three.js and game engines"],
  ["fbx", "FBX", "Shapes and keys, for Maya, Unity and Unreal"],
  ["gltf", "glTF", "The same as GLB, as text"],
  ["csv", "CSV", "A row for each object and frame"],
  ["xlsx", "Excel", "The same rows, as a workbook"],
  ["pc2", "PC2", "Every vertex of deforming meshes, as a zip of caches and their scene"],
  ["ply", "Point cache", "Particles and flocks, as a zip of a PLY file for each frame"],
];

/** These are several files, and are offered only for a scene that has what they hold. */
const ZIPPED = new Set<ExportFormat>(["pc2", "ply"]);

const RATES = [
  { value: undefined, label: "The scene's rate (video: 30)" },
  ...[24, 25, 30, 60, 120].map((value) => ({ value, label: String(value) })),
];

function choicesOf(session: Session, stage: VideoStage, costs: Costs): Choice[] {
  return [
    {
      label: "Scene",
      help: "Its text, as you have edited it",
      make: async () => ({
        blob: new Blob([session.text.peek()]),
        extension: session.isModule.peek() ? "js" : "json",
      }),
    },
    ...BAKES.filter(([format]) => !ZIPPED.has(format) || format in costs).map(
      ([format, label, help]) => ({
        label,
        help: costs[format] ? `${help}. ${costs[format]}` : help,
        make: async (job: Job) => ({
          blob: await bakeFile(session, format, job),
          extension: ZIPPED.has(format) ? "zip" : format,
        }),
      }),
    ),
    {
      label: "Video",
      help: "From this camera, at this playback speed",
      make: async (job) => (await import("./video.ts")).recordVideo(session, stage, job),
    },
  ];
}

interface ExportSheetProps {
  session: Session;
  stage: VideoStage;
  onClose: () => void;
}

/** It is modal, so that nothing moves the scene or the camera while a video is made. */
export function ExportSheet({ session, stage, onClose }: ExportSheetProps) {
  const fps = useSignal<number | undefined>(undefined);
  const running = useSignal<{ label: string; control: AbortController } | undefined>(undefined);
  const costs = useSignal<Costs>({});
  const progress = useSignal(0);
  const outcome = useSignal<{ kind: "success" | "warning" | "error"; text: string } | undefined>(
    undefined,
  );

  function cancel(): void {
    running.peek()?.control.abort();
    running.value = undefined;
  }

  useLayoutEffect(() => cancel, []);

  useLayoutEffect(() => {
    const control = new AbortController();
    // A scene that cannot be opened says so when it is baked.
    costsOf(session, fps.value, control.signal).then(
      (found) => (costs.value = found),
      () => {},
    );
    return () => control.abort();
  }, [fps.value]);

  async function run({ label, make }: Choice): Promise<void> {
    const control = new AbortController();
    const { signal } = control;
    [running.value, progress.value, outcome.value] = [{ label, control }, 0, undefined];
    try {
      const onProgress = (share: number): void => void (progress.value = share);
      const warnings: string[] = [];
      const onWarning = (message: string): void => void warnings.push(`Note: ${message}`);
      const { blob, extension } = await make({ fps: fps.peek(), signal, onProgress, onWarning });
      signal.throwIfAborted();
      const name = `${session.file.peek().replace(/\.\w+$/, "")}.${extension}`;
      download(name, blob);
      const kind = warnings.length > 0 ? "warning" : "success";
      outcome.value = { kind, text: [`Saved ${name}.`, ...warnings].join(" ") };
    } catch (error) {
      if (signal.aborted) return;
      outcome.value = { kind: "error", text: (error as Error).message };
    }
    running.value = undefined;
  }

  return (
    <Sheet title={`Export ${session.file.value}`} kind="export" onClose={onClose}>
      {session.error.value && (
        <Message kind="warning">
          The scene has an error. Bakes and video use its last good version.
        </Message>
      )}
      <Select
        label="Frames per second"
        value={fps.value}
        options={RATES}
        onChange={(value) => (fps.value = value)}
      />
      <ul>
        {choicesOf(session, stage, costs.value).map((choice) => (
          <li key={choice.label}>
            <Button
              label={choice.label}
              disabled={!!running.value}
              onClick={() => void run(choice)}
            />
            <span class="muted">{choice.help}</span>
          </li>
        ))}
        <ShareLink session={session} />
      </ul>
      {running.value && (
        <div class="row">
          <progress aria-label={`Making the ${running.value.label}`} value={progress} />
          <Button label="Cancel" onClick={cancel} />
        </div>
      )}
      {outcome.value && <Message kind={outcome.value.kind}>{outcome.value.text}</Message>}
    </Sheet>
  );
}
