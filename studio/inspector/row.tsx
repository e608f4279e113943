import { RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useEditing } from "./editing.ts";
import { fullLabel, type Field } from "./fields.ts";

export function Reset({ field }: { field: Field }) {
  const editing = useEditing();
  if (!field.optional || field.value === undefined) return <span />;
  const label = `Reset ${fullLabel(field)}`;
  return (
    <button
      type="button"
      class="reset"
      aria-label={label}
      title={label}
      onClick={() => editing.set(field, undefined)}
    >
      <RotateCcw size={12} aria-hidden />
    </button>
  );
}

/** A label, its controls, and a way back to the default. */
export function Row({ field, children }: { field: Field; children: ComponentChildren }) {
  return (
    <div class={field.value === undefined ? "setting unset" : "setting"} title={field.help}>
      <span class="name" data-axis={field.label}>
        {field.label}
      </span>
      <div class="controls">{children}</div>
      <Reset field={field} />
    </div>
  );
}

interface TextBoxProps {
  label: string;
  text: string;
  placeholder?: string | undefined;
  class?: string;
  onCommit: (text: string) => void;
}

/** Text that takes effect on Enter or on leaving. Escape takes back what was typed. */
export function TextBox({ label, text, onCommit, ...rest }: TextBoxProps) {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      {...rest}
      type="text"
      aria-label={label}
      spellcheck={false}
      autocomplete="off"
      autocapitalize="off"
      value={draft ?? text}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onKeyDown={({ key }) => key === "Escape" && setDraft(undefined)}
      onChange={({ currentTarget }) => {
        setDraft(undefined);
        onCommit(currentTarget.value.trim());
      }}
    />
  );
}

interface WordsProps {
  label: string;
  words: readonly string[];
  chosen: unknown;
  /** Shown while none of the words is chosen. */
  otherwise?: string | undefined;
  onChoose: (word: string) => void;
}

export function Words({ label, words, chosen, otherwise = "", onChoose }: WordsProps) {
  const isChosen = words.includes(chosen as string);
  return (
    <select
      aria-label={label}
      value={isChosen ? (chosen as string) : ""}
      onChange={({ currentTarget }) => onChoose(currentTarget.value)}
    >
      {!isChosen && (
        <option value="" disabled>
          {otherwise}
        </option>
      )}
      {words.map((word) => (
        <option key={word} value={word}>
          {word}
        </option>
      ))}
    </select>
  );
}
