import { useSignal } from "@preact/signals";
import { EXAMPLE_ASSETS } from "../gallery/examples.ts";
import { normalize } from "../session/assets.ts";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { linkOfScene } from "./link.ts";

/** The first model that the text names and that a studio elsewhere would lack. */
function ownModelIn(text: string): string | undefined {
  const paths = Array.from(text.matchAll(/"file"\s*:\s*"([^"]*)"/g), ([, path]) => path);
  return paths.find((path) => !Object.hasOwn(EXAMPLE_ASSETS, normalize(path)));
}

export function ShareLink({ session }: { session: Session }) {
  const link = useSignal("");
  const note = useSignal("The scene's text, packed into an address");

  async function share(): Promise<void> {
    const model = ownModelIn(session.text.peek());
    if (model) return void (note.value = `A link cannot hold ${model}. Send the files instead.`);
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
