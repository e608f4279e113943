import { describe, expect, test } from "vitest";
import { meshOf } from "../../src/clip/meshes/mesh-of.ts";
import { World } from "../../src/index.ts";
import { bake, playScene } from "../../src/scene/index.ts";
import { readNestedPose } from "../../src/simulation/poses.ts";
import { playExample } from "../bake/example-scenes.ts";
import { corners, distance, dot, place, turn } from "../bake/geometry.ts";
import { openGlb } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";

const SIZE = [0.6, 0.6, 0.6];
const floor = { name: "floor", type: "static", shape: { type: "plane" } };
const cube = (own = {}) => ({
  name: "it",
  shape: { type: "box", size: SIZE },
  position: [0, 1.5, 0],
  rotation: turn([1, 2, 3], 0.9),
  look: { squash: "soft" },
  ...own,
});
const ball = (own = {}) => cube({ shape: { type: "sphere", radius: 0.3 }, ...own });

const drawn = (pose, point) => place(pose, place({ rotation: pose.inner }, point));
const volumeOf = ({ scale }) => scale[0] * scale[1] * scale[2];
const pointsOf = (shape) => {
  const { positions } = meshOf(shape);
  return Array.from({ length: positions.length / 3 }, (_, i) => [
    ...positions.slice(3 * i, 3 * i + 3),
  ]);
};

function poseOf(player, name = "it", blend = 1) {
  const frame = player.frame(blend);
  return readNestedPose(
    frame,
    frame.objects.findIndex((object) => object.name === name),
  );
}

function record(player, steps, name = "it") {
  return Array.from({ length: steps }, () => {
    player.step();
    const { position, rotation } = player.world.body(name);
    return { ...poseOf(player, name), rigid: { position, rotation } };
  });
}

async function table(player, fps) {
  const text = new TextDecoder().decode(await bytesOf(bake(player, { format: "csv", fps })));
  const [header, ...lines] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const value = (cell, i) => [header[i], header[i] === "name" ? cell : Number(cell)];
  return lines.map((cells) => Object.fromEntries(cells.map(value)));
}

describe("the squash rule in a scene", () => {
  test.each([24, 997])(
    "keeps volume and stays above the floor at %d frames a second",
    async (fps) => {
      const rows = await table(await playExample("squash.json"), fps);
      expect([...new Set(rows.map(({ name }) => name))]).toEqual(["hard", "elastic", "soft"]);
      expect(rows.filter(({ sx, sy, sz }) => Math.abs(sx * sy * sz - 1) > 1e-12)).toEqual([]);
      expect(rows.filter(({ y, sy }) => y - sy * 0.25 < 0)).toEqual([]);
      expect(Math.min(...rows.map(({ sy }) => sy))).toBeLessThan(0.6);
    },
  );

  test("refuses a start in the floor, and a look that is for bodies", () => {
    const play = (rule) => () => playScene({ rules: [{ type: "squash", ...rule }] });
    expect(play({ position: [0, 1.1, 0], floor: 1 })).toThrow(/position\[1\]: .* at least 1.25/);
    expect(play({ look: { squash: "soft" } })).toThrow(/look.squash/);
  });
});

describe("the squash look", () => {
  test("leaves the physics alone", () => {
    const [squashy, plain] = [cube(), cube({ look: {} })].map((it) =>
      playScene({ bodies: [floor, it] }),
    );
    record(squashy, 120);
    record(plain, 120);
    expect(squashy.world.hash()).toBe(plain.world.hash());
    expect(squashy.hash()).toBe(plain.hash());
    expect(plain.frame(1).inner).toBeUndefined();
  });

  test("flattens a spinning ball along a slope's normal, as deep as its spring says", () => {
    const slope = { ...floor, rotation: turn([1, 0, 2], 0.6) };
    const normal = place(slope, [0, 1, 0]);
    const it = ball({
      position: normal,
      velocity: normal.map((part) => -4 * part),
      angularVelocity: [3, 9, 1],
      friction: 0,
      restitution: 0.7,
      look: { squash: { frequency: 5, dampingRatio: 0.35 } },
    });
    const poses = record(playScene({ gravity: [0, 0, 0], rate: 480, bodies: [slope, it] }), 160);
    const across = ({ rotation, scale }) =>
      Math.hypot(
        ...[0, 1, 2].map((axis) =>
          dot(
            normal,
            place(
              { rotation, scale },
              [0, 1, 2].map((i) => +(i === axis)),
            ),
          ),
        ),
      );
    const least = Math.min(...poses.map(across));
    expect(least).toBeCloseTo(Math.exp((-0.6355 * 4) / (10 * Math.PI * 0.3)), 3);
    const squashed = poses.filter((pose) => across(pose) < 0.999);
    expect(squashed.length).toBeGreaterThan(45);
    for (const pose of squashed) {
      expect(volumeOf(pose)).toBeCloseTo(1, 9);
      expect(Math.min(...pose.scale)).toBeCloseTo(across(pose), 5);
      expect(Math.abs(dot(pose.position, normal) - 0.3 * across(pose))).toBeLessThan(0.001);
    }
  });

  test.each([
    { type: "box", size: SIZE },
    { type: "capsule", radius: 0.2, height: 0.5 },
    { type: "cylinder", radius: 0.3, height: 0.5 },
    { type: "cone", radius: 0.3, height: 0.6 },
    { type: "hull", points: corners(SIZE).flatMap(([x, y, z]) => [x + 1, y, z]) },
  ])("keeps a tumbling $type on the floor, and ends in its true pose", (shape) => {
    const player = playScene({
      bodies: [floor, cube({ shape, position: [0, 2.5, 0], restitution: 0.3 })],
    });
    const points = pointsOf(player.world.body("it").shape);
    const poses = record(player, 300);
    const lowest = (pose) => Math.min(...points.map((point) => drawn(pose, point)[1]));
    const first = poses.findIndex(({ scale }) => scale[1] < 1);
    expect(poses[first + 3].scale[1]).toBeLessThan(0.8);
    for (const pose of poses.slice(first, first + 7)) expect(lowest(pose)).toBeLessThan(0.006);
    for (const pose of poses.slice(0, 120)) {
      expect(lowest(pose)).toBeGreaterThan(Math.min(lowest(pose.rigid), 0) - 0.002);
    }
    const last = poses.at(-1);
    expect(distance(drawn(last, points[0]), place(last.rigid, points[0]))).toBeLessThan(1e-3);
  });

  test.each([
    ["above", [0, 1.2, 0], [0, -6, 0], 1],
    ["the side", [-0.8, 0.35, 0], [8, 0, 0], 0],
  ])("keeps a crate on the floor when it is hit from %s", (_, position, velocity, axis) => {
    const crate = cube({ position: [0, 0.3, 0], rotation: undefined, friction: 0 });
    const stone = { shape: { type: "sphere", radius: 0.2 }, mass: 400, position, velocity };
    const poses = record(playScene({ bodies: [floor, crate, stone] }), 25);
    expect(Math.min(...poses.map(({ scale }) => scale[axis]))).toBeLessThan(0.85);
    const lowest = (pose) => Math.min(...corners(SIZE).map((corner) => drawn(pose, corner)[1]));
    for (const pose of poses) expect(lowest(pose)).toBeCloseTo(lowest(pose.rigid), 2);
  });

  test("keeps two balls touching while they squash each other", () => {
    const bodies = [-1, 1].map((side) =>
      ball({
        name: `${side}`,
        position: [side, 0, 0],
        velocity: [-3 * side, 0, 0],
        restitution: 0.8,
      }),
    );
    const player = playScene({ gravity: [0, 0, 0], bodies });
    record(player, 18, "1");
    const [left, right] = [poseOf(player, "-1"), poseOf(player, "1")];
    expect(left.scale[0]).toBeLessThan(0.85);
    expect(right.position[0] - left.position[0]).toBeCloseTo(
      0.3 * (left.scale[0] + right.scale[0]),
      2,
    );
  });

  test("dents a static body toward its far side", () => {
    const pad = cube({ type: "static", position: [0, 0.3, 0], rotation: undefined });
    const stone = { shape: { type: "sphere", radius: 0.2 }, position: [0, 2, 0] };
    const poses = record(playScene({ bodies: [pad, stone] }), 40);
    expect(Math.min(...poses.map(({ scale }) => scale[1]))).toBeLessThan(0.8);
    for (const { position, scale } of poses) expect(position[1]).toBeCloseTo(0.3 * scale[1], 6);
  });

  test("never jumps from one step to the next, and is the same after a rewind", async () => {
    const player = await playExample("squashy.json");
    record(player, 45, "cube");
    const mark = player.checkpoint();
    const between = poseOf(player, "cube", 0.5);
    expect(Math.min(...between.scale)).toBeLessThan(0.99);
    const poses = record(player, 90, "cube");
    player.rewind(mark);
    expect(poseOf(player, "cube", 0.5)).toEqual(between);
    expect(record(player, 90, "cube")).toEqual(poses);
    player.rewind(mark);
    for (const pose of poses.slice(0, -1).entries()) {
      const end = poseOf(player, "cube");
      player.step();
      const start = poseOf(player, "cube", 0);
      expect(distance(drawn(end, SIZE), drawn(start, SIZE)), `step ${pose[0]}`).toBeLessThan(1e-4);
    }
  });

  test("is carried by a snapshot", () => {
    const looks = [{ squash: "soft" }, { squash: { frequency: 6 } }, {}];
    const world = new World({ bodies: looks.map((look, i) => cube({ name: `${i}`, look })) });
    const copy = new World();
    copy.restore(world.snapshot());
    expect(copy.bodies.map(({ look }) => look.squash)).toEqual(looks.map(({ squash }) => squash));
  });

  test("names what is wrong with it", () => {
    const add = (squash) => () => new World({ bodies: [cube({ look: { squash } })] });
    expect(add("sotf")).toThrow(/look.squash: .*"soft"/);
    expect(add({ frequency: -1 })).toThrow(/look.squash.frequency: /);
    expect(add(true)).toThrow(/look.squash: .*"hard"/);
  });
});

describe("a bake of the squash look", () => {
  test("holds the tolerance on the combined shape, and turns truly between keys", async () => {
    const glb = await openGlb(
      await bytesOf(bake(await playExample("squashy.json"), { format: "glb" })),
    );
    expect(glb.node("cube").getMesh()).toBeNull();
    expect(glb.node("cube").listChildren()).toEqual([glb.node("cube (1)")]);
    const baked = (time) => ({
      ...glb.pose("cube", time),
      inner: glb.pose("cube (1)", time).rotation,
    });
    const error = (a, b) =>
      Math.max(...corners(SIZE).map((at) => distance(drawn(a, at), drawn(b, at))));
    const turnOf = ({ rotation, inner }) => ({ rotation, inner });
    const player = await playExample("squashy.json");
    for (let step = 1; step <= 240; step++) {
      player.step();
      expect(error(baked(step / 60), poseOf(player, "cube"))).toBeLessThan(0.001);
      const halfway = poseOf(player, "cube", 0.5);
      expect(error(turnOf(baked((step - 0.5) / 60)), turnOf(halfway))).toBeLessThan(0.01);
    }
  });

  test("follows a name that comes back in a squash look", async () => {
    const scene = {
      duration: 1.5,
      bodies: [floor, cube({ look: {} })],
      timeline: [
        { time: 0.2, type: "remove", body: "it" },
        { time: 0.4, type: "add", body: cube() },
      ],
    };
    const glb = await openGlb(await bytesOf(bake(playScene(scene), { format: "glb" })));
    const rows = await table(playScene(scene), 60);
    expect(glb.node("it (1)").listChildren()).toHaveLength(2);
    expect(Math.min(...rows.map(({ sy }) => sy))).toBeLessThan(0.8);
    for (const { time, x, y, z, qx, qy, qz, qw, sx, sy, sz, ix, iy, iz, iw } of rows) {
      const row = {
        position: [x, y, z],
        rotation: [qx, qy, qz, qw],
        scale: [sx, sy, sz],
        inner: [ix, iy, iz, iw],
      };
      const baked = { ...glb.pose("it", time), inner: glb.pose("it (1)", time).rotation };
      expect(distance(drawn(baked, [0.3, 0.3, 0.3]), drawn(row, [0.3, 0.3, 0.3]))).toBeLessThan(
        0.001,
      );
    }
  });
});
