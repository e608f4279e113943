import { FolderOpen, PersonStanding, Play } from "lucide-preact";
import { pickFiles } from "../app/opened-files.ts";
import { Button } from "../ui/button.tsx";
import { Message } from "../ui/message.tsx";
import type { Desk } from "./desk.ts";

const EXAMPLE = new URL("../../examples/characters/floaty-jump.bvh", import.meta.url);

const STEPS = [
  ["Check", "See the centre of mass beside its true arc, and where the two part."],
  ["Fix", "Put each flight on its arc, as strongly as you like, with the feet held."],
  ["Download", "Get the same rig back with corrected keys, and a report."],
];

/** The page before any file is open. */
export function Welcome({ desk }: { desk: Desk }) {
  async function openExample() {
    const response = await fetch(EXAMPLE);
    await desk.open({ files: [new File([await response.blob()], "floaty-jump.bvh")], keep: false });
  }
  const refuse = () => (desk.error.value = "The example could not be fetched. Reload the page.");
  return (
    <div class="character-welcome">
      <div class="target">
        <PersonStanding size={56} strokeWidth={1.5} aria-hidden />
        <h1>Drop a character here</h1>
        <p class="muted">A BVH, GLB, glTF, VRM or FBX file. It stays on this computer.</p>
        <div class="row">
          <Button
            kind="primary"
            label="Try a floaty jump"
            icon={Play}
            onClick={() => void openExample().catch(refuse)}
          />
          <Button label="Choose a file" icon={FolderOpen} onClick={pickFiles} />
        </div>
        {desk.isOpening.value && <Message>Reading the file…</Message>}
        {desk.error.value && <Message kind="error">{desk.error.value}</Message>}
      </div>
      <ol>
        {STEPS.map(([title, text]) => (
          <li key={title}>
            <h2>{title}</h2>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
