import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  handstand,
  hang,
  jump,
  lean,
  run,
  stand,
  topple,
  walk,
} from "../../../build/character/index.ts";
import { IDENTITY_POSE } from "../../../src/clip/clip.ts";
import { smoothstep, vec3 } from "../../../src/math/index.ts";
import { check, measure } from "../../../src/motion/index.ts";
import { cut, frameList, moved, retimed, turned } from "./copies.ts";

const unit = 0.01;
const checked = (take, options = {}) => check(take, { unit, ...options });
const faults = ({ findings }) => findings.map(({ kind, fault }) => fault ?? kind);

function expectFlights({ flights }, truth, slack = 1) {
  expect(flights).toHaveLength(truth.length);
  truth.forEach(({ startFrame, endFrame }, i) => {
    expect(Math.abs(flights[i].startFrame - startFrame)).toBeLessThanOrEqual(slack);
    expect(Math.abs(flights[i].endFrame - endFrame)).toBeLessThanOrEqual(slack);
  });
}

describe("true motion", () => {
  test.each([
    ["stand", stand()],
    ["walk", walk()],
    ["run", run({ fps: 60 })],
    ["jump", jump()],
    ["somersault", jump({ rise: 0.7, somersaults: -1, fps: 60 })],
    ["hang", hang()],
    ["short hang", hang({ seconds: 0.6 })],
    ["handstand", handstand()],
    ["topple", topple()],
    ["child's jump", jump({ height: 1 })],
    ["giant's jump", jump({ height: 5 })],
  ])("a %s has its flights and no finding", async (_, { take, flights }) => {
    const report = await checked(take);
    expect(report.findings).toEqual([]);
    expectFlights(report, flights, 2);
  });

  test("a handstand and a hang are on the hands", async () => {
    for (const { take } of [handstand(), hang()]) {
      const { touching } = (await measure(take, { unit })).at(take.frameCount >> 1);
      expect(touching.sort()).toEqual(["left hand", "right hand"]);
    }
  });

  test.each([45, -60])("a jump to ground %d cm higher is a true flight", async (step) => {
    const { take, flights } = jump({ fps: 60, rise: 0.5 });
    const [{ startFrame, endFrame }] = flights;
    // A steady climb leaves the acceleration as it was.
    const share = (f) => Math.min(Math.max((f - startFrame) / (endFrame - startFrame), 0), 1);
    const report = await checked(moved(take, (f) => [0, step * share(f), 0]));
    expectFlights(report, flights, 2);
    expect(report.findings).toEqual([]);
    expect(report.floor).toBeCloseTo(Math.min(step, 0) / 100, 1);
  });

  test("a walk up a slope has no flight", async () => {
    const { take } = walk();
    const slope = await checked(moved(take, (f) => [0, 0.4 * f, 0]));
    expect(slope.flights).toEqual([]);
  });

  test("a trajectory has the true centre of mass, and a support only on the ground", async () => {
    const { take, centers, flights } = jump();
    const trajectory = await measure(take, { unit });
    const top = (flights[0].startFrame + flights[0].endFrame) >> 1;
    expect(vec3.distance(trajectory.at(top).centerOfMass, centers[top])).toBeLessThan(0.02);
    expect(trajectory.at(top).acceleration[1]).toBeCloseTo(-9.81, 0);
    expect(trajectory.at(top)).toMatchObject({ touching: [], support: [] });
    const xs = trajectory.at(2).support.map(([x]) => x);
    expect(Math.min(...xs)).toBeLessThan(-0.08);
    expect(Math.max(...xs)).toBeGreaterThan(0.08);
    expect(() => trajectory.at(9999)).toThrow(/frame: must be from 0/);
  });
});

test.each([0, 1, 2])("toe joints that stand %d cm above 0 have their floor at 0", async (sole) => {
  const { floor } = await checked(moved(stand().take, () => [0, sole, 0]));
  expect(floor).toBeCloseTo(0, 4);
});

describe("flights", () => {
  test("any jump is found wherever it is, and judged by its gravity", async () => {
    const gravity = fc.oneof(
      ...[
        [2.4, 5.7],
        [8, 12],
        [18, 30],
      ].map(([min, max]) => fc.double({ min, max, noNaN: true })),
    );
    const cases = fc.record({
      gravity,
      fps: fc.constantFrom(24, 30, 60, 120),
      distance: fc.constantFrom(0, 0.6),
      angle: fc.integer({ min: 0, max: 6 }),
      floor: fc.integer({ min: -100, max: 100 }),
    });
    const holds = fc.asyncProperty(cases, async ({ angle, floor, ...options }) => {
      const { take, flights } = jump(options);
      const report = await checked(moved(turned(take, angle), () => [0, floor, 0]));
      expectFlights(report, flights, Math.max(1, options.fps / 40));
      expect(Math.abs(report.flights[0].gravity / options.gravity - 1)).toBeLessThan(0.05);
      expect(Math.abs(report.floor - floor / 100)).toBeLessThan(0.03);
      const { gravity } = options;
      expect(faults(report)).toEqual(gravity < 6 ? ["floaty"] : gravity > 13 ? ["heavy"] : []);
    });
    await fc.assert(holds, { seed: 6, numRuns: 16 });
  });

  test.each([4.8, 25])("either piece of advice turns %d m/s² into 9.81", async (gravity) => {
    const { flights, findings } = await checked(jump({ gravity, fps: 120 }).take);
    const [{ rise, startFrame, endFrame }] = flights;
    const [, height, more, count, sooner] =
      /^frames \d+-\d+ .* m\/s²\): rise (\d+) cm (more|less), or land (\d+) frames (sooner|later)$/.exec(
        findings[0].message,
      );
    const pull = (meters, steps) => (8 * meters) / (steps / 120) ** 2;
    const steps = endFrame - startFrame;
    const higher = rise + (more === "more" ? 0.01 : -0.01) * height;
    expect(pull(higher, steps) / 9.81).toBeCloseTo(1, 1);
    expect(pull(rise, steps + (sooner === "sooner" ? -count : +count)) / 9.81).toBeCloseTo(1, 1);
  });

  test.each([0, 0.6])("a hover at the top of a jump of %d m is part of it", async (distance) => {
    const { take, flights } = jump({ distance });
    const [{ startFrame, endFrame }] = flights;
    const top = (startFrame + endFrame) >> 1;
    const frames = [
      ...frameList(0, top),
      ...Array(12).fill(top),
      ...frameList(top + 1, take.frameCount - 1),
    ];
    const report = await checked(retimed(take, frames));
    expectFlights(report, [{ startFrame, endFrame: endFrame + 12 }]);
    expect(report.findings.some(({ kind }) => kind === "flight")).toBe(true);
  });

  test("straight up and straight down is jerky", async () => {
    const report = await checked(
      moved(stand().take, (f) => [0, 4 * Math.max(0, 9 - Math.abs(f - 30)), 0]),
    );
    expectFlights(report, [{ startFrame: 22, endFrame: 38 }]);
    expect(faults(report)).toEqual(["jerky"]);
  });

  test("a wobble, a swerve and a change of spin are each found alone, with their size", async () => {
    const jerky = await checked(jump({ jerk: 0.08, fps: 60 }).take);
    expect(faults(jerky)).toEqual(["jerky"]);
    expect(jerky.findings[0].size).toBeCloseTo(0.08, 1);
    const steering = await checked(jump({ steer: 4, fps: 60 }).take);
    expect(faults(steering)).toEqual(["steering"]);
    // a T² / 8, where T² = 8 h / g.
    expect(steering.findings[0].size).toBeCloseTo((4 * 0.4) / 9.81, 1);
    const spin = await checked(jump({ spinChange: 0.4, fps: 60 }).take);
    expect(faults(spin)).toEqual(["spin"]);
    expect(spin.findings[0].size).toBeCloseTo(0.4, 1);
  });

  test.each([9.81, 4])("a flight at %d m/s² is judged though the take cuts it", async (gravity) => {
    const { take, flights } = jump({ gravity, fps: 60 });
    const [{ startFrame, endFrame }] = flights;
    for (const [copy, side] of [
      [cut(take, startFrame + 6), "cutAtStart"],
      [cut(take, 0, endFrame - 6), "cutAtEnd"],
    ]) {
      const report = await checked(copy);
      expect(report.flights).toMatchObject([{ [side]: true }]);
      expect(faults(report)).toEqual(gravity < 6 ? ["floaty"] : []);
    }
  });
});

describe("on the ground", () => {
  test("a held lean is outside its support by what it leans past the toes", async () => {
    const report = await checked(lean({ beyond: 0.25 }).take);
    expect(faults(report)).toEqual(["balance"]);
    expect(Math.abs(report.findings[0].size - 0.25)).toBeLessThan(0.06);
  });

  test("a fall at a steady speed is no pendulum's", async () => {
    expect(faults(await checked(topple({ steady: true }).take))).toEqual(["topple"]);
  });

  test("feet that slide while standing are found, with the distance", async () => {
    const report = await checked(moved(stand().take, (f) => [30 * smoothstep(f, 20, 35), 0, 0]));
    expect(faults(report)).toEqual(["slide", "slide"]);
    expect(report.findings[0].size).toBeCloseTo(0.3, 1);
  });

  test.each([0.2, 0.6])("a walk whose feet slip at %d m/s slides, and no more", async (slide) => {
    expect([...new Set(faults(await checked(walk({ slide }).take)))]).toEqual(["slide"]);
  });

  test("a dip through the floor is found, with its depth", async () => {
    const dip = (f) => [0, -12 * (smoothstep(f, 30, 45) - smoothstep(f, 55, 70)), 0];
    const report = await checked(moved(stand({ seconds: 4 }).take, dip));
    expect(faults(report)).toEqual(["penetration", "penetration"]);
    expect(report.findings[0].size).toBeCloseTo(0.12, 2);
  });
});

describe("game clips", () => {
  test.each([
    ["walk", walk, 1.1],
    ["run", run, 3],
  ])("a %s on the spot is judged on a floor that moves", async (_, gait, speed) => {
    const { take } = gait({ onTheSpot: true, strides: 1, fps: 60 });
    const report = await checked(take);
    expect(report).toMatchObject({ loop: true, findings: [] });
    expect(report.floorVelocity[2] / -speed).toBeCloseTo(1, 1);
    expect(faults(await checked(take, { floorSpeed: 0 }))).toContain("slide");
  });

  test("a walk that travels on a root-motion bone has a floor that stands still", async () => {
    const { take } = walk({ onTheSpot: true });
    const carried = (speed) => {
      const { times } = take.clip.nodes[0].tracks.position;
      const values = Float64Array.from([...times].flatMap((time) => [0, 0, 100 * speed * time]));
      const root = { name: "root", rest: IDENTITY_POSE, tracks: { position: { times, values } } };
      const nodes = take.clip.nodes.map((node) => ({ ...node, parent: (node.parent ?? -1) + 1 }));
      const [bones, tips] = [take.bones, take.tips].map((list) => list.map((node) => node + 1));
      return {
        ...take,
        bones: [0, ...bones],
        tips,
        clip: { ...take.clip, nodes: [root, ...nodes] },
      };
    };
    const report = await checked(carried(1.1));
    expect(report).toMatchObject({ loop: true, floorVelocity: [0, 0, 0], findings: [] });
    expect([...new Set(faults(await checked(carried(1.6))))]).toEqual(["slide"]);
  });

  test("a flight over a loop's seam is one flight", async () => {
    const { take, flights } = jump({ gravity: 4, distance: 0 });
    const [{ startFrame, endFrame }] = flights;
    const [top, period] = [(startFrame + endFrame) >> 1, take.frameCount - 1];
    const report = await checked(
      retimed(
        take,
        frameList(top, top + period).map((f) => f % period),
      ),
    );
    expectFlights(report, [
      { startFrame: startFrame - top + period, endFrame: endFrame - top + period },
    ]);
    expect(faults(report)).toEqual(["floaty"]);
    expect(report.findings[0].message).toContain("over the loop's seam");
  });
});

describe("options", () => {
  const floaty = jump({ gravity: 5 });
  const range = `${floaty.flights[0].startFrame}-${floaty.flights[0].endFrame}`;

  test("gravity can be stylised, and tolerances made strict", async () => {
    expect(faults(await checked(floaty.take, { gravity: "floaty" }))).toEqual([]);
    expect(faults(await checked(jump().take, { gravity: 25 }))).toEqual(["floaty"]);
    const { take } = jump({ gravity: 7.5 });
    expect(faults(await checked(take))).toEqual([]);
    expect(faults(await checked(take, { strict: true }))).toEqual(["floaty"]);
  });

  test("exempt frames keep their flight but get no finding", async () => {
    const report = await checked(floaty.take, { exempt: [range] });
    expect(report).toMatchObject({ flights: [{ judged: false }], findings: [] });
  });

  test("a contact can be added and removed", async () => {
    const held = await checked(floaty.take, { contact: [`Left_Hand: ${range}`] });
    expect(held.flights).toEqual([]);
    const { take, action } = hang();
    const frames = `${action.startFrame - 5}-${action.endFrame + 5}`;
    expect(faults(await checked(take, { noContact: [frames] })).length).toBeGreaterThan(0);
  });

  test("a floor can be given, in the file's units", async () => {
    const report = await checked(stand().take, { floor: 10 });
    expect(faults(report)).toEqual(["penetration", "penetration"]);
    expect(report.assumed).toContainEqual(
      expect.objectContaining({ option: "floor", given: true }),
    );
  });

  test.each([
    [{ contact: ["left hnad:1-5"] }, /contact\[0\]: no part .* Did you mean "left hand"/],
    [{ exempt: ["9-3"] }, /exempt\[0\]: ends before it starts/],
    [{ exempt: ["soon"] }, /must be frames such as "40-90"/],
    [{ noContact: ["900-901"] }, /starts at frame 900, but the last is/],
    [{ stritc: true }, /Did you mean "strict"/],
  ])("%j is refused", async (options, message) => {
    await expect(checked(floaty.take, options)).rejects.toThrow(message);
  });

  test("a report is plain JSON, even of one or two frames", async () => {
    for (const take of [floaty.take, cut(floaty.take, 0, 0), cut(floaty.take, 0, 1)]) {
      const report = await checked(take);
      expect(JSON.stringify(report)).not.toContain("null");
    }
  });
});
