import { didYouMean, InputError, quote } from "../../schema/index.ts";
import { listChoices } from "../../schema/wording.ts";
import type { ScenePlayer } from "../player.ts";
import { belongsTo, checkObjects } from "./cast.ts";
import { CHANNEL_SETS, POSE_CHANNELS, RATE_CHANNELS } from "./channels.ts";

/** @param own The channels that the objects bring themselves. */
export function checkChannels(channels: readonly string[], own: readonly string[]): void {
  const known = [
    ...new Set([...POSE_CHANNELS.keys(), ...RATE_CHANNELS.keys(), ...CHANNEL_SETS.keys(), ...own]),
  ];
  const unknown = channels.find((channel) => !known.includes(channel));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, known) || ` Use ${listChoices(known.slice(0, 40))}.`;
  throw new InputError(["channels"], `these objects have no channel ${quote(unknown)}.${hint}`);
}

/** Finds a wrong name before the run. Only for a scene that is all data: code can bring any name. */
export function checkNamesAhead(
  player: ScenePlayer,
  { objects, channels = [] }: { objects?: readonly string[]; channels?: readonly string[] },
): void {
  const { bodyNames, softNames } = player.scene.script;
  const present = player.frame(1).objects.map(({ name }) => name);
  const ofRules = present.filter((name) => !bodyNames.has(name));
  checkObjects(objects ?? [], [...bodyNames, ...softNames, ...ofRules]);
  const own = ofRules
    .filter((name) => objects?.some((wanted) => belongsTo(name, wanted)) ?? true)
    .flatMap((name) => Object.keys(player.channels(name, 1)));
  checkChannels(channels, softNames.size > 0 ? [...own, "volume"] : own);
}
