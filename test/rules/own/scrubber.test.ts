import { expect, test } from "vitest";
import { Random } from "../../../src/math/index.ts";
import { playScene, Scrubber } from "../../../src/scene/index.ts";

/** A simulation that only counts, and knows how much work it has done and which marks were used. */
function counter() {
  return {
    rate: 60,
    stepCount: 0,
    work: 0,
    used: new Set(),
    step() {
      this.stepCount++;
      this.work++;
    },
    frame: () => ({ objects: [], poses: new Float64Array() }),
    checkpoint() {
      return this.stepCount;
    },
    rewind(mark) {
      this.used.add((this.stepCount = mark));
    },
  };
}

test("in an hour, no seek replays more than a tenth of it, and small moves back are cheap", () => {
  const simulation = counter();
  const scrubber = new Scrubber(simulation);
  const workOf = (time) => {
    simulation.work = 0;
    scrubber.seek(time);
    expect(scrubber.time).toBeCloseTo(time, 9);
    return simulation.work;
  };
  workOf(3600);
  const backwards = Array.from({ length: 600 }, (_, i) => workOf(3600 - i / 60));
  expect(backwards.reduce((a, b) => a + b) / 600).toBeLessThan(100);
  const random = new Random(1);
  const jumps = Array.from({ length: 100 }, () => workOf(random.between(0, 3600)));
  expect(Math.max(...jumps)).toBeLessThan(21_600);
});

test("no more than maxCheckpoints are kept", () => {
  const simulation = counter();
  const scrubber = new Scrubber(simulation, { maxCheckpoints: 5 });
  scrubber.seek(100);
  // With no steps to take, seeking makes no new checkpoints, and reveals all that there are.
  simulation.step = () => (simulation.stepCount = Infinity);
  for (let time = 100; time >= 0; time -= 0.125) {
    simulation.stepCount = Infinity;
    scrubber.seek(time);
  }
  expect(simulation.used.size).toBe(5);
});

test("a scrubber goes no further back than its own start", () => {
  const simulation = { ...counter(), stepCount: 30 };
  expect(() => new Scrubber(simulation).seek(0.25)).toThrow("cannot be before 0.5 s");
  expect(() => new Scrubber({})).toThrow("pass playScene(scene)");
});

test("a scene of bodies, a character and rules is scrubbed to the bit", () => {
  const scene = {
    bodies: [
      { type: "static", shape: { type: "plane" } },
      { name: "ball", shape: { type: "sphere", radius: 0.2 }, position: [3, 2, 0] },
    ],
    rigs: [{ type: "character", name: "hero" }],
    rules: [
      {
        state: { x: 0, random: new Random(5) },
        step: (s, _dt, { poseOf }) =>
          void (s.x += s.random.next() * (poseOf("ball")?.position[1] ?? 1)),
      },
    ],
    timeline: [{ time: 1, type: "remove", body: "ball" }],
  };
  const [straight, scrubbed] = [playScene(scene), playScene(scene)];
  for (const player of [straight, scrubbed]) player.rig("hero", "character").walk([1, 0, 0]);
  const hashes = Array.from({ length: 121 }, () => [straight.hash(), straight.step()][0]);
  expect(new Set(hashes).size).toBe(121);
  const scrubber = new Scrubber(scrubbed, { maxCheckpoints: 3 });
  for (const step of [120, 7, 61, 0, 59, 100, 99]) {
    scrubber.seek(step / 60);
    expect(scrubbed.hash()).toBe(hashes[step]);
  }
});
