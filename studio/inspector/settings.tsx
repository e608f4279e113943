import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { isObject } from "../editor/jsonc.ts";
import { useEditing } from "./editing.ts";
import { controlOf, fullLabel, itemsOf, membersOf, type Control, type Field } from "./fields.ts";
import { NumberRow } from "./number-row.tsx";
import { ChoiceRow, ColorRow, FlagsRow, JsonRow, SwitchRow, TextRow } from "./plain-rows.tsx";
import { Reset, Words } from "./row.tsx";
import { kindOf, type Schema } from "./schema.ts";
import { asKind } from "./set-field.ts";

/** An object with more keys than this shows those that are written, and folds the rest away. */
const FEW = 8;
/** The keys that people reach for first, shown even when they are not written. */
const FIRST = new Set([
  "gravity",
  "duration",
  "velocity",
  "material",
  "friction",
  "restitution",
  "wind",
  "pressure",
  "youngsModulus",
]);

const isFirst = ({ path }: Pick<Field, "path">): boolean => FIRST.has(`${path.at(-1)}`);

interface FoldProps {
  label: string;
  help?: string;
  startsOpen?: boolean;
  /** Beside the label. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

function Fold({ label, help, startsOpen = false, aside, children }: FoldProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div class="fold">
      <div class="heading" title={help}>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight size={14} aria-hidden />
          <span>{label}</span>
        </button>
        {aside}
      </div>
      {isOpen && <div class="inside">{children}</div>}
    </div>
  );
}

/** What changes the motion comes before it. */
const isLook = ({ path }: Field): boolean => path.at(-1) === "look";

const settingsOf = (fields: Field[]) =>
  fields.map((field) => <Setting key={field.path.at(-1)} field={field} />);

/** The controls of an object's keys. */
export function Members({ field, form }: { field: Field; form: Schema }) {
  const members = membersOf(field, form).sort((a, b) => +isLook(a) - +isLook(b));
  // A key that a drag has just written must not move from under the hand.
  const written = useRef(
    members.filter((each) => each.value !== undefined).map((each) => each.label),
  );
  const isShown = ({ label, path, optional }: Field) =>
    members.length <= FEW || !optional || written.current.includes(label) || isFirst({ path });
  const others = members.filter((each) => !isShown(each));
  return (
    <>
      {settingsOf(members.filter(isShown))}
      {others.length > 0 && <Fold label="More settings">{settingsOf(others)}</Fold>}
    </>
  );
}

function Group({ field, control }: { field: Field; control: Extract<Control, { type: "group" }> }) {
  const editing = useEditing();
  const { kinds, form } = control;
  const kind = isObject(field.value) ? field.value.type : undefined;
  const isEntry = typeof field.path.at(-1) === "number";
  const startsOpen = field.value !== undefined && !isEntry && field.path.length > 1;
  return (
    <Fold
      key={kind}
      label={field.label}
      help={form?.description ?? field.help}
      startsOpen={startsOpen}
      aside={
        <>
          {kinds.length > 0 && (
            <Words
              label={`${fullLabel(field)} type`}
              words={kinds.map((each) => kindOf(each)!)}
              chosen={kind}
              otherwise="none"
              onChoose={(word) =>
                editing.set(
                  field,
                  asKind(
                    field.value,
                    kinds.find((each) => kindOf(each) === word)!,
                  ),
                )
              }
            />
          )}
          <Reset field={field} />
        </>
      }
    >
      {form ? <Members field={field} form={form} /> : <p class="muted">{field.help}</p>}
    </Fold>
  );
}

function Setting({ field }: { field: Field }) {
  const control = controlOf(field);
  switch (control.type) {
    case "number":
      return <NumberRow field={field} control={control} />;
    case "choice":
      return <ChoiceRow field={field} words={control.words} />;
    case "flags":
      return <FlagsRow field={field} words={control.words} />;
    case "color":
      return <ColorRow field={field} />;
    case "switch":
      return <SwitchRow field={field} />;
    case "text":
      return <TextRow field={field} />;
    case "json":
      return <JsonRow field={field} />;
    case "group":
      return <Group field={field} control={control} />;
    case "vector":
    case "list":
      return (
        <Fold
          label={field.label}
          help={field.help}
          startsOpen={control.type === "vector" && (field.value !== undefined || isFirst(field))}
          aside={control.type === "vector" && <Reset field={field} />}
        >
          {settingsOf(itemsOf(field, control))}
        </Fold>
      );
  }
}
