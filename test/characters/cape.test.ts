import { readFileSync } from "node:fs";
import { Box3, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { loadScene, playScene } from "../../src/scene/index.ts";
import { distance } from "../bake/geometry.ts";
import { pointsOf, run, sceneOf } from "./kit.ts";

const FILE = "examples/cape.json";

async function playCape(keys = "") {
  const text = readFileSync(FILE, "utf8").replace('"pins"', `${keys}"pins"`);
  return playScene(await loadScene(text, { file: FILE, read: async (path) => readFileSync(path) }));
}

function trianglesOf({ positions, description: { indices } }) {
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const corners = [0, 1, 2].map((k) =>
      new Vector3().fromArray(positions, 3 * indices[3 * i + k]),
    );
    return { corners, box: new Box3().setFromPoints(corners) };
  });
}

function pierces([a, b, c], other) {
  const hit = new Vector3();
  return [
    [a, b],
    [b, c],
    [c, a],
  ].some(([from, to]) => {
    const ray = new Ray(from, to.clone().sub(from).normalize());
    return (
      ray.intersectTriangle(...other, false, hit) && hit.distanceTo(from) < to.distanceTo(from)
    );
  });
}

/** How many of the cape's triangles go through the runner's skin, by three.js's rays. */
function crossings(player) {
  const [cape, skin] = player.frame(1).meshes.map(trianglesOf);
  return cape.filter(({ corners, box }) =>
    skin.some(
      (other) =>
        box.intersectsBox(other.box) &&
        (pierces(corners, other.corners) || pierces(other.corners, corners)),
    ),
  ).length;
}

test("a cape follows the runner, and limbs that would go through it push it aside", async () => {
  const [player, ghost] = [
    await playCape(),
    await playCape('"ignore": ["default"], "selfCollision": false,'),
  ];
  const [cape, chest] = [player.world.softBody("cape"), player.world.body("hero.chest")];
  const collar = () => distance(cape.positionOf(cape.pins[0].particle), chest.position);
  const start = collar();
  const found = { player: 0, ghost: 0 };
  for (let look = 0; look < 13; look++) {
    for (const [name, each] of Object.entries({ player, ghost })) {
      run(each, 3);
      found[name] += crossings(each);
    }
    expect(collar()).toBeCloseTo(start, 4);
  }
  expect(found.player).toBe(0);
  expect(found.ghost).toBeGreaterThan(20);
  // A second at 3 m/s, after the lead-in.
  expect(chest.position[0]).toBeCloseTo(3, 0);
  expect(chest.position[0] - cape.centerOfMass[0]).toBeGreaterThan(0.1);
});

test("hair on the head keeps its length, and rewinds over a loop's end to the bit", async () => {
  const ends = { from: [0, 1.7, -0.13], to: [0, 1.7, -0.53] };
  const pins = [{ select: "roots", body: "hero.head" }];
  const softBodies = [{ type: "strand", name: "tail", ...ends, segments: 10, pins }];
  const player = playScene(await sceneOf({ leadIn: 0.2 }, { softBodies }));
  run(player, 40);
  const mark = player.checkpoint();
  run(player, 30);
  const hash = player.hash();
  player.rewind(mark);
  run(player, 30);
  expect(player.hash()).toBe(hash);
  const points = pointsOf(player.world.softBody("tail").positions);
  const length = points.slice(1).reduce((sum, point, i) => sum + distance(point, points[i]), 0);
  expect(length).toBeCloseTo(0.4, 2);
  expect(distance(points[0], player.world.body("hero.head").position)).toBeCloseTo(
    Math.hypot(0.15, 0.13),
    3,
  );
});

test("a pin to a bone that is not there names the nearest", async () => {
  const softBodies = [{ type: "cloth", pins: [{ select: "top", body: "hero.chset" }] }];
  await expect(sceneOf({}, { softBodies })).rejects.toThrow(/pins\[0\]\.body: .*"hero\.chest"/);
});
