import { Undo2, WandSparkles } from "lucide-preact";
import { capitalized, counted } from "../../../src/formats/reports/words.ts";
import type { RepairOptions } from "../../../src/motion/fix/options.ts";
import type { FindingKind } from "../../../src/motion/index.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Select } from "../../ui/select.tsx";
import { Slider } from "../../ui/slider.tsx";
import type { Showing } from "../playback.ts";

const KEEPS = [
  { value: "timing", label: "Their timing" },
  { value: "height", label: "Their height" },
] as const;

interface Extra {
  readonly key: "pinFeet" | "keepMomentum" | "retimeTopples";
  readonly label: string;
  readonly mends: readonly FindingKind[];
}

/** The repairs that are made only on request. */
export const EXTRAS: readonly Extra[] = [
  { key: "pinFeet", label: "Pin feet to the floor", mends: ["slide", "penetration"] },
  { key: "keepMomentum", label: "Keep spin constant", mends: ["spin"] },
  { key: "retimeTopples", label: "Retime falls", mends: ["topple"] },
];

const MAX_LISTED = 20;

export function FixPanel({ character, playback }: Showing) {
  const { fix } = character.draft.value;
  const { before, after } = character.results.value!;
  const { strength = 1, keep = "timing", blend = 0.25 } = fix ?? {};
  function set(change: RepairOptions) {
    if (playback.comparison.value === "before") playback.comparison.value = "ghost";
    void character.revise({ fix: { ...fix, ...change } });
  }
  const action = fix ? (
    <Button
      label="Remove the fix"
      icon={Undo2}
      onClick={() => void character.revise({ fix: undefined })}
    />
  ) : (
    <Button
      kind="primary"
      label="Fix"
      icon={WandSparkles}
      disabled={before.report.findings.length === 0}
      onClick={() => set({})}
    />
  );
  return (
    <Panel title="Fix" actions={action}>
      <Slider
        label="Strength"
        unit="%"
        min={0}
        max={100}
        step={1}
        value={100 * strength}
        onInput={(value) => set({ strength: Math.min(Math.max(value / 100, 0), 1) })}
      />
      <Slider
        label="Blend"
        help="The time before take-off and after landing over which a fix fades"
        unit="s"
        min={0.05}
        max={2}
        step={0.05}
        value={blend}
        onInput={(value) => set({ blend: value })}
      />
      <Select
        label="Flights keep"
        value={keep}
        options={KEEPS}
        onChange={(value) => set({ keep: value })}
      />
      {EXTRAS.map(({ key, label }) => (
        <Checkbox
          key={key}
          label={label}
          checked={fix?.[key] ?? false}
          onChange={(value) => set({ [key]: value })}
        />
      ))}
      {after && (
        <ul class="character-repairs muted" aria-label="Changes">
          {after.repairs.length === 0 && <li>These options change nothing.</li>}
          {after.repairs.slice(0, MAX_LISTED).map(({ message }, i) => (
            <li key={i}>{capitalized(message)}.</li>
          ))}
          {after.repairs.length > MAX_LISTED && (
            <li>And {counted(after.repairs.length - MAX_LISTED, "more change")}.</li>
          )}
        </ul>
      )}
    </Panel>
  );
}
