import { InputError, quote } from "../../schema/input-error.ts";
import { didYouMean } from "../../schema/did-you-mean.ts";
import { listChoices } from "../../schema/wording.ts";
import type { Kinematics } from "../body/kinematics.ts";
import type { Loop } from "./analysis.ts";
import { wrapped } from "./loop.ts";
import type { AnalysisSettings } from "./options.ts";
import { mark } from "./spans.ts";
import type { Limb, Trace } from "./trace.ts";

/** What the user says of a take, by the trace's frames. */
export interface Corrections {
  /** Frames on which some contact is added. */
  readonly held: Uint8Array;
  /** Frames on which every contact is removed. */
  readonly free: Uint8Array;
  readonly exempt: Uint8Array;
  /** Sets the limbs' contacts to what the user says. */
  apply(): void;
}

const GROUPS: Record<string, Limb["kind"]> = { feet: "foot", hands: "hand", body: "body" };

export function readCorrections(
  settings: AnalysisSettings,
  { frameCount, firstFrame }: Kinematics,
  trace: Trace,
  loop: Loop | undefined,
): Corrections {
  const read = (option: "contact" | "noContact" | "exempt"): Edit[] =>
    (settings[option] ?? []).map((range, index) => {
      if (range.startFrame >= frameCount) {
        const reason = `starts at frame ${range.startFrame}, but the last is ${frameCount - 1}.`;
        throw new InputError([option, index], reason);
      }
      const named = new Uint8Array(frameCount);
      mark(named, range);
      const frames = new Uint8Array(trace.last + 1).map(
        (_, f) => named[wrapped(f + trace.offset, firstFrame, loop)],
      );
      const { part } = range;
      return { frames, limbs: part ? limbsNamed(part, trace, [option, index]) : undefined };
    });
  const union = (edits: Edit[]): Uint8Array =>
    new Uint8Array(trace.last + 1).map((_, f) => Number(edits.some(({ frames }) => frames[f])));
  const [added, removed] = [read("contact"), read("noContact")];
  const set = (limbs: readonly Limb[], frames: Uint8Array, value: number): void => {
    for (const { touching } of limbs) frames.forEach((on, f) => on && (touching[f] = value));
  };
  return {
    held: union(added),
    free: union(removed.filter(({ limbs }) => !limbs)),
    exempt: union(read("exempt")),
    apply() {
      for (const { limbs = trace.limbs, frames } of removed) set(limbs, frames, 0);
      for (const { limbs = [], frames } of added) set(limbs, frames, 1);
    },
  };
}

interface Edit {
  readonly frames: Uint8Array;
  readonly limbs: readonly Limb[] | undefined;
}

function limbsNamed(part: string, { limbs }: Trace, path: [string, number]): Limb[] {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const found = limbs.filter(
    ({ name, kind }) => plain(name) === plain(part) || kind === GROUPS[plain(part)],
  );
  if (found.length > 0) return found;
  const groups = Object.keys(GROUPS).filter((key) =>
    limbs.some(({ kind }) => kind === GROUPS[key]),
  );
  const names = [...groups, ...limbs.map(({ name }) => name)];
  const hint = didYouMean(part, names) || ` Use ${listChoices(names)}.`;
  throw new InputError(path, `no part is named ${quote(part)}.${hint}`);
}
