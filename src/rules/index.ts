export type { Channels } from "./actor.ts";
