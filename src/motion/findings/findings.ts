import type { Analysis } from "../contacts/analysis.ts";
import { balanceFaults } from "./balance-faults.ts";
import type { Finding } from "./finding.ts";
import { flightFaults } from "./flight-faults.ts";
import { footFaults } from "./foot-faults.ts";
import { toppleFaults } from "./topple-faults.ts";
import { frameRange } from "./words.ts";

/** Everything in a take that breaks physics, in the order of its frames. */
export function findFaults(analysis: Analysis): Finding[] {
  const { offset } = analysis.trace;
  return [flightFaults, balanceFaults, toppleFaults, footFaults]
    .flatMap((find) => find(analysis))
    .map(({ complaint, ...draft }) => {
      const span = { startFrame: draft.startFrame + offset, endFrame: draft.endFrame + offset };
      const message = `${frameRange(span, analysis)}${complaint}: ${draft.advice}`;
      return { ...draft, ...span, message };
    })
    .sort((a, b) => a.startFrame - b.startFrame);
}
