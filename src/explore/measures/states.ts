import type { ScenePlayer } from "../../scene/player.ts";
import { lastStepBy } from "../../simulation/steps.ts";
import { type Member, Stage } from "./stage.ts";

/** Time, position, rotation, velocity and spin. */
export const STATE_SIZE = 12;

/** For each thing, its state at every step if it was tracked, and otherwise its last. */
export type States = { name: string; isTracked: boolean; numbers: Float64Array }[];

/**
 * Follows a scene from its start. The result plays it to its end, and gives what was seen.
 *
 * @param track Things, repeats or rigs.
 */
export function recordStates(player: ScenePlayer, track: readonly string[]): () => States {
  const { world, duration, rate } = player;
  const stage = new Stage(player);
  const tracked = stage.group(track);
  const paths = new Map<string, number[]>();
  const stateOf = ({ body, center, rotation, velocity, spin }: Member): number[] => [
    world.time,
    ...(body?.position ?? center()),
    ...rotation(),
    ...velocity(),
    spin(),
  ];
  function record(): void {
    stage.update();
    for (const member of tracked()) {
      if (!paths.has(member.name)) paths.set(member.name, []);
      paths.get(member.name)!.push(...stateOf(member));
    }
  }
  record();
  world.on("afterStep", record);
  return () => {
    while (player.stepCount < lastStepBy(duration, rate)) player.step();
    const last = stage.present.map((member) => [member.name, stateOf(member)] as const);
    return Array.from(
      new Map<string, readonly number[]>([...last, ...paths]),
      ([name, numbers]) => ({
        name,
        isTracked: paths.has(name),
        numbers: Float64Array.from(numbers),
      }),
    );
  };
}
