import type { Vec3 } from "../../math/index.ts";
import { quote } from "../../schema/input-error.ts";
import { BVH_LIMITS, type Channel, channelName, type Joint } from "./document.ts";
import type { Scanner } from "./scanner.ts";

const REST_OF_NAME = /[^\r\n{]*/y;
const CHANNEL = /[xyz](?:position|rotation|scale)\b,?/iy;

/** Reads up to and including the word MOTION. */
export function readHierarchy(scanner: Scanner): Joint[] {
  if (scanner.atEnd()) scanner.refuse("the file is blank.", 0);
  scanner.expect(/hierarchy\b:?|(?=(?:root|motion)\b)/iy, "HIERARCHY, with which a BVH starts");
  const joints: Joint[] = [];
  while (scanner.accept(/(?:root|joint)\b/iy)) readJoint(scanner, joints, undefined, 1, false);
  if (joints.length === 0) scanner.refuse("there is no skeleton: expected ROOT and its name.");
  if (scanner.atEnd()) {
    const end = scanner.text.trimEnd().length;
    scanner.refuse("there is no animation: the file ends after the skeleton, before MOTION.", end);
  }
  scanner.expect(/motion\b:?/iy, "MOTION or another ROOT");
  return joints;
}

function readJoint(
  scanner: Scanner,
  joints: Joint[],
  parent: number | undefined,
  depth: number,
  isEndSite: boolean,
): void {
  if (joints.length === BVH_LIMITS.joints) {
    scanner.refuse(`the skeleton is over the limit of ${BVH_LIMITS.joints} joints and end sites.`);
  }
  if (depth > BVH_LIMITS.depth) {
    scanner.refuse(`joints are nested over the limit of ${BVH_LIMITS.depth} deep.`);
  }
  const written = scanner.match(REST_OF_NAME)?.trim() ?? "";
  const name = isEndSite && parent !== undefined ? `${joints[parent].name}_end` : written;
  const label = quote(name);
  scanner.expect(/\{/y, `"{" after ${label}`);
  let channels = acceptChannels(scanner, label);
  scanner.expect(/offset\b:?/iy, `the OFFSET of ${label}`);
  const offset = [..."XYZ"].map((axis) => scanner.number(`${axis} in the OFFSET of ${label}`));
  channels ??= acceptChannels(scanner, label) ?? [];
  const index = joints.push({ name, parent, offset: offset as Vec3, channels, isEndSite }) - 1;
  while (!isEndSite) {
    const child = scanner.accept(/(?:joint|end|endsite)\b/iy);
    if (child === undefined) break;
    readJoint(scanner, joints, index, depth + 1, /^end/i.test(child));
  }
  scanner.expect(/\}/y, `${isEndSite ? "" : "JOINT, End Site or "}the "}" that closes ${label}`);
}

function acceptChannels(scanner: Scanner, label: string): Channel[] | undefined {
  if (!scanner.accept(/channels\b:?/iy)) return undefined;
  const start = scanner.at;
  const count = Number(scanner.expect(/\d+\b/y, `the number of channels of ${label}`));
  const channels: Channel[] = [];
  for (let word; (word = scanner.accept(CHANNEL)?.toLowerCase().replace(",", ""));) {
    const channel = { part: word.slice(1) as Channel["part"], axis: "xyz".indexOf(word[0]) };
    // Angles such as Z, X, Z may use an axis twice, but not twice running.
    const alike = channels.filter(({ part }) => part === channel.part);
    const rivals = channel.part === "rotation" && alike.length < 3 ? alike.slice(-1) : alike;
    if (alike.length === 3 || rivals.some(({ axis }) => axis === channel.axis)) {
      const reason = `${label} has ${channelName(channel)} more than once.`;
      scanner.refuse(reason, scanner.at - word.length);
    }
    channels.push(channel);
  }
  if (channels.length === count) return channels;
  if (channels.length < count && scanner.match(/(?=(?:joint|end|offset)\b|\})/iy) === undefined) {
    scanner.refuseWord(`a channel of ${label}, such as Xposition or Zrotation`);
  }
  return scanner.refuse(`${label} states ${count} channels and names ${channels.length}.`, start);
}
