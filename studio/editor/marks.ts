import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import { createScanner } from "jsonc-parser";

/** A set of decorations that follows the text until it is replaced. */
function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, replace };
}

const [faultLayer, entryLayer] = [layer(), layer()];

export const marks = [faultLayer.field, entryLayer.field];

class FaultMessage extends WidgetType {
  readonly #reason: string;

  constructor(reason: string) {
    super();
    this.#reason = reason;
  }

  override eq(other: FaultMessage): boolean {
    return other.#reason === this.#reason;
  }

  toDOM(): HTMLElement {
    const properties = { className: "cm-fault-message", textContent: this.#reason };
    return Object.assign(document.createElement("div"), properties);
  }
}

interface Fault {
  readonly reason: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

/** Underlines the token at a fault's place, and puts its reason under the line. */
export function markFault(doc: Text, fault: Fault | undefined): StateEffect<DecorationSet> {
  if (!fault?.line) return faultLayer.replace.of(Decoration.none);
  const line = doc.line(Math.min(fault.line, doc.lines));
  const start = Math.min((fault.column ?? 1) - 1, line.length);
  const scanner = createScanner(line.text);
  scanner.setPosition(start);
  scanner.scan();
  const end = Math.min(scanner.getPosition(), line.length);
  const widget = new FaultMessage(fault.reason);
  const ranges = [Decoration.widget({ widget, block: true, side: 1 }).range(line.to)];
  if (end > start) {
    ranges.push(Decoration.mark({ class: "cm-fault" }).range(line.from + start, line.from + end));
  }
  return faultLayer.replace.of(Decoration.set(ranges, true));
}

const ENTRY_LINE = Decoration.line({ class: "cm-entry" });

/** Tints the lines of an entry, or none. */
export function markEntry(
  doc: Text,
  entry: { offset: number; length: number } | undefined,
): StateEffect<DecorationSet> {
  const ranges = [];
  if (entry) {
    const last = doc.lineAt(entry.offset + entry.length).number;
    for (let line = doc.lineAt(entry.offset).number; line <= last; line++) {
      ranges.push(ENTRY_LINE.range(doc.line(line).from));
    }
  }
  return entryLayer.replace.of(Decoration.set(ranges));
}
