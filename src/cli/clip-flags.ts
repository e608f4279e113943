import { type Command, InvalidArgumentError, Option } from "commander";
import { toNumber, toNumberOrName } from "./flags.ts";

/** What commander gives. Each flag but `--prop` has its option's name, and the library checks it. */
export interface ClipFlags {
  animation?: string;
  /** The name of a file. */
  boneMap?: string;
  prop?: Prop[];
}

interface Prop {
  bone: string;
  mass: number;
  offset?: number[];
}

const lowerCase = (text: string): string => text.trim().toLowerCase();

const numberOrWord = (text: string): number | string => toNumberOrName(lowerCase(text));

/** Adds to the entries of earlier uses of the flag. */
const toList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((entry) => entry.trim()),
];

function toProps(text: string, earlier: Prop[] = []): Prop[] {
  const [, bone, mass, offset] = /^(.+)=([^=@]+?)(?:kg)?\s*(?:@([^=@]+))?$/is.exec(text) ?? [];
  if (bone === undefined) {
    throw new InvalidArgumentError("It must be a bone and kilograms, such as RightHand=3.");
  }
  const place = offset === undefined ? {} : { offset: offset.split(",").map(toNumber) };
  return [...earlier, { bone: bone.trim(), mass: toNumber(mass), ...place }];
}

/** The flags that say what the character is. */
export function addBodyFlags(command: Command): void {
  command
    .optionsGroup("The character (default: worked out from the file):")
    .option("--animation <name>", "one of the file's animations, by name or by number from 0")
    .option("--unit <unit>", "m, cm, mm, in, ft, cmu, or the metres in one unit", numberOrWord)
    .option("--height <metres>", "how tall it is, which gives the unit", toNumber)
    .option("--up <axis>", "x, y, z, -x, -y or -z", lowerCase)
    .option("--fps <number>", "frames per second", toNumber)
    .option("--sex <sex>", "male or female, for the masses of the body's parts", lowerCase)
    .option("--mass <kg>", "of the body, which props are weighed against", toNumber)
    .option("--prop <bone=kg>", "add mass to a bone; bone=kg@x,y,z offsets it", toProps)
    .option("--bone-map <file>", "an edited copy of what check --print-bone-map prints");
}

/** The flags that say what it stands on, and how it is judged. */
export function addAnalysisFlags(command: Command): void {
  const noContact = new Option("--no-contact <part:frames>", "it does not; frames alone: no part");
  // It is an option of its own, and commander would take it for the undoing of --contact.
  noContact.negate = false;
  command
    .optionsGroup("The motion:")
    .option(
      "--gravity <m/s²>",
      "or earth, moon, mars, floaty or snappy (default: earth)",
      numberOrWord,
    )
    .option("--strict", "allow less than captured people need")
    .option("--floor <height>", "in the file's unit (default: where the feet rest)", toNumber)
    .option("--floor-speed <m/s>", "under a clip on the spot; 0 keeps the floor still", toNumber)
    .option("--loop", "the last frame leads into the first (default: worked out)")
    .option("--no-loop", "it does not")
    .option("--contact <part:frames>", 'it touches then, such as "left foot:10-20"', toList)
    .addOption(noContact.argParser(toList))
    .option("--exempt <frames>", "leave these unjudged, such as 10-20,45-60", toList);
}
