import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Json } from "../editor/jsonc.ts";
import type { Field } from "./fields.ts";

/** What the controls may do to the scene. */
export interface Editing {
  /** With no value, back to the default. */
  set(field: Field, value: Json | undefined): void;
  /** One of a drag's many values, which are undone together after `drop`. */
  drag(field: Field, value: Json): void;
  drop(): void;
  /** Words that a text field may hold, which depend on the scene. */
  suggestionsFor(field: Field): string[];
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export const useEditing = (): Editing => useContext(EditingContext)!;
