import { useSignal } from "@preact/signals";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { linkOfScene } from "./link.ts";

export function ShareLink({ session }: { session: Session }) {
  const link = useSignal("");
  const note = useSignal("The scene's text, packed into an address");

  async function share(): Promise<void> {
    try {
      const payload = await linkOfScene({ file: session.file.peek(), text: session.text.peek() });
      link.value = new URL(`#/link/${payload}`, location.href).href;
    } catch (error) {
      return void (note.value = (error as Error).message);
    }
    try {
      await navigator.clipboard.writeText(link.value);
      note.value = "Copied. It opens for anyone who can reach this studio.";
    } catch {
      note.value = "Copy it from here:";
    }
  }

  const isModule = session.isModule.value;
  return (
    <li>
      <Button label="Copy link" disabled={isModule} onClick={() => void share()} />
      <span class="muted" role="status">
        {isModule ? "This scene is code, and a link holds only data" : note.value}
      </span>
      {link.value && (
        <input
          aria-label="Link"
          readOnly
          value={link.value}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
    </li>
  );
}
