import { useState } from "preact/hooks";
import { assumedRows } from "../../../src/formats/reports/assumed.ts";
import { capitalized } from "../../../src/formats/reports/words.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Select } from "../../ui/select.tsx";
import type { Character, Overrides } from "../character.ts";

type Choices = readonly (readonly [value: string | boolean, label: string])[];

interface Field {
  readonly key: keyof Overrides;
  readonly label: string;
  /** That of the report's row which says what was assumed. */
  readonly topic?: string;
  /** Without these it is a number. */
  readonly choices?: Choices;
}

const UNITS: Choices = [
  ["m", "Metres"],
  ["cm", "Centimetres"],
  ["mm", "Millimetres"],
  ["in", "Inches"],
  ["ft", "Feet"],
  ["cmu", "CMU's"],
];
const AXES: Choices = ["x", "y", "z", "-x", "-y", "-z"].map((axis) => [axis, axis.toUpperCase()]);
const SEXES: Choices = ["male", "female"].map((sex) => [sex, capitalized(sex)]);
const LOOPS: Choices = [
  [true, "Repeats"],
  [false, "Plays once"],
];

const FIELDS: readonly Field[] = [
  { key: "unit", label: "Unit", topic: "Unit", choices: UNITS },
  { key: "height", label: "Or its height, in m" },
  { key: "up", label: "Up axis", topic: "Up axis", choices: AXES },
  { key: "gravity", label: "Gravity, in m/s²", topic: "Gravity" },
  { key: "floor", label: "Floor, in the file's unit", topic: "Floor" },
  { key: "floorSpeed", label: "Floor speed, in m/s", topic: "Travel" },
  { key: "loop", label: "Loop", topic: "Loop", choices: LOOPS },
  { key: "fps", label: "Frames a second", topic: "Frame rate" },
  { key: "sex", label: "Masses", topic: "Masses", choices: SEXES },
];

/** Each of these sets the size, so the one that is given clears the other. */
const RIVALS: Partial<Record<keyof Overrides, Overrides>> = {
  unit: { height: undefined },
  height: { unit: undefined },
};

export function Assumptions({ character }: { character: Character }) {
  const overrides = character.overrides.value;
  const { report, boneMap } = character.results.value!.before;
  const assumed = new Map(assumedRows(report).map(([topic, , text]) => [topic, capitalized(text)]));
  const set = (key: keyof Overrides, value: unknown) =>
    void character.override({ ...RIVALS[key], [key]: value });
  return (
    <>
      <Panel title="What was assumed">
        {FIELDS.map(({ key, label, topic, choices }) => (
          <div key={key} class="character-assumption">
            {choices ? (
              <Select<unknown>
                label={label}
                value={overrides[key]}
                options={[[undefined, "Automatic"] as const, ...choices].map(([value, text]) => ({
                  value,
                  label: text,
                }))}
                onChange={(value) => set(key, value)}
              />
            ) : (
              <label class="field">
                <span>{label}</span>
                <input
                  type="number"
                  step="any"
                  placeholder="Automatic"
                  value={String(overrides[key] ?? "")}
                  onChange={({ currentTarget: { value } }) => set(key, value ? +value : undefined)}
                />
              </label>
            )}
            {topic && <small>{assumed.get(topic)}</small>}
          </div>
        ))}
        <Checkbox
          label="Strict tolerances, for keyed motion"
          checked={overrides.strict ?? false}
          onChange={(value) => set("strict", value)}
        />
      </Panel>
      <Panel title="Bone map">
        <small>{assumed.get("Skeleton")}</small>
        <BoneMap
          key={overrides.boneMap ?? boneMap}
          text={overrides.boneMap ?? boneMap}
          isGiven={overrides.boneMap !== undefined}
          onApply={(text) => set("boneMap", text)}
        />
      </Panel>
    </>
  );
}

function BoneMap(props: { text: string; isGiven: boolean; onApply: (text?: string) => void }) {
  const [text, setText] = useState(props.text);
  return (
    <>
      <textarea
        class="character-bone-map"
        aria-label="Bone map"
        rows={10}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <div class="row">
        <Button
          label="Apply the map"
          disabled={text === props.text}
          onClick={() => props.onApply(text)}
        />
        <Button label="Work it out" disabled={!props.isGiven} onClick={() => props.onApply()} />
      </div>
    </>
  );
}
