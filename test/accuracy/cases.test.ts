import { expect, test } from "vitest";
import { runCase } from "../../bench/accuracy/case.ts";
import { cases } from "../../bench/accuracy/cases.ts";
import { adapt } from "../../bench/engines/aplomb/adapter.ts";
import { World } from "../../src/index.ts";

test("there are 23 cases", () => expect(cases).toHaveLength(23));

test.for(cases.map((held) => [held.name, held]))("%s", async ([, held]) => {
  const figure = await runCase(held, async (scene) => adapt(new World(scene)));
  const [low, high] = held.expect;
  expect(figure).toBeGreaterThanOrEqual(low);
  expect(figure).toBeLessThanOrEqual(high);
});
