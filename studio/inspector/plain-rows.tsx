import { getNodeValue } from "jsonc-parser";
import { Color } from "three";
import { Button } from "../ui/button.tsx";
import { inline, treeOf, type Json } from "../editor/jsonc.ts";
import { useEditing } from "./editing.ts";
import { fullLabel, type Field } from "./fields.ts";
import { Row, TextBox, Words } from "./row.tsx";
import { defaultOf, wordsOf } from "./schema.ts";

/** A longer value, such as a mesh's points, is edited in the scene's text. */
const MAX_INLINE = 300;

export function ChoiceRow({ field, words }: { field: Field; words: string[] }) {
  const editing = useEditing();
  return (
    <Row field={field}>
      <Words
        label={fullLabel(field)}
        words={words}
        chosen={field.value ?? field.fallback}
        otherwise={defaultOf(field.schema).words ?? "none"}
        onChoose={(word) => editing.set(field, word)}
      />
    </Row>
  );
}

export function SwitchRow({ field }: { field: Field }) {
  const editing = useEditing();
  return (
    <Row field={field}>
      <input
        type="checkbox"
        aria-label={fullLabel(field)}
        checked={(field.value ?? field.fallback) === true}
        onChange={({ currentTarget }) => editing.set(field, currentTarget.checked)}
      />
    </Row>
  );
}

export function FlagsRow({ field, words }: { field: Field; words: string[] }) {
  const editing = useEditing();
  const chosen = [field.value ?? field.fallback].flat();
  const toggled = (word: string) =>
    words.filter((each) => chosen.includes(each) !== (each === word));
  return (
    <Row field={field}>
      <div class="row" role="group" aria-label={fullLabel(field)}>
        {words.map((word) => (
          <Button
            key={word}
            label={word}
            pressed={chosen.includes(word)}
            onClick={() => editing.set(field, toggled(word))}
          />
        ))}
      </div>
    </Row>
  );
}

export function ColorRow({ field }: { field: Field }) {
  const editing = useEditing();
  const text = `${field.value ?? field.fallback ?? ""}`;
  const word = text.toLowerCase();
  const isColor = /^#([\da-f]{3}){1,2}$/.test(word) || wordsOf(field.schema).includes(word);
  return (
    <Row field={field}>
      <input
        type="color"
        aria-label={fullLabel(field)}
        value={`#${new Color(isColor ? word : "gray").getHexString()}`}
        onInput={({ currentTarget }) => editing.drag(field, currentTarget.value)}
        onChange={() => editing.drop()}
      />
      <TextBox
        label={`${fullLabel(field)}, typed`}
        text={text}
        placeholder="auto"
        onCommit={(typed) => editing.set(field, typed || undefined)}
      />
    </Row>
  );
}

export function TextRow({ field }: { field: Field }) {
  const editing = useEditing();
  const words = editing.suggestionsFor(field);
  if (words.length > 0) return <ChoiceRow field={field} words={words} />;
  return (
    <Row field={field}>
      <TextBox
        label={fullLabel(field)}
        text={`${field.value ?? field.fallback ?? ""}`}
        placeholder={defaultOf(field.schema).words ?? "none"}
        onCommit={(typed) => editing.set(field, typed || undefined)}
      />
    </Row>
  );
}

/** For what has no control of its own, such as a list of names. */
export function JsonRow({ field }: { field: Field }) {
  const editing = useEditing();
  const text = field.value === undefined ? "" : inline(field.value);
  function commit(typed: string) {
    const tree = treeOf(typed);
    editing.set(field, tree ? (getNodeValue(tree) as Json) : typed || undefined);
  }
  return (
    <Row field={field}>
      {text.length > MAX_INLINE ? (
        <span class="muted">Edit it in the text</span>
      ) : (
        <TextBox
          class="code"
          label={fullLabel(field)}
          text={text}
          placeholder="[]"
          onCommit={commit}
        />
      )}
    </Row>
  );
}
