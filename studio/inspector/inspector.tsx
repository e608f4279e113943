import "./inspector.css";
import { getNodeValue } from "jsonc-parser";
import { useMemo, useRef } from "preact/hooks";
import { MaterialLibrary } from "../../src/scene/materials.ts";
import { formatPath, InputError, type Path } from "../../src/schema/index.ts";
import { MATERIAL_NAMES } from "../../src/schema/material.ts";
import { historyOf } from "../editor/history.ts";
import { isObject, treeOf, valueAt, type Json, type JsonObject } from "../editor/jsonc.ts";
import { UndoButtons } from "../editor/undo-buttons.tsx";
import type { Session } from "../session/session.ts";
import { Message } from "../ui/message.tsx";
import { EditingContext, type Editing } from "./editing.ts";
import type { Field } from "./fields.ts";
import { kindOf, objectForm, schemaAt } from "./schema.ts";
import { setField } from "./set-field.ts";
import { Members } from "./settings.tsx";

function readScene(text: string): JsonObject | undefined {
  const tree = treeOf(text);
  const scene = tree && (getNodeValue(tree) as Json);
  return isObject(scene) ? scene : undefined;
}

/** A body's friction, colour and so on come from its material until it gives its own. */
function materialOf(scene: JsonObject, body: JsonObject): Json | undefined {
  try {
    const library = new MaterialLibrary((scene.materials ?? {}) as never);
    return library.find(body.material as string | undefined, []) as unknown as Json;
  } catch (error) {
    // The scene's own error already says what is wrong with the materials.
    if (error instanceof InputError || error instanceof TypeError) return undefined;
    throw error;
  }
}

function entryAt(scene: JsonObject, path: Path): Field | undefined {
  const [value, schema] = [valueAt(scene, path), schemaAt(scene, path)];
  if (!isObject(value) || !schema) return undefined;
  const isBody = schema === schemaAt(scene, ["bodies", 0]) || path.at(-1) === "body";
  const fallback = isBody ? materialOf(scene, value) : undefined;
  return { path, label: "", schema, help: "", value, fallback, optional: false };
}

function editingOf(session: Session, scene: JsonObject): Editing {
  const history = historyOf(session);
  return {
    set(field, value) {
      history.edit(setField(session.text.value, field, value));
      const isRenamed =
        field.path.at(-1) === "name" && field.value === session.selection.name.value;
      if (isRenamed && typeof value === "string") session.selection.name.value = value;
    },
    drag: (field, value) =>
      history.edit(setField(session.text.value, field, value), formatPath(field.path)),
    drop: () => history.endGesture(),
    suggestionsFor: ({ path }) =>
      path.at(-1) === "material"
        ? [...new Set([...Object.keys(scene.materials ?? {}), ...MATERIAL_NAMES])]
        : [],
  };
}

/** Controls for the selected object's entry, or for the scene. Each edits the scene's text. */
export function Inspector({ session }: { session: Session }) {
  const [text, name] = [session.text.value, session.selection.name.value];
  const parsed = useMemo(() => readScene(text), [text]);
  const lastParsed = useRef(parsed);
  const scene = (lastParsed.current = parsed ?? lastParsed.current);
  if (session.isModule.value) {
    return <p class="panel muted">This scene is a program. Change it in its own file.</p>;
  }
  if (!scene) return <p class="panel muted">The controls appear once the text can be read.</p>;

  const path = session.selection.entry.value ?? [];
  const entry = entryAt(scene, path);
  const form = entry && objectForm(entry.schema, entry.value);
  const isScene = path.length === 0;
  const entryName = valueAt(scene, [...path, "name"]);
  const isShared = !isScene && (valueAt(scene, [...path, "repeat"]) ?? entryName ?? name) !== name;
  return (
    <section class="inspector" aria-label="Inspector">
      <header>
        <h2>{isScene ? "Scene" : name}</h2>
        {form && !isScene && (
          <span class="badge" title={form.description}>
            {path[0] === "particles" ? "particles" : (kindOf(form) ?? "body")}
          </span>
        )}
        <UndoButtons session={session} />
      </header>
      {isScene && <p class="muted">Click an object for its own settings.</p>}
      {isShared && <p class="muted">It is one of several that these settings make.</p>}
      {!parsed && <Message kind="warning">Mend the text to use these controls again.</Message>}
      <fieldset disabled={!parsed}>
        <EditingContext.Provider value={editingOf(session, scene)}>
          {entry && form && <Members key={formatPath(path)} field={entry} form={form} />}
        </EditingContext.Provider>
      </fieldset>
    </section>
  );
}
