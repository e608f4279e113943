import { Undo2 } from "lucide-preact";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";

/** Drags and throws are replayed on every pass, until the scene is edited or this is pressed. */
export function UndoThrows({ session }: { session: Session }) {
  if (!session.hasCommands.value) return null;
  return <Button label="Undo throws" icon={Undo2} onClick={() => void session.forgetCommands()} />;
}
