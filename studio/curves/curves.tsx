import "./curves.css";
import { useSignal, type ReadonlySignal } from "@preact/signals";
import { Ghost, Spline } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Session } from "../session/session.ts";
import type { Trace } from "../session/trace.ts";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/select.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { chartsOf, sampleAt, type Chart } from "./charts.ts";
import { showGhosts } from "./ghosts.ts";
import { Graph } from "./graph.tsx";
import { showPath } from "./path.ts";

interface LegendProps {
  session: Session;
  trace: Trace;
  chart: Chart;
  hover: ReadonlySignal<number | undefined>;
  hidden: readonly string[];
  onToggle: (label: string) => void;
}

/** The values under the pointer, or else at the playhead. Each hides and shows its curve. */
function Legend({ session, trace, chart, hover, hidden, onToggle }: LegendProps) {
  const sample = sampleAt(trace, hover.value ?? session.time.value);
  const rounded = (value: number) => (Math.abs(value) < 5e-4 ? 0 : value).toFixed(3);
  return (
    <div class="legend number">
      {chart.curves.map(({ label, color, values }) => (
        <button
          key={label}
          type="button"
          title={`Show or hide ${label}`}
          aria-pressed={!hidden.includes(label)}
          onClick={() => onToggle(label)}
        >
          <b style={{ color }}>{label}</b>
          <span data-testid={`curve-${label}`}>
            {Number.isNaN(values[sample]) ? "–" : rounded(values[sample])}
          </span>
        </button>
      ))}
      <span class="muted">
        {chart.unit} at {trace.times[sample].toFixed(2)} s
      </span>
    </div>
  );
}

/** The selected object's curves, and the switches of its path and ghosts in the viewport. */
export function Curves({ session, viewport }: { session: Session; viewport: Viewport }) {
  const [hasPath, setPath] = useState(true);
  const [hasGhosts, setGhosts] = useState(false);
  useEffect(() => (hasPath ? showPath(session, viewport) : undefined), [hasPath, session]);
  useEffect(() => (hasGhosts ? showGhosts(session, viewport) : undefined), [hasGhosts, session]);
  const togglePath = () => setPath(!hasPath);
  const toggleGhosts = () => setGhosts(!hasGhosts);
  useShortcuts([
    { key: "P", label: "Path of the selected object", run: togglePath },
    { key: "H", label: "Ghosts of earlier frames", run: toggleGhosts },
  ]);

  const trace = session.selection.trace.value;
  const charts = useMemo(() => (trace?.object ? chartsOf(trace) : []), [trace]);
  const [chosen, choose] = useState("Position");
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const hover = useSignal<number>();
  const chart = charts.find(({ label }) => label === chosen) ?? charts.at(0);
  const curves = useMemo(
    () => chart?.curves.filter(({ label }) => !hidden.includes(label)) ?? [],
    [chart, hidden],
  );
  const toggle = (label: string) =>
    setHidden(
      hidden.includes(label) ? hidden.filter((each) => each !== label) : [...hidden, label],
    );

  const selection = session.selection.name.value;
  const isSelected = ({ name }: { name: string }) => name === selection;
  // A surface or a swarm has no one pose to chart.
  const hasNoPose =
    session.contents.listed.value.some(isSelected) &&
    !session.contents.objects.value.some(isSelected) &&
    !session.contents.movers.value.has(selection!);
  if (selection === undefined || hasNoPose) return null;
  const fault = session.selection.traceError.value;
  const tracing = fault ? `Its motion cannot be traced: ${fault}` : "Tracing its motion…";
  return (
    <section class="curves" aria-label="Curves">
      {trace && chart ? (
        <Graph {...{ session, trace, curves, hover }} label={chart.label} />
      ) : (
        <p class="graph muted">{trace ? "It is no longer in the scene." : tracing}</p>
      )}
      <div class="row">
        {trace && chart && (
          <>
            <Select
              bare
              label="Curve"
              value={chart.label}
              options={charts.map(({ label }) => ({ value: label, label }))}
              onChange={choose}
            />
            <Legend {...{ session, trace, chart, hover, hidden }} onToggle={toggle} />
          </>
        )}
        <Button label="Path" shortcut="P" icon={Spline} pressed={hasPath} onClick={togglePath} />
        <Button
          label="Ghosts"
          shortcut="H"
          icon={Ghost}
          pressed={hasGhosts}
          onClick={toggleGhosts}
        />
      </div>
    </section>
  );
}
