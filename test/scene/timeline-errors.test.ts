import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { sphere } from "./parts.ts";

const shape = sphere();
const bodies = [
  { name: "ball", shape },
  { name: "post", type: "static", shape },
  { name: "lift", type: "kinematic", shape, keyframes: [{ time: 1, position: [0, 1, 0] }] },
  { name: "crate", shape, repeat: { type: "tower", levels: 3 } },
];

const push = (body, time = 1) => ({ time, type: "impulse", body, impulse: [1, 0, 0] });
const remove = (body, time) => ({ time, type: "remove", body });
const add = (keys, time = 2) => ({ time, type: "add", body: { shape, ...keys } });
const stop = (body) => ({ time: 1, type: "setVelocity", body, velocity: [0, 0, 0] });
const blast = { time: 1, type: "explosion", position: [0, 0, 0], radius: 1 };

test.each([
  [[push("bal")], '[0].body: no body is named "bal". Did you mean "ball"?'],
  [[push("crate_3")], '[0].body: no body is named "crate_3". The copies run from "crate_0" to'],
  [[push("ball", 3), remove("ball", 2)], '[0].body: "ball" is gone by then: it is removed at 2 s.'],
  [[remove("crate", 0), push("crate_1")], '[1].body: "crate_1" is gone by then'],
  [[add({ name: "b" }), push("b")], '[1].body: "b" is not there yet: it is added later, at 2 s.'],
  [[add({ name: "ball" })], '[0].body.name: bodies[0] already uses the name "ball".'],
  [[add({ mass: -1 })], "[0].body.mass: must be positive"],
  [[add({ material: "wod" })], '[0].body.material: no material is named "wod".'],
  [[add({ repeat: { type: "row", count: 2 } })], "[0].body.repeat: a row needs"],
  [[push("post")], '[0].body: "post" is static, and an impulse moves only a dynamic body.'],
  [[stop("post")], '[0].body: "post" is static, and cannot move.'],
  [[stop("lift")], '[0].body: "lift" follows keyframes'],
  [[push("ball", -1)], "[0].time: must be from 0 to 86400 s, not -1."],
  [[{ ...push("ball"), type: "impluse" }], '[0].type: must be "impulse", '],
  [[{ ...push("ball"), impulse: undefined }], '[0]: give "impulse", "angularImpulse" or both.'],
  [[blast], '[0]: give its strength as either "speed" or "impulse".'],
  [[{ ...blast, sped: 1 }], '[0].sped: unknown key "sped". Did you mean "speed"?'],
])("the timeline %j is refused before anything plays", (timeline, message) => {
  expect(() => new Scene({ bodies, timeline })).toThrow(`timeline${message}`);
});

const up = { time: 1, position: [0, 1, 0] };

test.each([
  [{ keyframes: [up], type: "dynamic" }, "keyframes: only a kinematic body follows keyframes."],
  [{ keyframes: [up], velocity: [1, 0, 0] }, "velocity: the keyframes decide"],
  [{ keyframes: [] }, "keyframes: needs at least 1 entry."],
  [{ keyframes: [{ time: 1 }] }, 'keyframes[0]: give "position", "rotation" or both.'],
  [{ keyframes: [up, up] }, "keyframes[1].time: must be later than the keyframe before, at 1 s."],
  [
    { keyframes: [{ ...up, time: 1e-4 }] },
    "keyframes[0].position: getting here in time takes 10000 m/s",
  ],
  [
    { keyframes: [{ time: 1, rotation: { y: 200 } }] },
    "keyframes[0].rotation: getting here in time",
  ],
  [{ keyframes: [up], loop: "cycle" }, "loop: a cycle must end in the pose that it starts in."],
  [{ loop: "cycle" }, 'loop: there are no "keyframes" to loop.'],
])("a kinematic body with %j is refused", (keys, message) => {
  const body = { type: "kinematic", shape, ...keys };
  expect(() => new Scene({ bodies: [body] })).toThrow(`bodies[0].${message}`);
});
