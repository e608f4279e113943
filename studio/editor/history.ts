import { signal } from "@preact/signals";

/** What an `EditHistory` needs of a session. */
interface Edited {
  readonly text: { readonly value: string };
  edit(text: string): void;
}

export interface Change {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** The one shortest replacement that turns `before` into `after`. */
export function changeBetween(before: string, after: string): Change {
  let [from, to, end] = [0, before.length, after.length];
  while (from < to && from < end && before[from] === after[from]) from++;
  while (to > from && end > from && before[to - 1] === after[end - 1])
    [to, end] = [to - 1, end - 1];
  return { from, to, insert: after.slice(from, end) };
}

function apply(text: string, { from, to, insert }: Change): string {
  return text.slice(0, from) + insert + text.slice(to);
}

const MAX_STEPS = 500;

/** One undo for the sliders and the text, which are two views of the same characters. */
export class EditHistory {
  readonly #session: Edited;
  /** The changes that lead back and forth from `text`. */
  readonly #steps = signal({ text: "", back: [] as Change[], forth: [] as Change[] });
  #gesture: string | undefined;

  constructor(session: Edited) {
    this.#session = session;
  }

  get canUndo(): boolean {
    return this.#current.back.length > 0;
  }

  get canRedo(): boolean {
    return this.#current.forth.length > 0;
  }

  /** Edits in a row with the same `gesture` are undone together, until `endGesture`. */
  edit(text: string, gesture?: string): void {
    const { text: now, back } = this.#current;
    if (text === now) return;
    const last = gesture !== undefined && gesture === this.#gesture ? back.at(-1) : undefined;
    const earlier = last ? back.slice(0, -1) : back.slice(1 - MAX_STEPS);
    this.#go(text, [...earlier, changeBetween(text, last ? apply(now, last) : now)], []);
    this.#gesture = gesture;
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): void {
    const { text, back, forth } = this.#current;
    if (back.length === 0) return;
    const next = apply(text, back[back.length - 1]);
    this.#go(next, back.slice(0, -1), [...forth, changeBetween(next, text)]);
  }

  redo(): void {
    const { text, back, forth } = this.#current;
    if (forth.length === 0) return;
    const next = apply(text, forth[forth.length - 1]);
    this.#go(next, [...back, changeBetween(next, text)], forth.slice(0, -1));
  }

  /** A text from elsewhere, such as a file read again, has no past. */
  get #current(): { text: string; back: Change[]; forth: Change[] } {
    const [text, steps] = [this.#session.text.value, this.#steps.value];
    return steps.text === text ? steps : { text, back: [], forth: [] };
  }

  #go(text: string, back: Change[], forth: Change[]): void {
    this.#gesture = undefined;
    this.#steps.value = { text, back, forth };
    this.#session.edit(text);
  }
}

const histories = new WeakMap<Edited, EditHistory>();

export function historyOf(session: Edited): EditHistory {
  const history = histories.get(session) ?? new EditHistory(session);
  histories.set(session, history);
  return history;
}
