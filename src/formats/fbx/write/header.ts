import type { UpAxis } from "../../../clip/take.ts";
import { CLASS_MARK, type FbxRecord, group, integer, record, text } from "../records/record.ts";
import { CUSTOM_TIME_MODE, FRAME_RATES } from "../settings.ts";
import { properties, property } from "./properties.ts";

/** FBX 2014, which every program in use can open. */
export const VERSION = 7400;

/** The axes and signs of the front and of the right, which make a right-handed set with each up. */
const FRONT_AND_RIGHT: Readonly<Record<UpAxis, readonly number[]>> = {
  y: [2, 1, 0, 1],
  "-y": [2, -1, 0, 1],
  z: [1, -1, 0, 1],
  "-z": [1, 1, 0, 1],
  x: [2, 1, 1, -1],
  "-x": [2, 1, 1, 1],
};

export interface Space {
  readonly metersPerUnit: number;
  readonly up: UpAxis;
}

/** Its date is fixed, so that the same motion gives the same bytes. */
export function header(): FbxRecord {
  const date = { Year: 1970, Month: 1, Day: 1, Hour: 10, Minute: 0, Second: 0, Millisecond: 0 };
  const notes = ["Title", "Subject", "Author", "Keywords", "Revision", "Comment"];
  const about = [
    text("Type", "UserData"),
    integer("Version", 100),
    group("MetaData", [integer("Version", 100), ...notes.map((name) => text(name, ""))]),
    properties([property("Original|ApplicationName", "text", "Aplomb")]),
  ];
  return group("FBXHeaderExtension", [
    integer("FBXHeaderVersion", 1003),
    integer("FBXVersion", VERSION),
    integer("EncryptionType", 0),
    group("CreationTimeStamp", [
      integer("Version", 1000),
      ...Object.entries(date).map(([name, value]) => integer(name, value)),
    ]),
    text("Creator", "Aplomb"),
    record("SceneInfo", "SS", [`GlobalInfo${CLASS_MARK}SceneInfo`, "UserData"], about),
  ]);
}

export function globalSettings({ metersPerUnit, up }: Space, fps: number, stop: number): FbxRecord {
  const upward = ["xyz".indexOf(up.slice(-1)), up[0] === "-" ? -1 : 1];
  const axes = [...upward, ...FRONT_AND_RIGHT[up], ...upward];
  const names = ["Up", "Front", "Coord", "OriginalUp"].flatMap((name) => [
    `${name}Axis`,
    `${name}AxisSign`,
  ]);
  const mode = FRAME_RATES.findIndex((rate) => Math.abs(rate / fps - 1) < 1e-6);
  return group("GlobalSettings", [
    integer("Version", 1000),
    properties([
      ...names.map((name, i) => property(name, "integer", axes[i])),
      property("UnitScaleFactor", "double", 100 * metersPerUnit),
      property("OriginalUnitScaleFactor", "double", 100 * metersPerUnit),
      property("TimeMode", "choice", mode < 0 ? CUSTOM_TIME_MODE : mode),
      property("TimeSpanStart", "time", 0),
      property("TimeSpanStop", "time", stop),
      property("CustomFrameRate", "double", fps),
    ]),
  ]);
}
