import { readFileSync } from "node:fs";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addRagdoll } from "../../src/three/index.ts";
import { expectNear, G, ground, length, momentum, scale, sub, ZERO } from "../world/kit.ts";

const JUMP = "examples/characters/floaty-jump.glb";
const CLIPS = process.env.APLOMB_CLIPS;

async function stage({
  file = JUMP,
  size = [1, 1, 1],
  clip = 0,
  edit,
  fps = 60,
  world = new World({ bodies: [ground()] }),
  ...options
} = {}) {
  // Node cannot decode images.
  const loader = new GLTFLoader().register(() => ({ name: "bare", loadTexture: async () => null }));
  const { scene, animations } = await loader.parseAsync(
    new Uint8Array(readFileSync(file)).buffer,
    "",
  );
  edit?.(scene, animations[clip]);
  scene.scale.set(...size);
  scene.rotation.y = 0.7;
  const mixer = new THREE.AnimationMixer(scene);
  const action = mixer.clipAction(animations[clip]).play();
  const ragdoll = await addRagdoll(world, scene, options);
  const bones = scene.getObjectsByProperty("isBone", true);
  const places = () => bones.map((bone) => bone.getWorldPosition(new THREE.Vector3()).toArray());
  /** The farthest that a bone moves on each frame. */
  function play(seconds, each) {
    return Array.from({ length: Math.round(seconds * fps) }, () => {
      const before = places();
      each?.();
      mixer.update(1 / fps);
      world.advance(1 / fps);
      ragdoll.update(1 / fps);
      return Math.max(...places().map((place, i) => length(sub(place, before[i]))));
    });
  }
  return { world, scene, mixer, action, ragdoll, bones, places, play };
}

const heightsOf = (places) => places().map(([, y]) => y);
const speedOf = ({ bodies }) =>
  scale(momentum(bodies), 1 / bodies.reduce((sum, { mass }) => sum + mass, 0));

function toCentimeters(scene, { tracks }) {
  scene.traverse(({ position, geometry, skeleton }) => {
    position.multiplyScalar(100);
    geometry?.scale(100, 100, 100);
    for (const { elements } of skeleton?.boneInverses ?? [])
      for (const i of [12, 13, 14]) elements[i] *= 100;
  });
  for (const track of tracks.filter(({ name }) => name.endsWith(".position")))
    track.values = track.values.map((value) => 100 * value);
}

const CASES = [
  ["the example", {}],
  ["a mirrored giant at 144 fps", { size: [2, 2, -2], fps: 144 }],
  ["a child in centimetres", { size: [0.006, 0.006, 0.006], edit: toCentimeters }],
  ...(CLIPS
    ? [
        ["CesiumMan", { file: `${CLIPS}/CesiumMan.glb` }],
        [
          "RobotExpressive",
          { file: `${CLIPS}/RobotExpressive.glb`, size: [0.4, 0.4, 0.4], clip: 10 },
        ],
        ["Fox", { file: `${CLIPS}/Fox.glb`, size: [0.5, 0.5, 0.5], clip: 1 }],
      ]
    : []),
];

test.each(CASES)(
  "%s falls with no pop, lies still, and fades back to its animation",
  async (_, keys) => {
    const [live, twin] = [await stage(keys), await stage(keys)];
    const { ragdoll, world, places, play } = live;
    const usual = Math.max(...play(0.45).slice(-3));
    const [before, tall] = [places(), Math.max(...heightsOf(places))];
    ragdoll.weight = 1;
    ragdoll.update(0);
    places().forEach((place, i) => expectNear(place, before[i], 1e-4));
    expect(play(0.02)[0]).toBeLessThan(1.5 * usual + 0.003);
    ragdoll.body(live.bones[1]).applyImpulse([ragdoll.body(live.bones[1]).mass * 4, 0, 0]);
    play(6);
    expect(Math.max(...play(0.1))).toBeLessThan(1e-3);
    expect(ragdoll.centerOfMass[1]).toBeLessThan(0.3 * tall);
    expect(Math.min(...heightsOf(places))).toBeGreaterThan(-0.1 * tall);
    ragdoll.fadeTo(0, 1);
    expect(Math.max(...play(1.1))).toBeLessThan(0.08 * tall);
    twin.mixer.setTime(live.mixer.time);
    places().forEach((place, i) => expectNear(place, twin.places()[i], 1e-4));
    expect([world.bodies.length, world.joints.length]).toEqual([1, 0]);
  },
);

test.each([60, 144])("at %s fps it flies on with the speed that it was carried at", async (fps) => {
  const { scene, action, ragdoll, places, play } = await stage({ world: new World(), fps });
  action.paused = true;
  const carry = () => (scene.position.x += 4 / fps);
  play(0.11, carry);
  const [before, start] = [places(), ragdoll.centerOfMass];
  ragdoll.weight = 1;
  expect(start).toBeUndefined();
  expectNear(speedOf(ragdoll), [4, 0, 0], 1e-3);
  // The character's own object goes on moving, which the ragdoll must not feel.
  for (const move of play(0.05, carry)) expectNear(move, 4 / fps, 0.5 / fps);
  play(0.45, carry);
  const time = 0.5 - 1 / 60;
  places().forEach((place, i) =>
    expectNear(sub(place, before[i]), [4 * time, (-G * time * time) / 2, 0], 0.1),
  );
});

test("it takes on the character's spin, but not a teleport", async () => {
  const { scene, action, ragdoll, play } = await stage({ world: new World() });
  action.paused = true;
  play(0.1, () => (scene.rotation.y += 2 / 60));
  ragdoll.weight = 1;
  for (const body of ragdoll.bodies) expectNear(body.angularVelocity, [0, 2, 0], 0.25);
  ragdoll.weight = 0;
  play(0.1);
  play(1 / 60, () => (scene.position.z += 30));
  ragdoll.weight = 1;
  expectNear(speedOf(ragdoll), ZERO, 1e-3);
});

test("a held weight stays between the two poses, even where the mixer writes nothing", async () => {
  const { action, ragdoll, bones, places, play } = await stage();
  action.paused = true;
  play(0.1);
  const [standing, turns] = [places(), bones.map((bone) => bone.quaternion.clone())];
  ragdoll.weight = 1;
  play(6);
  const angles = () =>
    bones.map((bone, i) => bone.quaternion.clone().normalize().angleTo(turns[i].normalize()));
  const whole = angles();
  ragdoll.weight = 0.25;
  play(0.2);
  expectNear(angles(), scale(whole, 0.25), 0.01);
  ragdoll.remove();
  places().forEach((place, i) => expectNear(place, standing[i], 1e-6));
});

test("a large head stays out of the floor", async () => {
  const helmet = new THREE.Mesh(new THREE.SphereGeometry(0.4));
  const edit = (scene) =>
    scene
      .getObjectsByProperty("isBone", true)
      .find(({ name }) => /head$/i.test(name))
      .add(helmet);
  const { ragdoll, play } = await stage({ edit });
  ragdoll.weight = 1;
  ragdoll.body("head").applyImpulse([20, 0, 0]);
  play(4);
  expectNear(helmet.getWorldPosition(new THREE.Vector3()).y, 0.4, 0.1);
});

test("a crowd shares a world, and a rewind does no harm", async () => {
  const world = new World({ bodies: [ground()] });
  const mark = world.checkpoint();
  const crowd = await Promise.all([0, 1, 2].map(() => stage({ world, mass: 60 })));
  for (const { ragdoll } of crowd) ragdoll.weight = 1;
  expectNear(
    world.bodies.slice(1).reduce((sum, { mass }) => sum + mass, 0),
    180,
    0.01,
  );
  const [{ ragdoll, play }] = crowd;
  expect(ragdoll.bodies).toContain(ragdoll.body("leftHand"));
  world.rewind(mark);
  play(0.1);
  expect(ragdoll.bodies).toEqual([]);
  ragdoll.remove();
});

test("bad input is refused", async () => {
  await expect(addRagdoll(new World(), new THREE.Group())).rejects.toThrow(/has no bones/);
  await expect(stage({ size: [100, 100, 100] })).rejects.toThrow(/set its scale to 0.01/);
  await expect(stage({ strenght: 1 })).rejects.toThrow(/Did you mean "strength"/);
  const { ragdoll } = await stage();
  expect(() => ragdoll.fadeTo(2)).toThrow(/weight/);
  expect(() => ragdoll.body("chest")).toThrow(/Raise its weight/);
});
