import "./controls.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface TabsProps {
  label: string;
  /** Only the chosen tab's content is mounted. */
  tabs: readonly { label: string; content: ComponentChildren }[];
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ label, tabs }: TabsProps) {
  const [chosen, choose] = useState(0);
  return (
    <div class="tabs">
      <div
        role="tablist"
        aria-label={label}
        onKeyDown={(event) => {
          if (!(event.key in MOVES)) return;
          event.preventDefault();
          const next = (chosen + MOVES[event.key] + tabs.length) % tabs.length;
          choose(next);
          event.currentTarget.querySelectorAll("button")[next].focus();
        }}
      >
        {tabs.map((tab, i) => (
          <button
            key={tab.label}
            role="tab"
            aria-selected={i === chosen}
            tabIndex={i === chosen ? 0 : -1}
            onClick={() => choose(i)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div key={chosen} role="tabpanel" aria-label={tabs[chosen].label}>
        {tabs[chosen].content}
      </div>
    </div>
  );
}
