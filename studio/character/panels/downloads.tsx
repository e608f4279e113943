import { Download, FileText } from "lucide-preact";
import { useState } from "preact/hooks";
import { ANIMATION_FORMATS, type AnimationFormat } from "../../../src/formats/animation-codec.ts";
import { download } from "../../ui/download.ts";
import { Button } from "../../ui/button.tsx";
import { Message } from "../../ui/message.tsx";
import { Select } from "../../ui/select.tsx";
import type { Showing } from "../playback.ts";

export function Downloads({ character, playback }: Showing) {
  const { file } = character;
  const [chosen, choose] = useState<AnimationFormat>();
  const [isWriting, setWriting] = useState(false);
  const [error, setError] = useState<string>();
  const format = chosen ?? file.format;
  const { after } = character.results.value!;
  const hasFix = character.hasFix.value;
  const stem = file.name.replace(/\.[^.]*$/, "");
  // A VRM is a GLB, and stays a VRM.
  const extension = (format === "glb" && /\.(vrma?)$/i.exec(file.name)?.[1]) || format;

  async function save(name: string, writing: Promise<Uint8Array>) {
    setWriting(true);
    setError(undefined);
    await writing.then(
      (bytes) => download(name, new Blob([bytes as Uint8Array<ArrayBuffer>])),
      ({ message }: Error) => setError(message),
    );
    setWriting(false);
  }
  const disabled = isWriting || character.error.value !== undefined;
  const isFixed = playback.shown.value === after;
  return (
    <section class="panel character-downloads" aria-label="Downloads" aria-busy={isWriting}>
      {error && (
        <Message kind="error" onDismiss={() => setError(undefined)}>
          {error}
        </Message>
      )}
      <div class="row">
        <Select
          bare
          label="Format"
          value={format}
          options={ANIMATION_FORMATS.map((value) => ({ value, label: `.${value}` }))}
          onChange={choose}
        />
        <Button
          kind={hasFix ? "primary" : undefined}
          label={hasFix ? "Download fixed" : "Download"}
          icon={Download}
          disabled={disabled}
          onClick={() =>
            void save(`${stem}${hasFix ? "-fixed" : ""}.${extension}`, character.write(format))
          }
        />
        <Button
          label="Report"
          icon={FileText}
          disabled={disabled}
          onClick={() =>
            void save(
              `${stem}${isFixed ? "-fixed" : ""}-report.html`,
              character.report({ isFixed }),
            )
          }
        />
      </div>
    </section>
  );
}
