import { expect, test } from "vitest";
import { runCase } from "../../bench/accuracy/case.ts";
import { cases } from "../../bench/accuracy/cases.ts";
import { adapt } from "../../bench/engines/aplomb/adapter.ts";
import { World } from "../../src/index.ts";

// The other cases need joints, meshes or continuous collision.
const HELD =
  /^(free fall|slope|tumble|billiards|tower|mass ratio|overlap|bounce|slide|waking|rollback):/;

test.for(cases.filter(({ name }) => HELD.test(name)).map((held) => [held.name, held]))(
  "%s",
  async ([, held]) => {
    const figure = await runCase(held, async (scene) => adapt(new World(scene)));
    const [low, high] = held.expect;
    expect(figure).toBeGreaterThanOrEqual(low);
    expect(figure).toBeLessThanOrEqual(high);
  },
);
