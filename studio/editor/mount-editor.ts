import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching } from "@codemirror/language";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { findNodeAtLocation } from "jsonc-parser";
import type { Session } from "../session/session.ts";
import { changeBetween, historyOf } from "./history.ts";
import { treeOf } from "./jsonc.ts";
import { sceneLanguage } from "./language.ts";
import { markEntry, markFault, marks } from "./marks.ts";
import { theme } from "./theme.ts";

/** Keystrokes closer than this, in milliseconds, are undone together. */
const TYPING_PAUSE = 700;

const fromSession = Annotation.define<true>();

/** CodeMirror counts a line end as one character. */
const asShown = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

function typingInto(session: Session): Extension {
  const history = historyOf(session);
  let lastTyped = 0;
  return EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((each) => each.annotation(fromSession))) return;
    if (performance.now() - lastTyped > TYPING_PAUSE) history.endGesture();
    lastTyped = performance.now();
    const lineEnd = session.text.peek().includes("\r\n") ? "\r\n" : "\n";
    history.edit(state.doc.sliceString(0, state.doc.length, lineEnd), "typing");
  });
}

/** Shows a session's text, its fault and its selected entry. Returns what takes it down. */
export function mountEditor(session: Session, root: ShadowRoot): () => void {
  const view = new EditorView({
    root,
    parent: root,
    doc: asShown(session.text.peek()),
    extensions: [
      theme,
      marks,
      lineNumbers(),
      bracketMatching(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scene text" }),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap]),
      session.isModule.peek()
        ? [javascriptLanguage, EditorState.readOnly.of(true)]
        : [sceneLanguage, autocompletion({ icons: false }), closeBrackets(), typingInto(session)],
    ],
  });

  function showText(text: string): void {
    const changes = changeBetween(view.state.doc.toString(), asShown(text));
    if (changes.from === changes.to && changes.insert === "") return;
    const selection = { anchor: changes.from + changes.insert.length };
    const annotations = fromSession.of(true);
    view.dispatch({ changes, selection, annotations, scrollIntoView: view.hasFocus });
  }

  function reveal(offset: number, y: "start" | "nearest"): void {
    // Never from under someone who is typing.
    if (view.hasFocus) return;
    view.dispatch({ effects: EditorView.scrollIntoView(offset, { y, yMargin: 60 }) });
  }

  let revealed: string | undefined;
  const stops = [
    session.text.subscribe(showText),
    session.selection.entry.subscribe((path) => {
      const tree = path && treeOf(view.state.doc.toString());
      if (path && !tree) return;
      const entry = path && tree && findNodeAtLocation(tree, [...path]);
      view.dispatch({ effects: markEntry(view.state.doc, entry) });
      // An edit gives an equal path anew, which must not scroll.
      if (entry && path.join() !== revealed) reveal(entry.offset, "start");
      revealed = path?.join();
    }),
    effect(() => {
      const [fault, { doc }] = [session.error.value, view.state];
      view.dispatch({ effects: markFault(doc, fault) });
      if (fault?.line) reveal(doc.line(Math.min(fault.line, doc.lines)).from, "nearest");
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}
