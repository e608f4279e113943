import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/schema/index.ts";
import { parseScene } from "../../src/scene/index.ts";
import { BOUNCE_START, bounceExperiment } from "../../studio/labs/bounce/experiment.ts";
import { SQUASH_START, squashExperiment } from "../../studio/labs/squash/experiment.ts";
import { TOPPLE_START, toppleExperiment } from "../../studio/labs/topple/experiment.ts";
import { PATIENTLY, useStudio } from "./harness.ts";

const open = useStudio();
const G = 9.81;

/** The deepest point of y'' = g - ω²y - 2ζωy', by small steps. */
function depthOf(speed, hertz, damping) {
  const omega = 2 * Math.PI * hertz;
  let depth = 0;
  for (const dt = 1e-7; speed > 0; depth += speed * dt) {
    speed += (G - omega * omega * depth - 2 * damping * omega * speed) * dt;
  }
  return depth;
}

/** The integral of dθ / √((2g/l)(cos θ₀ - cos θ)) up to 90°, with θ = θ₀ + u². */
function fallTime(length, degrees) {
  const start = (degrees * Math.PI) / 180;
  const du = Math.sqrt(Math.PI / 2 - start) / 1000;
  let time = 0;
  for (let i = 0.5; i < 1000; i++) {
    const drop = Math.cos(start) - Math.cos(start + (i * du) ** 2);
    time += (2 * i * du * du) / Math.sqrt((2 * G * drop) / length);
  }
  return time;
}

test.each([
  ["squash", SQUASH_START, squashExperiment],
  ["topple", TOPPLE_START, toppleExperiment],
  ["bounce", BOUNCE_START, bounceExperiment],
])("any setting of the %s lab gives a scene, or is refused by its name", (_name, start, run) => {
  const keys = Object.keys(start).filter((key) => key !== "fps" && key !== "showsRectangles");
  const values = fc.constantFrom(-1, 0, 1e-9, 0.01, 0.5, 1, 1.25, 10, 50, 90, 100, 180, 1e9);
  const property = fc.property(fc.constantFrom(...keys), values, (key, value) => {
    let scene;
    try {
      ({ scene } = run({ ...start, [key]: value }));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return void expect(keys).toContain(error.path[0]);
    }
    expect(parseScene(JSON.stringify(scene)).duration).toBe(scene.duration);
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

test("the labs' sliders change the outcome as mechanics says", async () => {
  const page = await open("squash", { reducedMotion: "reduce", draws: false });
  const slide = (name, value) => page.getByRole("slider", { name, exact: true }).fill(`${value}`);
  const press = (name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  const visit = (hash) => page.evaluate((hash) => (location.hash = hash), hash);
  const row = (table, index) => {
    const cells = page
      .getByRole("table", { name: table })
      .locator("tbody tr")
      .nth(index)
      .locator("td");
    return expect.poll(async () => (await cells.allTextContents()).map(parseFloat), PATIENTLY);
  };
  const near = (value, digits) => expect.closeTo(value, digits);

  // The elastic ball: 8 Hz, and a damping ratio of 0.06.
  const inCentimeters = (speed, hertz) => near(100 * depthOf(speed, hertz, 0.06), 2);
  await row("Depth", 1).toEqual(Array(2).fill(inCentimeters(Math.sqrt(2 * G * 2), 8)));
  await slide("Drop height", 0.5);
  await slide("Throw speed", 3);
  await slide("Softness", 0.25);
  await row("Depth", 1).toEqual(Array(2).fill(inCentimeters(Math.sqrt(2 * G * 0.5 + 9), 16)));

  await visit("/topple");
  await row("To the floor", 0).toEqual([near(fallTime(0.6, 5), 3), 22, expect.anything()]);
  await slide("Short", 2.4);
  const slower = [near(2 * fallTime(0.6, 5), 3), 44, expect.anything()];
  await row("To the floor", 0).toEqual(slower);
  // The scene is played for long enough to see it land.
  const lastFrame = () =>
    page.getByRole("slider", { name: "Frame", exact: true }).getAttribute("max");
  await expect.poll(lastFrame, PATIENTLY).toBe("60");
  await slide("Start angle", 0);
  expect(await page.getByRole("alert").textContent()).toMatch(/^Start angle: .*never falls/);
  await row("To the floor", 0).toEqual(slower);

  await visit("/bounce");
  await press("Flubber");
  await press("Ice");
  // After 14 frames it is 21 cm up at 24 cm a frame, so the 15th turns it round.
  const gain = G / 24 ** 2;
  let peak = 2 - (gain * 14 * 15) / 2;
  for (let speed = 1.1 * 14 * gain; speed > 0; speed -= gain) peak += speed;
  await row("Bounces", 0).toEqual([15, near(peak, 2), 1.5]);

  await press("Open as scene");
  await page.getByRole("heading", { name: "bouncing-ball.json" }).waitFor();
  await page.getByRole("option", { name: "ball" }).waitFor();
});
