import { useRef } from "preact/hooks";
import type { Json } from "../editor/jsonc.ts";
import { useEditing } from "./editing.ts";
import { amountOf, fullLabel, writtenAs, type Control, type Field } from "./fields.ts";
import { Row, TextBox, Words } from "./row.tsx";
import { defaultOf } from "./schema.ts";
import { rangeFor, shareOf, valueAtShare, type Quantity } from "./slider-range.ts";

const NOTCHES = 200;

/** The parts of a vector share a scale. */
function sizeOf(field: Field, quantity: Quantity): number {
  const { value, fallback } = typeof field.path.at(-1) === "number" ? field.parent! : field;
  const parts = [value ?? fallback].flat();
  return Math.max(...parts.map((part) => Math.abs(amountOf(part, quantity) ?? 0)));
}

/** What is not a number goes in as text: a preset, a formula, or a fault for the scene to explain. */
function readTyped(text: string, quantity: Quantity): Json | undefined {
  if (text === "") return undefined;
  const amount = Number(text.replace("−", "-").replace(/(?<=\d),(?!\d{3}$)/, "."));
  return Number.isFinite(amount) ? writtenAs(amount, quantity) : text;
}

interface NumberRowProps {
  field: Field;
  control: Extract<Control, { type: "number" }>;
}

/** A slider with a field beside it, which also takes presets and formulas. */
export function NumberRow({ field, control: { quantity, presets, takesText } }: NumberRowProps) {
  const editing = useEditing();
  const label = fullLabel(field);
  const shown = field.value ?? field.fallback;
  const amount = amountOf(shown, quantity);

  // The range stays as it is under the hand, and is chosen anew only for a value outside it.
  const kept = useRef(rangeFor(quantity, sizeOf(field, quantity)));
  if (amount !== undefined && (amount < kept.current.min || amount > kept.current.max)) {
    kept.current = rangeFor(quantity, sizeOf(field, quantity));
  }
  const range = kept.current;
  const notches = range.whole ? range.max - range.min : NOTCHES;

  const isFormula = takesText && typeof shown === "string";
  const text = amount === undefined ? `${shown ?? ""}` : `${Number(amount.toPrecision(6))}`;
  const isPreset = presets.includes(text);
  function commit(typed: string) {
    const value = readTyped(typed, quantity);
    if (value !== undefined || field.optional) editing.set(field, value);
  }

  return (
    <Row field={field}>
      {!isFormula && (
        <input
          type="range"
          class={amount === undefined ? "idle" : undefined}
          aria-label={label}
          aria-valuetext={`${text} ${quantity.unit}`.trim()}
          min={0}
          max={notches}
          value={Math.round(notches * shareOf(range, amount ?? (range.log ? 1 : 0)))}
          onInput={({ currentTarget }) => {
            const value = valueAtShare(range, currentTarget.valueAsNumber / notches);
            editing.drag(field, writtenAs(value, quantity));
          }}
          onChange={() => editing.drop()}
        />
      )}
      <TextBox
        class={isFormula ? "code" : "amount number"}
        label={`${label}, typed`}
        text={isPreset ? "" : text}
        placeholder={isPreset ? "preset" : "auto"}
        onCommit={commit}
      />
      {!isFormula && <span class="unit">{quantity.unit}</span>}
      {presets.length > 0 && (
        <Words
          label={`${label}, preset`}
          words={presets}
          chosen={shown}
          otherwise={(shown === undefined && defaultOf(field.schema).words) || "Presets"}
          onChoose={(word) => editing.set(field, word)}
        />
      )}
    </Row>
  );
}
