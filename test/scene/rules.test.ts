import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { parseScene, playScene } from "../../src/scene/index.ts";

const ball = { name: "ball", shape: { type: "sphere", radius: 0.1 } };
const lift = { state: { y: 0 }, step: ({ y }, dt) => ({ y: y + dt }) };
const namesOf = (player) => player.frame(1).objects.map(({ name }) => name);

test("bodies and rules share a frame, and rules step whoever steps the world", () => {
  const player = playScene({ bodies: [ball], rules: [lift, { type: "fall", height: 20 }] });
  const { objects } = player.frame(1);
  for (let i = 0; i < 4; i++) player.world.advance(0.25);
  expect(namesOf(player)).toEqual(["ball", "rule_0", "fall_0"]);
  expect(player.frame(1).objects).toBe(objects);
  expect(player.frame(1).poses[1]).toBeCloseTo(-9.81 / 2, 3);
  expect(player.frame(0.5).poses[11]).toBeCloseTo(59.5 / 60, 12);
  expect(player.channels("rule_0", 1).y).toBeCloseTo(1, 12);
  expect(player.channels("ball", 1)).toEqual({});
});

test("a rule sees where bodies and other rules are at the end of its step", () => {
  const shadow = {
    state: { x: 0, y: 0 },
    step: (_state, _dt, { poseOf }) => ({
      x: poseOf("lift").position[1],
      y: poseOf("ball").position[1],
    }),
  };
  const player = playScene({ bodies: [ball], rules: [shadow, { ...lift, name: "lift" }] });
  player.world.advance(0.1);
  const { x, y } = player.channels("rule_0", 1);
  expect(x).toBeCloseTo(0.1, 12);
  expect(y).toBe(player.world.body("ball").position[1]);
});

test("a spring may follow any object of a rule of the user's, but not itself", () => {
  const spring = { type: "spring", name: "tail", halfLife: 0.05, follow: "head" };
  const own = { ...lift, pose: ({ y }) => [{ name: "head", x: 2, y: Math.min(y, 0.1) }] };
  const player = playScene({ rules: [spring, own] });
  for (let i = 0; i < 180; i++) player.step();
  const start = 10 * namesOf(player).indexOf("tail");
  expect([...player.frame(1).poses.subarray(start, start + 2)]).toEqual(
    [2, 0.1].map((part) => expect.closeTo(part, 6)),
  );
  const loop = [spring, { ...spring, name: "head", follow: "tail" }];
  expect(() => playScene({ rules: loop })).toThrow('rules[1].follow: following "tail" leads back');
  expect(() => playScene({ rules: [{ ...spring, follow: "bal" }], bodies: [ball] })).toThrow(
    'rules[0].follow: no body or rule is named "bal". Did you mean "ball"?',
  );
});

test("the hash tells apart scenes that differ only in a rule, or in what a character is told", () => {
  const hashOf = (y, speed) => {
    const rigs = [{ type: "character", name: "hero" }];
    const player = playScene({ rigs, rules: [{ ...lift, state: { y } }] });
    player.rig("hero", "character").walk([speed, 0, 0]);
    return player.hash();
  };
  expect(new Set([hashOf(0, 0), hashOf(0, 0), hashOf(1e-300, 0), hashOf(0, 1)]).size).toBe(3);
});

test.each([
  [{ bodies: [ball] }, "bodies[0]"],
  [{ rigs: [{ type: "character", name: "ball" }] }, "rigs[0]"],
  [{ timeline: [{ time: 1, type: "add", body: ball }] }, "timeline[0].body"],
])("a rule cannot take a name that is in use: %j", (scene, user) => {
  expect(() => playScene({ ...scene, rules: [{ ...lift, name: "ball" }] })).toThrow(
    `rules[0].name: ${user} already uses the name "ball"`,
  );
});

test("nor can an object that a rule adds later", () => {
  const step = () => [{ name: "ball", y: 0 }];
  const player = playScene({ bodies: [ball], rules: [{ state: [], step }] });
  player.step();
  expect(() => player.frame(1)).toThrow('rules[0]: something else already uses the name "ball"');
});

test("faults in a file's rules have a line and a column", () => {
  const read = (rules) => () => parseScene(`{ "rules": [\n${rules}] }`, { file: "a.json" });
  const fall = '{ "type": "fall", "name": "a", "height": 1 }';
  expect(read(`${fall},\n${fall}`)).toThrow("a.json:3:19  rules[1].name: rules[0] already uses");
  expect(read('{ "type": "fal" }')).toThrow(/^a\.json:2:3 .*Did you mean "fall"/);
  expect(read('{ "state": 0, "step": "(s) => s" }')).toThrow("text is never run as code");
});

test("a rule whose step threw once catches up with the world", () => {
  let isBroken = true;
  const step = (state, dt) => (isBroken ? state.no.such : lift.step(state, dt));
  const player = playScene({ rate: 1, rules: [{ ...lift, step }] });
  expect(() => player.step()).toThrow("rules[0].step: at 0 s, it threw TypeError");
  isBroken = false;
  player.step();
  expect(player.channels("rule_0", 1)).toEqual({ y: player.world.time });
});

test("a World sends rules to aplomb/scene", () => {
  expect(() => new World({ rules: [] })).toThrow(/"rules" belongs to scenes/);
});
