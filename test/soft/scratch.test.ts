import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { ScratchLayout } from "../../src/world/generated/layout.ts";
import { SCRATCH, WORD } from "../../src/world/kernel.ts";
import { fillSoft } from "../determinism/soft-scene.js";

/** JavaScript fills the first two, and each step leaves the others at 0. */
const KEPT = ["models", "tethers", "obstacleSlots", "loanSlots"];

const listsIn = (layout) =>
  Object.entries(layout).flatMap(([name, field]) => {
    if (typeof field !== "object" || KEPT.includes(name)) return [];
    return "capacity" in field ? [field] : listsIn(field);
  });

function litter(world, word) {
  const { ints } = world.softStore.bodies.kernel;
  for (const list of listsIn([ScratchLayout.soft, ScratchLayout.softRigid])) {
    const [data, capacity, itemSize] = [list.data, list.capacity, list.itemSize].map(
      (field) => ints[SCRATCH + field],
    );
    ints.fill(word, data / WORD, (data + capacity * itemSize) / WORD);
  }
}

test.each([
  ["not a number", -1],
  ["huge", 0x7f000000],
])("a soft step does not depend on what its working memory held: %s", (_, word) => {
  const [clean, littered] = [new World(), new World()];
  for (const world of [clean, littered]) fillSoft(world, addSoftBody, 6);
  for (let step = 0; step < 90; step++) {
    litter(littered, word);
    for (const world of [clean, littered]) world.step();
    expect(littered.hash()).toBe(clean.hash());
  }
});
