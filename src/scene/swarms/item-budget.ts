import { InputError } from "../../schema/index.ts";
import { showCount } from "../../schema/wording.ts";
import type { Frame } from "../../simulation/simulation.ts";
import type { Forecast } from "./forecast.ts";

/** What a format can carry of particles and flocks. */
interface ItemLimits {
  /** At once. */
  readonly most: number;
  /** Summed over the frames. */
  readonly poses: number;
}

/** Each node takes 25 kB in a bake, and importers need minutes for this many. */
export const NODE_LIMITS: ItemLimits = { most: 20_000, poses: 20_000_000 };

/** Refuses more items than a format can carry: by the forecast, and again as they really come. */
export class ItemBudget {
  readonly #limits: ItemLimits;
  #poses = 0;

  constructor(limits: ItemLimits, forecasts: readonly Forecast[]) {
    this.#limits = limits;
    const total = (key: keyof ItemLimits) => forecasts.reduce((sum, each) => sum + each[key], 0);
    this.#check(total("most"), total("poses"));
  }

  spend({ swarms = [] }: Frame): void {
    const count = swarms.reduce((sum, swarm) => sum + swarm.count, 0);
    this.#check(count, (this.#poses += count));
  }

  #check(most: number, poses: number): void {
    const limits = this.#limits;
    if (most > limits.most) refuse(most, "items at once, each a node", limits.most, "use fewer");
    if (poses > limits.poses) refuse(poses, "poses", limits.poses, "shorten the bake");
  }
}

function refuse(amount: number, unit: string, limit: number, otherwise: string): never {
  throw new InputError(
    [],
    `the particles and flocks come to ${showCount(amount)} ${unit}, and this format's limit is ${showCount(limit)}. ` +
      `Bake a point cache instead (-o shot.ply, or bakePoints in code), or ${otherwise}.`,
  );
}
