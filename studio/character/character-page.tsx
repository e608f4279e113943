import "./character.css";
import { useEffect } from "preact/hooks";
import { CharacterWorkspace } from "./character-workspace.tsx";
import { Desk } from "./desk.ts";
import { offered } from "./offer.ts";
import { Welcome } from "./welcome.tsx";
import { startWorkbench } from "./work/remote-workbench.ts";

/** It outlives the page, so that a look at another page loses no edits. */
const desk = new Desk(startWorkbench);

export function CharacterPage() {
  const offer = offered.value;
  useEffect(() => {
    if (!offer) return;
    offered.value = undefined;
    void desk.open(offer);
  }, [offer]);
  const character = desk.character.value;
  return character ? (
    <CharacterWorkspace desk={desk} character={character} />
  ) : (
    <Welcome desk={desk} />
  );
}
