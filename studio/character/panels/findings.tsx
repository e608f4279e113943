import { useState } from "preact/hooks";
import {
  capitalized,
  counted,
  percent,
  sizeOf,
  titleOf,
} from "../../../src/formats/reports/words.ts";
import type { RepairOptions } from "../../../src/motion/fix/options.ts";
import type { FindingKind } from "../../../src/motion/index.ts";
import { Button } from "../../ui/button.tsx";
import { Message } from "../../ui/message.tsx";
import { Panel } from "../../ui/panel.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { EXTRAS } from "./fix-panel.tsx";
import type { Showing } from "../playback.ts";

/** A long take can have thousands. */
const PAGE = 50;

export function Findings({ character, playback }: Showing) {
  const [limit, setLimit] = useState(PAGE);
  const { before, after } = character.results.value!;
  const shown = playback.shown.value;
  const { findings, flights } = shown.report;
  const spans = shown.findingSpans.map(([first]) => first);
  function visitNext() {
    const next = spans.find(({ startFrame }) => startFrame > playback.frame.value) ?? spans.at(0);
    if (next) playback.visit(next);
  }
  useShortcuts([{ key: "N", label: "Next finding", run: visitNext }]);
  const when = after ? (shown === after ? " after the fix" : " before the fix") : "";
  const warnings = new Set([...character.file.warnings, ...before.report.warnings]);
  const tally = <span class="muted">{capitalized(counted(flights.length, "flight"))}</span>;
  return (
    <Panel title={`Findings${when}`} actions={tally}>
      {warnings.size > 0 && <Message kind="warning">{[...warnings].join("\n")}</Message>}
      {findings.length === 0 && <Message kind="success">No findings.</Message>}
      <ul class="character-findings" hidden={findings.length === 0}>
        {findings.slice(0, limit).map((finding, i) => (
          <li key={i}>
            <button type="button" onClick={() => playback.visit(spans[i])}>
              <b>{titleOf(finding)}</b>
              <span class="number">{sizeOf(finding)}</span>
              <span class="advice">{capitalized(finding.advice)}.</span>
              <Remedy kind={finding.kind} fix={character.draft.value.fix} />
              <small class="muted number">
                Frames {finding.startFrame}-{finding.endFrame} · confidence{" "}
                {percent(finding.confidence)}
              </small>
            </button>
          </li>
        ))}
        {findings.length > limit && (
          <li>
            <Button
              label={`Show more of the ${findings.length}`}
              onClick={() => setLimit(limit + PAGE)}
            />
          </li>
        )}
      </ul>
    </Panel>
  );
}

/** Names the option that a finding needs, while it is off. */
function Remedy({ kind, fix }: { kind: FindingKind; fix: RepairOptions | undefined }) {
  const extra = EXTRAS.find(({ key, mends }) => mends.includes(kind) && !fix?.[key]);
  return extra ? <small class="muted">To fix it, tick “{extra.label}”.</small> : null;
}
