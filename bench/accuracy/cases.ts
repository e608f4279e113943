import type { AccuracyCase } from "./case.ts";
import { mechanics } from "./mechanics.ts";
import { reportedFaults } from "./reported-faults.ts";

export const cases: AccuracyCase[] = [...mechanics, ...reportedFaults];
