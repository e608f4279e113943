import { quat, Random, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import { InputError, type Path } from "../../schema/index.ts";
import type { RepeatOf } from "../format/repeat.ts";
import type { Pose } from "../pose.ts";
import { Occupancy } from "./occupancy.ts";
import { place, type Volume } from "./volume.ts";

type Scatter = RepeatOf<"scatter">;

/** A copy that finds no room in this many tries has under about 1% of the region left. */
const TRIES = 400;

function randomTurn(turn: Scatter["turn"], random: Random): Quat {
  if (turn === "any") return random.rotation();
  return quat.fromAxisAngle(vec3.Y, turn === "heading" ? random.between(-Math.PI, Math.PI) : 0);
}

export function scatter(
  { count, size, seed, turn, gap }: Scatter,
  piece: Volume,
  obstacles: Iterable<Volume>,
  path: Path,
): Pose[] {
  const occupancy = new Occupancy(piece.radius, gap);
  for (const obstacle of obstacles) occupancy.add(obstacle);

  function findRoom(random: Random): Pose | undefined {
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const position = size.map((extent) => extent * random.between(-0.5, 0.5)) as Vec3;
      const pose = { position, rotation: randomTurn(turn, random) };
      const volume = place(piece, pose);
      if (!occupancy.hasRoomFor(volume)) continue;
      occupancy.add(volume);
      return pose;
    }
    return undefined;
  }

  // Each copy has a sequence of its own. With one for all, a second scatter of the same seed and
  // region would spend its tries on the places that the first had taken.
  const seeds = new Random(seed);
  return Array.from({ length: count }, (_, placed) => {
    const pose = findRoom(new Random(seeds.next() * 0x1_0000_0000));
    if (pose) return pose;
    throw new InputError(
      [...path, "count"],
      `there is room for only ${placed} of ${count} copies, clear of each other and of earlier bodies. Lower "count", raise "size" or move the region.`,
    );
  });
}
