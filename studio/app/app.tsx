import "./app.css";
import { FolderOpen, Keyboard } from "lucide-preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Message } from "../ui/message.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { DropZone } from "./drop-zone.tsx";
import { HelpSheet } from "./help-sheet.tsx";
import icon from "./icon.svg";
import { pickFiles } from "./opened-files.ts";
import { OpeningNotice } from "./opening-notice.tsx";
import { HOME, PAGES } from "./pages.ts";
import { navigate, route } from "./route.ts";

export function App() {
  const [isHelping, setHelping] = useState(false);
  const page = route.value.page || HOME;
  useShortcuts([
    { key: "G", label: "Gallery", run: () => navigate("gallery") },
    { key: "O", label: "Open a file", run: pickFiles },
    { key: "?", label: "This sheet", run: () => setHelping(true) },
  ]);
  return (
    <div class="app">
      <header>
        <a class="brand" href="#/gallery">
          <img src={icon} alt="" width={22} height={22} />
          Aplomb
        </a>
        <nav aria-label="Pages">
          {Object.entries(PAGES).map(
            ([name, { label }]) =>
              label && (
                <a key={name} href={`#/${name}`} aria-current={name === page ? "page" : undefined}>
                  {label}
                </a>
              ),
          )}
        </nav>
        <Button label="Open" shortcut="O" icon={FolderOpen} onClick={pickFiles} />
        <Button
          label="Shortcuts"
          shortcut="?"
          icon={Keyboard}
          iconOnly
          kind="quiet"
          onClick={() => setHelping(true)}
        />
      </header>
      <OpeningNotice />
      <main>
        <Page name={page} argument={route.value.argument} />
      </main>
      <DropZone />
      {isHelping && <HelpSheet onClose={() => setHelping(false)} />}
    </div>
  );
}

function Page({ name, argument }: { name: string; argument: string }) {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  useEffect(() => error && retry(), [name]);
  if (error) return <Message kind="error">This page cannot be shown. {String(error)}</Message>;
  if (!Object.hasOwn(PAGES, name))
    return <Message kind="error">There is no page named "{name}".</Message>;
  const View = PAGES[name].view;
  return <View argument={argument} />;
}
