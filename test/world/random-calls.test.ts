import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import {} from "./kit.ts";
import { callAtRandom } from "./random-calls.ts";

test.each([
  { solver: "iterative", seed: 1, count: 10_000 },
  { solver: "exact", seed: 2, count: 3000 },
])("$count random calls with the $solver solver end with no trap and no NaN", (options) => {
  expect(callAtRandom(World, options).length).toBeGreaterThan(options.count / 10);
});
