import { describe, expect, test } from "vitest";
import { hang, jump, run } from "../../../build/character/index.ts";
import { samplePose } from "../../../src/clip/sample.ts";
import { quat, vec3 } from "../../../src/math/index.ts";
import { check, fix, measure } from "../../../src/motion/index.ts";
import { hoppingCreature } from "./creature.ts";
import {
  jointAt,
  moved,
  nested,
  peakAcceleration,
  pick,
  range,
  replay,
  shifted,
} from "./measures.ts";

const FEET = ["LeftFoot", "LeftToeBase", "RightFoot", "RightToeBase"];
const CM = { unit: "cm" };
const floaty = jump({ gravity: 4.5, fps: 60 });
const [{ startFrame: takeOff, endFrame: landing }] = floaty.flights;

function expectMended({ after }, gravity = 9.81) {
  expect(after.findings.map(({ message }) => message)).toEqual([]);
  expect(after.flights.length).toBeGreaterThan(0);
  for (const flight of after.flights)
    expect(Math.abs(flight.gravity / gravity - 1)).toBeLessThan(0.03);
}

function expectFeetHeld({ take, flights: [flight] }, fixed, source = take) {
  const grounded = range(0, take.frameCount - 1).filter(
    (frame) => frame < flight.startFrame || frame > flight.endFrame,
  );
  expect(moved(source, fixed, FEET, grounded)).toBeLessThan(0.5);
}

function top(take) {
  return Math.max(...range(0, take.frameCount - 1).map((f) => jointAt(take, "Hips", f)[1]));
}

describe("keeping the timing", () => {
  test.each([
    ["floaty", { gravity: 4.5 }],
    ["floaty, at 24 fps", { gravity: 2.5, rise: 0.2, fps: 24 }],
    ["heavy", { gravity: 25, rise: 0.6, fps: 60 }],
    ["jerky", { jerk: 0.08 }],
    ["steering", { steer: 4 }],
  ])("a jump that is %s is put on its arc, with its feet held", async (_, options) => {
    const made = jump(options);
    const fixed = await fix(made.take, CM);
    expect(fixed.repairs.map(({ kind }) => kind)).toEqual(["flight"]);
    expectMended(fixed);
    expectFeetHeld(made, fixed.take);
  });

  test("a clean jump, and any at strength 0, comes back as it was", async () => {
    const clean = jump().take;
    for (const [take, options] of [
      [clean, { keepMomentum: true, pinFeet: true }],
      [floaty.take, { strength: 0, keep: "height" }],
    ]) {
      const fixed = await fix(take, options);
      expect(fixed.take.clip).toBe(take.clip);
      expect([fixed.take.changes.size, fixed.repairs.length]).toEqual([0, 0]);
    }
  });

  test("half strength goes half-way, and gravity can be stylised", async () => {
    const [half] = (await fix(floaty.take, { ...CM, strength: 0.5 })).after.flights;
    expect(half.gravity).toBeCloseTo((4.5 + 9.81) / 2, 0);
    expectMended(await fix(floaty.take, { ...CM, gravity: 15 }), 15);
  });

  test("only the hips and legs change, only near the flight, and `changes` says where", async () => {
    const { take } = await fix(floaty.take, CM);
    const names = [...take.changes.keys()].map((node) => take.clip.nodes[node].name);
    expect(names.filter((name) => !/Hips|Leg|Foot/.test(name))).toEqual([]);
    const marked = new Set();
    take.clip.nodes.forEach((node, index) => {
      for (const [part, width] of Object.entries({ position: 3, rotation: 4 })) {
        const [now, was] = [node, floaty.take.clip.nodes[index]].map(({ tracks }) => tracks[part]);
        const differs = range(0, take.frameCount - 1).filter((frame) =>
          range(width * frame, width * frame + width - 1).some(
            (i) => now?.values[i] !== was?.values[i],
          ),
        );
        const said = range(0, take.frameCount - 1).filter(
          (f) => take.changes.get(index)?.[part]?.[f],
        );
        expect(said).toEqual(differs);
        for (const frame of said) marked.add(frame);
        if (part === "rotation") expect(said).not.toContain((takeOff + landing) >> 1);
      }
    });
    expect(Math.min(...marked)).toBeGreaterThanOrEqual(takeOff - 18);
    expect(Math.max(...marked)).toBeLessThanOrEqual(landing + 18);
  });

  test("the body leaves and meets the ground with no jump in velocity, on any axis", async () => {
    const { take } = jump({ gravity: 4.5, fps: 240 });
    const fixed = (await fix(take, CM)).take;
    const trajectory = await measure(fixed, CM);
    const path = range(0, take.frameCount - 1).map((frame) => trajectory.at(frame).centerOfMass);
    // Take-off gains 2.2 m/s. Gained in one frame, that would be 530 m/s².
    expect(peakAcceleration(path, 240)).toBeLessThan(70);
  });

  test("hands stay on the bar between a slow jump up to it and a slow drop", async () => {
    const { take, action } = hang({ fps: 60 });
    const slow = replay(take, { speed: 0.5, fps: 30 });
    const fixed = await fix(slow, CM);
    expect(fixed.repairs).toHaveLength(2);
    expectMended(fixed);
    const held = range(action.startFrame, action.endFrame);
    expect(moved(slow, fixed.take, ["Hips"], held)).toBeGreaterThan(0.2);
    expect(moved(slow, fixed.take, ["LeftHand", "RightHand"], held)).toBeLessThan(0.1);
  });

  test("a creature's hop is put on its arc, with its four paws held", async () => {
    const { take, paws, grounded } = hoppingCreature(4);
    const fixed = await fix(take);
    expect(fixed.before.findings).toMatchObject([{ fault: "floaty" }]);
    expect(fixed.before.flights[0].gravity).toBeCloseTo(4, 1);
    expectMended(fixed);
    expect(moved(take, fixed.take, paws, grounded)).toBeLessThan(0.005);
  });

  test("a flight that the clip cuts keeps its pose at the cut", async () => {
    for (const cut of [{ from: takeOff + 8 }, { to: landing - 8 }]) {
      const take = replay(floaty.take, cut);
      const fixed = await fix(take, CM);
      expectMended(fixed);
      expect(moved(take, fixed.take, ["Hips", ...FEET], [0, take.frameCount - 1])).toBeLessThan(
        1e-6,
      );
    }
  });

  test("a turned, scaled and travelling root keeps its keys", async () => {
    const { times } = floaty.take.clip.nodes[0].tracks.position;
    const travel = (frame) => floaty.centers[frame][2];
    const values = Float64Array.from(range(0, times.length - 1).flatMap((f) => [0, -travel(f), 0]));
    const rest = { rotation: quat.fromAxisAngle(vec3.X, Math.PI / 2), scale: [0.01, 0.01, 0.01] };
    const onTheSpot = shifted(floaty.take, (frame) => [0, 0, -100 * travel(frame)]);
    const take = nested({ ...onTheSpot, stated: {} }, rest, { position: { times, values } });
    const fixed = await fix(take);
    expectMended(fixed);
    expect(fixed.take.changes.has(0)).toBe(false);
    expect(moved(take, fixed.take, FEET, range(0, takeOff - 1))).toBeLessThan(0.005);
  });
});

test("keeping the height retimes the flight, and later frames keep their keys", async () => {
  const fixed = await fix(floaty.take, { ...CM, keep: "height" });
  expectMended(fixed);
  const { take, addedFrames, after } = fixed;
  expect(after.flights[0].duration).toBeCloseTo(2 * Math.sqrt((2 * 0.4) / 9.81), 1);
  expect(Math.abs(top(take) - top(floaty.take))).toBeLessThan(1.5);
  expect(take.frameCount).toBe(floaty.take.frameCount + addedFrames);
  expect(addedFrames).toBeLessThan(-15);
  for (const frame of range(landing + 20, floaty.take.frameCount - 1)) {
    expect(take.sourceFrames[frame + addedFrames]).toBe(frame);
    expect(samplePose(take.clip.nodes[0], (frame + addedFrames) / 60)).toEqual(
      samplePose(floaty.take.clip.nodes[0], frame / 60),
    );
  }
});

describe("a loop", () => {
  const still = jump({ gravity: 4.5, distance: 0 });
  const period = still.take.frameCount - 1;
  const from = (start) =>
    pick(
      still.take,
      range(0, period).map((i) => (start + i) % period),
    );
  const { startFrame } = still.flights[0];

  test.each([
    ["a blend", startFrame - 3],
    ["a flight", startFrame + 9],
  ])("with %s across its seam is fixed as it is with the seam elsewhere", async (_, start) => {
    const [plain, turned] = [await fix(still.take, CM), await fix(from(start), CM)];
    expectMended(turned);
    for (const frame of range(0, period)) {
      for (const joint of ["Hips", "LeftLeg"]) {
        const expected = jointAt(plain.take, joint, (start + frame) % period);
        expect(vec3.distance(jointAt(turned.take, joint, frame), expected)).toBeLessThan(0.01);
      }
    }
    const retimed = await fix(from(start), { ...CM, keep: "height" });
    expectMended(retimed);
    const [first, last] = [0, period + retimed.addedFrames].map((f) =>
      jointAt(retimed.take, "LeftLeg", f),
    );
    expect(vec3.distance(first, last)).toBeLessThan(1e-6);
  });

  test("of a slow run on the spot shares a blend between each landing and take-off", async () => {
    const take = replay(run({ onTheSpot: true, fps: 60, strides: 2 }).take, { speed: 0.5 });
    const fixed = await fix(take, { ...CM, strict: true });
    expect(fixed.repairs).toHaveLength(4);
    for (const { gravity } of fixed.after.flights) expect(gravity).toBeCloseTo(9.81, 1);
    for (const { part, startFrame, endFrame } of fixed.before.contacts) {
      const foot = part === "left foot" ? FEET.slice(0, 2) : FEET.slice(2);
      expect(moved(take, fixed.take, foot, range(startFrame, endFrame))).toBeLessThan(0.5);
    }
    const hips = range(0, take.frameCount - 1).map((frame) => jointAt(fixed.take, "Hips", frame));
    expect(vec3.distance(hips[0], hips.at(-1))).toBeLessThan(1e-6);
    expect(peakAcceleration([...hips, ...hips.slice(1)], 60) / 100).toBeLessThan(40);
  });
});

test("bad options are refused by name", async () => {
  await expect(fix(floaty.take, { strength: 2 })).rejects.toThrow(/strength.*1/);
  await expect(fix(floaty.take, { keep: "hieght" })).rejects.toThrow(/keep.*height/);
  await expect(check(floaty.take, { keep: "height" })).rejects.toThrow(/keep/);
});
