export type { Contact, Flight, Span } from "./contacts/analysis.ts";
export type { Finding, FindingKind, FlightFault } from "./findings/finding.ts";
export type { Assumption, Report } from "./report.ts";
