import "./served-file.css";
import { lazy } from "../ui/lazy.tsx";
import { Message } from "../ui/message.tsx";
import { useChanges } from "./use-changes.ts";
import { useVersion } from "./use-version.ts";

const ServedScene = lazy(async () => (await import("./served-scene.tsx")).ServedScene);
const ServedClip = lazy(async () => (await import("./served-clip.tsx")).ServedClip);

/** The file that `aplomb studio` was given, kept up to date. */
export function ServedFilePage() {
  const { state, isLost } = useChanges();
  const { version, failure } = useVersion(state);
  const View = version?.kind === "clip" ? ServedClip : ServedScene;
  return (
    <div class="served-file">
      <div>
        {(isLost || state === null) && (
          <Message kind="warning">
            No file is being served. Run <code>aplomb studio FILE</code>, and this page follows it.
          </Message>
        )}
        {failure && <Message kind="error">{failure}</Message>}
      </div>
      {version && <View key={version.files[0].name} version={version} />}
    </div>
  );
}
