// The kernel keeps caches between steps. A twin that has only ever seen snapshots has other ones.
import { expect, test } from "vitest";
import { Grab, World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { box, dice, floor, run, sphere } from "../world/kit.ts";

const KINDS = [
  { type: "cloth", size: [0.6, 0.6], segments: [5, 4] },
  { type: "cloth", size: [0.5, 0.5], segments: [4, 4], material: "rubber", mass: 30, tear: 0.1 },
  { type: "balloon", shape: sphere(0.15), resolution: 3 },
  { type: "jelly", shape: box(0.25), resolution: 2 },
  { type: "strand", from: [0, 0, 0], to: [0.5, 0, 0], segments: 5 },
];

/** Makes one call, which the seed and the world's state choose. */
function callAtRandom(world, seed) {
  const { between, vector, pick, rotation } = dice(seed);
  const place = () => ({
    position: [between(-0.4, 0.4), between(0.4, 1), 0],
    rotation: rotation(),
  });
  const add = () => addSoftBody(world, { ...pick(KINDS), ...place() });
  const [soft, rigid] = [pick(world.softBodies), pick(world.bodies.slice(1))];
  if (world.softBodies.length < 3) return add();
  if (!rigid) return world.addBody({ shape: box(0.15), mass: 1, ...place() });
  const select = { particle: Math.floor(between(0, soft.particleCount)) };
  pick([
    () => world.remove(pick([soft, rigid])),
    () => soft.pin({ select }),
    () => soft.pin({ select, body: rigid.name }),
    () => soft.unpin(),
    () => soft.applyImpulse(vector(soft.mass), place().position),
    () => soft.applyForce(vector(20 * soft.mass)),
    () => (soft.wind = vector(5)),
    () => (soft.ignore = pick([[], ["default"]])),
    () => (soft.positions = soft.positions.map((value) => value + 0.2)),
    () => (rigid.position = place().position),
    () => {
      const grab = new Grab(world);
      grab.hold(soft, soft.centerOfMass);
      grab.move(place().position);
      world.step();
      grab.release();
    },
  ])();
}

test.each([1, 2])(
  "after any calls, a snapshot or a rewind gives the same bits (seed %i)",
  (seed) => {
    const [world, twin] = [new World({ bodies: [floor()] }), new World()];
    for (let round = 0; round < 30; round++) {
      const play = (each) => {
        callAtRandom(each, 7919 * (1000 * seed + round));
        run(each, 3 / 60);
        return each.hash();
      };
      const mark = world.checkpoint();
      twin.restore(world.snapshot());
      const hash = play(world);
      world.rewind(mark);
      expect([play(world), play(twin)]).toEqual([hash, hash]);
      for (const { mesh } of world.softBodies) {
        expect([...mesh.positions, ...mesh.normals].every((x) => Math.abs(x) < 100)).toBe(true);
      }
    }
  },
);
