import { Focus } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Message } from "../ui/message.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { Stage, useViewport } from "../viewport/stage.tsx";
import type { Desk } from "./desk.ts";
import type { Comparison, Showing } from "./playback.ts";
import { CharacterView } from "./view/character-view.ts";
import { COLORS } from "./view/colors.ts";

const COMPARISONS: readonly [Comparison, string][] = [
  ["before", "Before"],
  ["after", "After"],
  ["ghost", "Ghost"],
  ["side", "Side by side"],
];

const LEGEND: readonly [keyof typeof COLORS, string][] = [
  ["path", "Centre of mass"],
  ["finding", "Finding"],
  ["arc", "True arc"],
  ["support", "Support"],
  ["before", "Before"],
];

export function CharacterStage({ desk, character, playback }: Showing & { desk: Desk }) {
  const viewport = useViewport();
  const view = useRef<CharacterView>(null);
  useLayoutEffect(() => {
    const made = (view.current = new CharacterView(viewport, character, playback));
    return () => made.dispose();
  }, [viewport, character, playback]);
  const { comparison, compared } = playback;
  const fit = () => view.current?.fit();
  const flip = () => (comparison.value = comparison.value === "before" ? "after" : "before");
  useShortcuts([
    { key: "F", label: "Frame the character", run: fit },
    { key: "B", label: "Before or after the fix", run: flip },
  ]);
  const activity = desk.isOpening.value ? "Reading the file" : character.activity.value;
  const tools = (
    <>
      {character.results.value?.after &&
        COMPARISONS.map(([value, label]) => (
          <Button
            key={value}
            kind="quiet"
            label={label}
            pressed={comparison.value === value}
            onClick={() => (comparison.value = value)}
          />
        ))}
      <Button
        kind="quiet"
        iconOnly
        label="Frame the character"
        shortcut="F"
        icon={Focus}
        onClick={fit}
      />
    </>
  );
  return (
    <Stage viewport={viewport} tools={tools}>
      {activity && <Message>{activity}…</Message>}
      {desk.error.value && (
        <Message kind="error" onDismiss={() => (desk.error.value = undefined)}>
          {desk.error.value}
        </Message>
      )}
      {character.error.value && <Message kind="error">{character.error.value}</Message>}
      <ul class="character-legend" aria-label="Legend">
        {LEGEND.filter(([name]) => name !== "before" || compared.value).map(([name, label]) => (
          <li key={name}>
            <i style={{ background: COLORS[name] }} />
            {label}
          </li>
        ))}
      </ul>
    </Stage>
  );
}
