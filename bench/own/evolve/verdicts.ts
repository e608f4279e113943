// What the two example searches must find, judged from the motion and not by their own goals.
import type { Body } from "../../../src/index.ts";
import type { ScenePlayer } from "../../../src/scene/index.ts";
import { add, rotate, type Vec3 } from "../../vectors.ts";

export interface Verdict {
  readonly holds: boolean;
  readonly words: string;
}

function play(player: ScenePlayer, seconds: number): void {
  for (let step = 0; step < seconds * player.rate; step++) player.step();
}

/** Both walls and then the basket, never the floor, and it is still inside 5 s after the end. */
export function judgeThrow(player: ScenePlayer): Verdict {
  const { world } = player;
  const ball = world.body("ball");
  const met = new Set<string>();
  world.on("hit", ({ bodies }) => met.add(bodies.find((body) => body !== ball)!.name));
  play(player, player.duration + 5);
  const [x, y, z] = ball.position.map((value, i) => value - world.body("basket").position[i]);
  const isIn = Math.abs(x) < 0.25 && Math.abs(z) < 0.25 && y < 0.2 && ball.asleep;
  const order = [...met].join(", ");
  return {
    holds: isIn && /^\w+Wall, \w+Wall, basket$/.test(order),
    words: `hits ${order}, and rests ${isIn ? "in" : "outside"} the basket`,
  };
}

/** From the tail to the nose, in metres. */
const BODY_LENGTH = 1;
/** A paw is a capsule: this far from its middle to the centre of its end, and this thick. */
const [PAW_REACH, PAW_RADIUS] = [0.1, 0.035];
/** A paw is down below the first height, and has taken a step once it has been above the second. */
const [DOWN, LIFTED] = [0.002, 0.02];

/** The lowest point of a paw. */
function soleOf({ position, rotation }: Body): Vec3 {
  const [x, y, z] = add(position, rotate(rotation, [0, -PAW_REACH, 0]));
  return [x, y - PAW_RADIUS, z];
}

/** 5 lengths in 10 s, level, on paws that each step, and that neither skate, hop nor sink. */
export function judgeWalk(player: ScenePlayer): Verdict {
  const { world, rate } = player;
  const torso = world.body("torso");
  const paws = world.bodies
    .filter(({ name }) => name.startsWith("paw."))
    .map((body) => ({ body, steps: 0, isLifted: false }));
  let [airborne, slid, sunk, level] = [0, 0, 0, 1];
  world.on("afterStep", () => {
    const slips = paws.flatMap((paw) => {
      const sole = soleOf(paw.body);
      sunk = Math.max(sunk, -sole[1]);
      if (sole[1] > LIFTED) paw.isLifted = true;
      if (sole[1] > DOWN) return [];
      if (paw.isLifted) paw.steps++;
      paw.isLifted = false;
      const [x, , z] = paw.body.velocityAt(sole);
      return Math.hypot(x, z);
    });
    if (slips.length === 0) airborne += 1 / rate;
    else slid += Math.min(...slips) / rate;
    level = Math.min(level, rotate(torso.rotation, [0, 1, 0])[1]);
  });
  play(player, 10);
  const [travel] = torso.position;
  const [lengths, tilt] = [travel / BODY_LENGTH, (Math.acos(level) * 180) / Math.PI];
  const fewest = Math.min(...paws.map(({ steps }) => steps));
  return {
    holds:
      lengths >= 5 && fewest >= 6 && tilt < 20 && airborne < 1 && slid < travel / 5 && sunk < 0.01,
    words:
      `goes ${lengths.toFixed(1)} body lengths in 10 s, with ${fewest} or more steps of each paw. ` +
      `It tilts by ${tilt.toFixed(0)}°, is in the air for ${airborne.toFixed(1)} s, ` +
      `slides ${slid.toFixed(2)} m and sinks ${(1000 * sunk).toFixed(0)} mm`,
  };
}
