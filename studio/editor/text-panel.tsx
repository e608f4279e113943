import { lazy } from "../ui/lazy.tsx";

/** The scene's text. CodeMirror is fetched when it is first shown. */
export const TextPanel = lazy(async () => (await import("./text-editor.tsx")).TextEditor);
