import "./character.css";
import { CharacterWorkspace } from "./character-workspace.tsx";
import { Desk } from "./desk.ts";
import { Welcome } from "./welcome.tsx";
import { startWorkbench } from "./work/remote-workbench.ts";

/** It outlives the page, so that a look at another page loses no edits. */
export const desk = new Desk(startWorkbench);

export function CharacterPage() {
  const character = desk.character.value;
  return character ? (
    <CharacterWorkspace desk={desk} character={character} />
  ) : (
    <Welcome desk={desk} />
  );
}
