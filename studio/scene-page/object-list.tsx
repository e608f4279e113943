import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session/session.ts";

/** More rows than this slow the page, and are better found by name. */
const MOST_ROWS = 200;

/** The objects of the scene, to select from. */
export function ObjectList({ session }: { session: Session }) {
  const [filter, setFilter] = useState("");
  const list = useRef<HTMLUListElement>(null);
  const selection = session.selection.name.value;
  const all = session.contents.listed.value;
  const found = all.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const rows = found.filter(({ name }, i) => i < MOST_ROWS || name === selection);
  const at = rows.findIndex(({ name }) => name === selection);
  useLayoutEffect(() => list.current?.children[at]?.scrollIntoView({ block: "nearest" }), [at]);

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = found[found.findIndex(({ name }) => name === selection) + by];
    if (next) session.selection.name.value = next.name;
  }

  return (
    <div class="object-list" onKeyDown={onKeyDown}>
      <input
        type="search"
        aria-label="Find an object"
        placeholder={all.length > 1 ? `Find among ${all.length} objects` : "Find an object"}
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <ul
        ref={list}
        role="listbox"
        aria-label="Objects"
        tabIndex={0}
        aria-activedescendant={at < 0 ? undefined : `object-${at}`}
      >
        {rows.map(({ name, color, kind }, i) => (
          <li
            key={name}
            id={`object-${i}`}
            role="option"
            aria-label={name}
            aria-selected={i === at}
            onClick={() => (session.selection.name.value = name)}
          >
            <i style={{ background: color }} />
            <span>{name}</span>
            <small class="muted">{kind}</small>
          </li>
        ))}
        {found.length > rows.length && (
          <li role="none" class="muted">
            {found.length - rows.length} more: type a name to find one
          </li>
        )}
      </ul>
    </div>
  );
}
