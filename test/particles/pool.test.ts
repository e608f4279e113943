import { expect, test } from "vitest";
import { ParticleSystem } from "../../src/particles/index.ts";
import { playScene } from "../../src/scene/index.ts";
import { Scrubber } from "../../src/simulation/scrubber.ts";
import { IDLE_FORCE } from "./particles.ts";

const SPRAY = {
  birthRate: 3001,
  life: [0.01, 0.6],
  speed: [1, 3],
  spread: 1,
  size: [0.1, 0.2],
  planes: [{}],
};

/** In a scene, a small pool has no room kept for `emit`. */
function inScene(entry) {
  const player = playScene({ particles: [entry] });
  const scrubber = new Scrubber(player);
  return {
    seek: (time) => scrubber.seek(time),
    frame: () => player.frame(scrubber.blend),
    hash: () => player.hash(),
  };
}

const bitsOf = (system) =>
  system
    .frame()
    .swarms.map(({ count, ids, positions, sizes }) =>
      [ids.subarray(0, count), positions.subarray(0, 3 * count), sizes.subarray(0, count)].map(
        (list) => Buffer.from(list.slice().buffer).toString("base64"),
      ),
    );

test.each([[[]], [IDLE_FORCE]])(
  "lives of any range take under 128 bytes each, with forces %j",
  (forces) => {
    for (const life of [
      [0.75, 1.25],
      [0.001, 1],
    ]) {
      const system = new ParticleSystem({
        birthRate: (200_000 / (life[0] + life[1])) * 2,
        life,
        forces,
      });
      const { positions } = system.frame().swarms[0];
      expect(positions.buffer.byteLength / 200_000).toBeLessThan(128);
    }
  },
);

test.each([
  {},
  { forces: IDLE_FORCE },
  { bursts: [{ count: 300, every: 0.25 }] },
  { onDeath: [{ count: 1, life: [0.01, 0.6] }] },
])("a pool that sheds its dead shows what a roomy one does, with %j", (keys) => {
  const onDeath = (keys.onDeath ?? []).map((child) => ({ ...child, capacity: 9000 }));
  const tight = inScene({ ...SPRAY, ...keys });
  const roomy = inScene({ ...SPRAY, ...keys, capacity: 9000, onDeath });
  expect(tight.frame().swarms[0].description.capacity).toBeLessThan(
    3001 * 0.6 + (keys.bursts ? 900 : 0),
  );
  const times = Array.from({ length: 40 }, (_, i) => i * 0.037);
  for (const time of [...times, 1.44, 1.43, 1.42, 1.41, 0.9, 2.5]) {
    for (const system of [tight, roomy]) system.seek(time);
    expect(bitsOf(tight)).toEqual(bitsOf(roomy));
  }
  const fresh = inScene({ ...SPRAY, ...keys });
  fresh.seek(2.5);
  expect(tight.hash()).toBe(fresh.hash());
});

test("a full pool in closed form holds the last born, whichever way time goes", () => {
  const system = new ParticleSystem({ birthRate: 1000, life: 10, capacity: 7 });
  for (const born of [1000, 1003, 998, 999, 3, 500]) {
    system.seek(born / 1000);
    const { ids, count } = system.frame().swarms[0];
    expect([ids[0], ids[count - 1]]).toEqual([Math.max(born - 6, 0), born]);
  }
});

test("an early start replays only the lives that reach time 0, and shows the same", () => {
  let calls = 0;
  const definition = {
    ...SPRAY,
    birthRate: 100,
    forces: IDLE_FORCE,
    onDeath: [{ count: 1, life: 0.4 }],
  };
  const early = new ParticleSystem({
    ...definition,
    start: -5,
    position: () => (calls++, [0, 0, 0]),
  });
  expect(calls).toBeLessThan(110);
  const played = new ParticleSystem(definition);
  played.seek(5);
  const sizesOf = (system) =>
    system.frame().swarms.map(({ sizes, count }) => sizes.slice(0, count));
  expect(sizesOf(early)).toEqual(sizesOf(played));
});

test("a system with few births of its own has room for what is emitted, and for its children", () => {
  const system = new ParticleSystem({ bursts: [{ count: 5 }], life: 0.1, onDeath: [{ count: 2 }] });
  system.emit(100);
  expect(system.frame().swarms[0].count).toBe(105);
  system.advance(0.2);
  expect(system.frame().swarms[1].count).toBe(210);
});
