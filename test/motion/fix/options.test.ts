import { expect, test } from "vitest";
import { jump, stand, topple, walk } from "../../../build/character/index.ts";
import { smoothstep, vec3 } from "../../../src/math/index.ts";
import { check, fix } from "../../../src/motion/index.ts";
import { jointAt, moved, range, shifted } from "./measures.ts";

const kinds = ({ findings }) => [...new Set(findings.map(({ kind }) => kind))];

async function expectMendedOnlyBy(take, kind, option, others = {}) {
  const options = { unit: "cm", ...others };
  expect((await fix(take, options)).take.changes.size).toBe(0);
  const fixed = await fix(take, { ...options, [option]: true });
  expect([kinds(fixed.before), kinds(fixed.after)]).toEqual([[kind], []]);
  return fixed;
}

test.each([0, 1])(
  "spin is made constant in a jump of %i somersaults, which lands as it did",
  async (somersaults) => {
    const { take, flights } = jump({ spinChange: 0.5, rise: 0.7, somersaults, fps: 60 });
    const fixed = await expectMendedOnlyBy(take, "spin", "keepMomentum", {
      strict: somersaults === 0,
    });
    const landed = range(flights[0].endFrame + 1, take.frameCount - 1);
    expect(moved(take, fixed.take, ["LeftFoot", "RightToeBase"], landed)).toBeLessThan(0.5);
    expect(moved(take, fixed.take, ["Head"], landed.slice(17))).toBe(0);
  },
);

test("a fall at a steady speed is retimed to gather speed", async () => {
  const fixed = await expectMendedOnlyBy(topple({ steady: true }).take, "topple", "retimeTopples");
  expect(fixed.addedFrames).toBeLessThan(0);
});

test.each([false, true])("sliding feet are pinned (on the spot: %s)", async (onTheSpot) => {
  const { take } = walk({ slide: onTheSpot ? 0 : 0.2, onTheSpot });
  const fixed = await expectMendedOnlyBy(take, "slide", "pinFeet", {
    strict: true,
    floorSpeed: onTheSpot ? 1.25 : 0,
  });
  const [{ startFrame, endFrame }] = fixed.before.contacts.filter(
    (contact) => contact.part === "left foot" && contact.startFrame > 0,
  );
  const [from, to] = [startFrame, endFrame].map((f) => jointAt(fixed.take, "LeftToeBase", f));
  if (!onTheSpot) expect(vec3.distance(from, to)).toBeLessThan(0.5);
});

test("feet are lifted out of the floor", async () => {
  const { take } = stand({ seconds: 3 });
  const dip = (f) => smoothstep(f, 30, 40) - smoothstep(f, 50, 60);
  const sunk = shifted(take, (frame) => [0, -10 * dip(frame), 0]);
  const fixed = await expectMendedOnlyBy(sunk, "penetration", "pinFeet", {
    floor: 100 * (await check(take, { unit: "cm" })).floor,
  });
  expect(moved(take, fixed.take, ["LeftToeBase", "RightFoot"], range(0, 80))).toBeLessThan(0.5);
});
