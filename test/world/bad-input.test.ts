import { Vector3 } from "three";
import { expect, test } from "vitest";
import { InputError, World } from "../../src/index.ts";
import { addRig } from "../../src/rigs/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { ball, box, crate, floor, ground, make, run, sphere, X } from "./kit.ts";

const added =
  (keys) =>
  ({ world }) =>
    world.addBody({ shape: sphere(1), ...keys });

test.each([
  ['unknown key "postion". Did you mean "position"?', added({ postion: X })],
  ["shape.size[1]: must be positive", added({ shape: box(1, -1, 1) })],
  ["mass: must be a finite number, not Infinity", added({ mass: Infinity })],
  ['already named "ball"', added({ name: "ball" })],
  ["aplomb/scene", added({ repeat: {} })],
  ['no body is named "bal". Did you mean "ball"?', ({ world }) => world.body("bal")],
  ["remove() takes", ({ world }) => world.remove("ball")],
  ["not in this world", ({ world }) => world.remove(make([floor()]).floor)],
  ["no checkpoint of this world", ({ world }) => world.rewind(new World().checkpoint())],
  ["no checkpoint of this world", ({ world }) => world.rewind(undefined)],
  ["seconds: must be a finite number, not NaN", ({ world }) => world.advance(NaN)],
  ["seconds: ", ({ world }) => world.advance(-0.1)],
  ["seconds: ", ({ world }) => world.advance()],
  ["gravity[1]: ", ({ world }) => (world.gravity = [1, NaN, 0])],
  ["timeScale: ", ({ world }) => (world.timeScale = -1)],
  ["maxElapsed: ", ({ world }) => (world.maxElapsed = NaN)],
  ["blend: ", ({ world }) => world.transformsAt(2)],
  ['Did you mean "afterStep"?', ({ world }) => world.on("afterstep", () => {})],
  ['no event "collide". Use "contactBegin", ', ({ world }) => world.on("collide", () => {})],
  ['look.color: a colour is text. Write "#00ff88".', added({ look: { color: 0x00ff88 } })],
  ["Give its .toArray().", ({ ball }) => ball.applyImpulse(new Vector3())],
  [
    "Give the handle's .name.",
    ({ world, ball, floor }) => world.addJoint({ type: "fixed", bodies: [ball, floor] }),
  ],
  ["world: must be a World, not an object. Give its .world.", (made) => addRig(made, {})],
  ["world: must be a World", ({ ball }) => addSoftBody(ball, { type: "cloth" })],
  ["handler: must be a function", ({ world }) => world.on("afterStep")],
  ["position[2]: ", ({ ball }) => (ball.position = [1, 1, Infinity])],
  ["position: must be 3 numbers", ({ ball }) => (ball.position = { x: 1, y: 2, z: 3 })],
  ["rotation: a quaternion of zero length", ({ ball }) => (ball.rotation = [0, 0, 0, 0])],
  ["velocity[0]: ", ({ ball }) => (ball.velocity = [1e9, 0, 0])],
  ["angularVelocity: ", ({ ball }) => (ball.angularVelocity = [1, 2])],
  ["friction: ", ({ ball }) => (ball.friction = -1)],
  ["restitution: ", ({ ball }) => (ball.restitution = "1")],
  ["linearDamping: ", ({ ball }) => (ball.linearDamping = -1)],
  ["impulse[0]: ", ({ ball }) => ball.applyImpulse([NaN, 0, 0], X)],
  ["point[1]: ", ({ ball }) => ball.applyImpulse(X, [0, NaN, 0])],
  ["point: ", ({ ball }) => ball.applyForce(X, [0])],
  ["torque: ", ({ ball }) => ball.applyTorque(5)],
  ['"floor" is static', ({ floor }) => (floor.velocity = X)],
  ['"floor" is static', ({ floor }) => floor.applyImpulse(X)],
  ['"lift" is kinematic', ({ lift }) => lift.applyForce(X)],
  ['"ball" is dynamic', ({ ball }) => ball.moveTo(X)],
  ["rotation: ", ({ lift }) => lift.moveTo(X, [0, 0, 0, 0])],
])("refused, with nothing changed: %s (%#)", (message, act) => {
  const bodies = [floor(), ball(), crate({ name: "lift", type: "kinematic", position: [5, 5, 5] })];
  const [made, untouched] = [make(bodies), make(bodies)];
  const outcome = ({ world }) => [
    world.hash(),
    world.addBody({ shape: box(1) }).name,
    world.advance(0.1),
    world.hash(),
  ];
  for (const { world } of [made, untouched]) run(world, 1);
  expect(() => act(made)).toThrow(InputError);
  expect(() => act(made)).toThrow(message);
  expect(outcome(made)).toEqual(outcome(untouched));
});

test.each([
  [1e-4, { density: 1e-3 }],
  [1e-4, { mass: 1e12 }],
  [1e5, { density: 1e9 }],
  [1e5, { mass: 1e-9 }],
])("a box %f m wide with %j lands without a NaN", (size, keys) => {
  const dropped = crate({ shape: box(size), position: [0, size, 0], angularVelocity: [1, 2, 3] });
  const { world, crate: body } = make([ground(), { ...dropped, ...keys }]);
  run(world, 1);
  expect([...world.transforms, ...body.velocity].every(Number.isFinite)).toBe(true);
  // A resting contact gives 0.13 mm, whatever the size.
  expect(body.position[1]).toBeGreaterThan(size / 2 - 2e-4 - 0.01 * size);
});

test("a body's type and sensor cannot be assigned", () => {
  const { ball: body } = make([ball()]);
  expect(() => (body.type = "static")).toThrow(TypeError);
  expect(() => (body.sensor = true)).toThrow(TypeError);
  expect({ ...body }).toMatchObject({ type: "dynamic", sensor: false });
});
