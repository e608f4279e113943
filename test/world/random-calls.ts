// A seeded user who calls everything, with valid input, in any order.
import { expect } from "vitest";
import { add, compound, crate, dice, G, ground, record, run, terrain, X } from "./kit.ts";
import { CONVEX } from "./queries/solids.ts";

const LAYERS = ["default", "red", "blue"];
const EVENTS = [
  "contactBegin",
  "contactEnd",
  "hit",
  "sensorEnter",
  "sensorExit",
  "sleep",
  "wake",
  "jointBreak",
];

function definitionsFrom(random) {
  const { between, vector, pick, direction, rotation } = random;
  /** Each key, one time in three. */
  const some = (keys) => Object.fromEntries(Object.entries(keys).filter(() => between(0, 3) < 1));
  const place = () => add(vector(2.5), [0, 2, 0]);
  const convex = () => pick(Object.values(CONVEX))(random);
  const child = () => ({ shape: convex(), position: vector(0.5), rotation: rotation() });
  const shape = () => (between(0, 6) < 1 ? compound(child(), child(), child()) : convex());
  const surface = () => terrain(pick(["mesh", "heightfield"]), 6, 4, () => between(-0.5, 0.5));
  const limits = () => [between(-1.2, 0), between(0, 1.2)];
  const motor = () => ({
    ...pick([{ speed: between(-5, 5) }, { target: between(0, 1) }]),
    ...some({ maxForce: between(0, 1e4) }),
  });
  const spring = () =>
    pick([
      { frequency: between(0.1, 50) },
      { stiffness: 10 ** between(0, 8), damping: between(0, 99) },
    ]);
  const parts = () => some({ limits: limits(), motor: motor(), spring: spring() });
  const sixAxes = () =>
    ["x", "y", "z", "rx", "ry", "rz"].map((axis) => [axis, pick(["locked", "free", parts()])]);
  const settings = () => ({
    friction: between(0, 2),
    restitution: between(0, 1.2),
    linearDamping: between(0, 3),
    gravityScale: between(-1, 3),
    rollingResistance: between(0, 0.5),
    surfaceVelocity: vector(3),
    layer: pick(LAYERS),
    ignore: [pick(LAYERS.slice(1))],
  });
  const dynamic = () => ({
    shape: shape(),
    mass: 10 ** between(-1, 3),
    ...some({
      velocity: vector(30),
      angularVelocity: vector(20),
      bullet: true,
      centerOfMass: vector(0.1),
    }),
    ...some(some({ lockPosition: [pick([..."xyz"])], lockRotation: [pick([..."xyz"])] })),
  });
  const scenery = () => ({ type: pick(["static", "kinematic"]), shape: pick([shape, surface])() });
  const sensor = () => ({ type: pick(["static", "kinematic"]), shape: shape(), sensor: true });
  const body = () => ({
    position: place(),
    rotation: rotation(),
    ...some(settings()),
    ...pick([dynamic, dynamic, dynamic, dynamic, scenery, sensor])(),
  });
  const joint = () => ({
    ...some({ breakForce: between(1, 1e5), breakTorque: between(1, 1e5), collide: true }),
    ...pick([
      { type: "fixed" },
      { type: pick(["hinge", "slider"]), axis: direction(), anchor: place(), ...parts() },
      {
        type: "ball",
        ...some({
          swing: between(0.1, 3),
          twist: limits(),
          motor: { target: rotation(), maxForce: 99 },
        }),
      },
      { type: "distance", ...some({ limits: [0, between(0.1, 4)], spring: spring() }) },
      { type: "wheel", axis: X, suspension: parts(), steering: parts(), motor: motor() },
      { type: "sixAxis", ...Object.fromEntries(sixAxes()) },
    ]),
  });
  const field = () => ({
    ...some({ layers: [pick(LAYERS)] }),
    ...pick([
      { type: "uniform", acceleration: vector(5) },
      { type: "radial", center: place(), strength: between(-30, 30), falloff: "inverseSquare" },
      {
        type: "vortex",
        center: place(),
        axis: direction(),
        strength: 9,
        radius: 4,
        falloff: "linear",
      },
      { type: "drag", linear: between(0, 99), quadratic: between(0, 9), wind: vector(9) },
      { type: "function", force: ({ mass }) => [mass, 0, 0] },
    ]),
  });
  return { place, convex, shape, parts, settings, body, joint, field, some };
}

function expectFinite(value) {
  const numbers = [value ?? []]
    .flat()
    .flatMap((item) =>
      typeof item === "number"
        ? item
        : [item.distance ?? item.depth, ...item.point, ...item.normal],
    );
  expect(numbers.find((number) => !Number.isFinite(number))).toBeUndefined();
}

/** Makes `count` calls, checks that every number stays finite, and gives the hash after each step. */
export function callAtRandom(World, { seed, count, solver }) {
  const random = dice(seed);
  const { between, vector, pick, direction, rotation } = random;
  const any = definitionsFrom(random);
  const world = new World({ solver, bodies: [ground(), crate()] });
  const hashes = [];
  let [mark, fields, markedFields] = [world.checkpoint(), [], []];

  const on = (list, act) => list.length > 0 && act(pick(list));
  const onBody = (act, ...types) =>
    on(
      world.bodies.slice(1).filter(({ type }) => types.length === 0 || types.includes(type)),
      act,
    );
  const onDynamic = (act) => onBody(act, "dynamic");
  const ray = () => ({
    origin: any.place(),
    direction: direction(),
    ...any.some({ sensors: true }),
  });
  const probe = () => ({ shape: any.convex(), position: any.place(), rotation: rotation() });
  const removeBody = () => onBody((body) => world.remove(body));

  let isReplaying = false;
  function replay() {
    isReplaying = true;
    const start = world.checkpoint();
    const future = record(world, 0.1, () => world.hash());
    world.rewind(start);
    expect(record(world, 0.1, () => world.hash())).toEqual(future);
    isReplaying = false;
  }

  const edits = [
    ...Array(3).fill(() => (world.bodies.length < 30 ? world.addBody(any.body()) : removeBody())),
    removeBody,
    () =>
      onDynamic((second) =>
        on(
          world.bodies.filter((body) => body !== second),
          (first) => world.addJoint({ bodies: [first.name, second.name], ...any.joint() }),
        ),
      ),
    () => world.joints.length > 4 && world.remove(pick(world.joints)),
    () =>
      on(
        world.joints.filter(({ type }) => type === "hinge" || type === "slider"),
        (joint) => joint.set(any.parts()),
      ),
    () =>
      fields.length < 2 ? fields.push(world.addField(any.field())) : world.remove(fields.shift()),
    () =>
      onBody((body) =>
        Object.assign(
          body,
          any.some({ ...any.settings(), position: any.place(), rotation: rotation() }),
        ),
      ),
    () => onBody((body) => (body.shape = any.shape())),
    () => onBody((body) => body.rescale(between(0.6, 1.5))),
    () =>
      onDynamic((body) =>
        body[pick(["applyImpulse", "applyForce"])](vector(20 * body.mass), any.place()),
      ),
    () =>
      onDynamic((body) => body[pick(["applyAngularImpulse", "applyTorque"])](vector(body.mass))),
    () =>
      onDynamic((body) => Object.assign(body, { velocity: vector(9), angularVelocity: vector(9) })),
    () => onBody((body) => body.moveTo(add(any.place(), vector(0.1)), rotation()), "kinematic"),
    () => (world.gravity = add(vector(2), [0, -G, 0])),
    () => expectFinite(world[pick(["raycast", "raycastAll"])](ray())),
    () =>
      expectFinite([
        ...world.raycastMany({ origins: any.place(), directions: direction() }).normals,
      ]),
    () => expectFinite(world.castShape({ ...probe(), direction: direction(), maxDistance: 9 })),
    () => expectFinite(world.overlap({ ...probe(), margin: between(0, 1) })),
    () => expectFinite(world.closestPoint({ point: any.place() })),
  ];
  const rareCalls = [
    () => ([mark, markedFields] = [world.checkpoint(mark), [...fields]]),
    () => ([, fields] = [world.rewind(mark), [...markedFields]]),
    () =>
      expect(
        world
          .debugLines({ shapes: true, bounds: true, contacts: true, joints: true })
          .positions.every(Number.isFinite),
      ).toBe(true),
    () => run(world, 0.7),
    replay,
  ];
  const calls = [...edits, ...Array(5).fill(() => world.advance(between(0, 0.05)))];

  for (const name of EVENTS)
    world.on(name, () => !isReplaying && between(0, 30) < 1 && pick(edits)());
  world.on("unstable", ({ name }) =>
    expect.fail(`${name} was set aside at step ${world.stepCount}`),
  );
  world.on("afterStep", () => {
    expectFinite(
      world.bodies.flatMap((body) => [
        ...body.position,
        ...body.rotation,
        ...body.velocity,
        ...body.angularVelocity,
      ]),
    );
    expectFinite(world.joints.flatMap(({ force, torque }) => [...force, ...torque]));
    hashes.push(world.hash());
  });
  for (let i = 0; i < count; i++) pick(between(0, 100) < 1 ? rareCalls : calls)();
  return hashes;
}
