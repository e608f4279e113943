import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import fc from "fast-check";
import * as THREE from "three";
import { expect, test } from "vitest";
import { surfacesOf } from "../../src/clip/meshes/surfaces-of.ts";
import { World } from "../../src/index.ts";
import { playRule } from "../../src/rules/index.ts";
import { loadScene, parseScene, playScene } from "../../src/scene/index.ts";
import { SceneView } from "../../src/three/index.ts";
import { load, PNG } from "../models/parts.ts";

const ball = (name, position, radius = 0.5, more = {}) => ({
  name,
  shape: { type: "sphere", radius },
  position,
  ...more,
});

const meshesOf = (view) => view.children.filter((child) => child.isInstancedMesh && child.visible);

/** Every instance that is drawn. */
function instancesOf(view) {
  return meshesOf(view).flatMap((mesh) =>
    Array.from({ length: mesh.count }, (_, instanceId) => ({
      mesh,
      name: view.nameOf({ object: mesh, instanceId }),
      matrix: mesh.getMatrixAt(instanceId, new THREE.Matrix4()),
      color: `#${mesh.getColorAt(instanceId, new THREE.Color()).getHexString()}`,
    })),
  );
}

/** position · rotation · scale · inner, by three.js's own arithmetic. */
function matrixOf({ poses, inner }, index) {
  const matrix = new THREE.Matrix4().compose(
    new THREE.Vector3().fromArray(poses, 10 * index),
    new THREE.Quaternion().fromArray(poses, 10 * index + 3),
    new THREE.Vector3().fromArray(poses, 10 * index + 7),
  );
  const turn = inner ? new THREE.Quaternion().fromArray(inner, 4 * index) : new THREE.Quaternion();
  return matrix.multiply(new THREE.Matrix4().makeRotationFromQuaternion(turn));
}

const pointsOf = (positions, matrix) =>
  Array.from({ length: positions.length / 3 }, (_, i) =>
    new THREE.Vector3().fromArray(positions, 3 * i).applyMatrix4(matrix),
  );

/** Each object covers the box of the triangles that a bake has for it, and no culling can cut it. */
function expectAsBaked(view, frame) {
  const instances = instancesOf(view);
  expect(new Set(instances.map(({ name }) => name)).size).toBe(frame.objects.length);
  frame.objects.forEach(({ name, shape }, index) => {
    const baked = surfacesOf(shape).flatMap(({ positions }) =>
      pointsOf(positions, matrixOf(frame, index)),
    );
    const drawn = instances
      .filter((instance) => instance.name === name)
      .flatMap(({ mesh, matrix }) => {
        const points = pointsOf(mesh.geometry.attributes.position.array, matrix);
        const { center, radius } = mesh.boundingSphere;
        expect(points.every((point) => point.distanceTo(center) < radius + 1e-4)).toBe(true);
        return points;
      });
    const [a, b] = [baked, drawn].map((points) => new THREE.Box3().setFromPoints(points));
    expect(a.min.distanceTo(b.min) + a.max.distanceTo(b.max), name).toBeLessThan(1e-4);
  });
}

function nameBelow(view, x, z = 0) {
  view.updateMatrixWorld();
  const ray = new THREE.Raycaster(new THREE.Vector3(x, 50, z), new THREE.Vector3(0, -1, 0));
  return view.nameOf(ray.intersectObject(view)[0]);
}

const SHAPES = [
  { type: "sphere", radius: 0.3 },
  { type: "box", size: [1, 2, 3] },
  { type: "capsule", radius: 0.2, height: 1.5 },
  { type: "cylinder", radius: 0.4, height: 2 },
  { type: "cone", radius: 0.7, height: 0.5 },
  { type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3] },
  { type: "mesh", positions: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] },
  { type: "heightfield", heights: [0, 1, 0.5, 0], columns: 2, size: [4, 3] },
  { type: "plane" },
  { type: "plane", size: [3, 5] },
  {
    type: "compound",
    children: [{ shape: { type: "box", size: [1, 1, 2] }, position: [2, 0, 1] }],
  },
];

test("every shape is drawn where a bake draws it", () => {
  const rotation = [0.1, 0.5, -0.5, 0.7];
  const bodies = SHAPES.map((shape, i) => ({
    type: "static",
    shape,
    position: [i, 1, 2],
    rotation,
  }));
  const view = new SceneView({ bodies });
  expectAsBaked(view, view.player.frame(1));
  expect(meshesOf(view).every((mesh) => mesh.castShadow && mesh.receiveShadow)).toBe(true);
});

test("a falling ball is drawn between its last two steps", () => {
  const view = new SceneView({ rate: 10, bodies: [ball("ball", [0, 0, 0])] });
  view.update(0.225);
  const fallen = (seconds) => (-9.81 * seconds ** 2) / 2;
  const height = () => instancesOf(view)[0].matrix.elements[13];
  expect(height()).toBeCloseTo(0.75 * fallen(0.1) + 0.25 * fallen(0.2), 5);
  view.world.step();
  view.update();
  expect(height()).toBeCloseTo(fallen(0.3), 5);
});

test("a rule and a bare simulation are played too", () => {
  const lift = () =>
    playRule({
      state: { y: 0 },
      step: ({ y }, dt) => ({ y: y + 2 * dt }),
      pose: ({ y }) => ({ position: [0, y, 0] }),
    });
  const rule = lift();
  const bare = {
    rate: 60,
    get stepCount() {
      return rule.stepCount;
    },
    step: () => rule.step(),
    frame: (blend) => rule.frame(blend),
  };
  for (const source of [lift(), bare]) {
    const view = new SceneView(source);
    view.update(6.5 / 60);
    expect(view.follow("rule").position.y).toBeCloseTo((2 * 5.5) / 60, 9);
  }
});

test("shapes of any size and colour share meshes", () => {
  const bodies = Array.from({ length: 60 }, (_, i) => ({
    name: `#0000${(16 + i).toString(16)}`,
    look: { color: `#0000${(16 + i).toString(16)}` },
    shape: [
      { type: "sphere", radius: 1 + i },
      { type: "box", size: [1, 1 + i, 2] },
      { type: "capsule", radius: 1, height: 1 + i },
    ][i % 3],
  }));
  const view = new SceneView({ bodies });
  expect(meshesOf(view).map(({ count }) => count)).toEqual([20, 20, 20, 20, 20]);
  for (const { name, color } of instancesOf(view)) expect(color).toBe(name);
});

test("rays and the camera find bodies after they move, scenery included", () => {
  const bodies = [
    ball("shot", [0, 0, 0], 0.5, { velocity: [40, 0, 0] }),
    ball("post", [-5, 0, 0], 0.5, { type: "static" }),
  ];
  const view = new SceneView({ gravity: [0, 0, 0], bodies });
  expect([0, 10, -5].map((x) => nameBelow(view, x))).toEqual(["shot", undefined, "post"]);
  const scenery = instancesOf(view).find(({ name }) => name === "post").mesh.instanceMatrix;
  const { version } = scenery;
  view.update(0.25);
  expect(scenery.version).toBe(version);
  view.world.body("post").position = [-9, 0, 0];
  view.update();
  expect([0, 9.3, -5, -9].map((x) => nameBelow(view, x))).toEqual([
    undefined,
    "shot",
    undefined,
    "post",
  ]);
  expect(view.bounds().min.x).toBeCloseTo(-9.5, 4);
  expect(view.bounds(undefined, { movingOnly: true }).min.x).toBeCloseTo((40 * 14) / 60 - 0.5, 4);
});

test("squashed bodies and their followers have the frame's inner rotation", () => {
  const view = new SceneView(parseScene(readFileSync("examples/squashy.json", "utf8")));
  const { objects } = view.player.frame(1);
  const index = objects.findIndex(({ look, shape }) => look.squash && shape.type === "box");
  const [full, rigid] = [false, true].map((rigid) => view.follow(objects[index].name, { rigid }));
  let frame;
  do {
    view.update(0.007);
    frame = view.player.frame(view.world.blend);
  } while (Math.abs(frame.poses[10 * index + 8] - 1) < 0.1 && view.world.time < 5);
  expect(view.world.time).toBeLessThan(5);
  expectAsBaked(view, frame);
  view.updateMatrixWorld();
  const wanted = matrixOf(frame, index).elements.map((part) => expect.closeTo(part, 5));
  expect(full.matrixWorld.elements).toEqual(wanted);
  const own = new THREE.Quaternion().fromArray(
    view.world.transforms,
    7 * view.world.body(objects[index].name).index + 3,
  );
  expect(Math.abs(rigid.quaternion.dot(own))).toBeCloseTo(1, 5);
  expect(rigid.scale.toArray()).toEqual([1, 1, 1]);
});

test("whatever comes, goes, changes or is hidden, each object is drawn once, in its place", () => {
  const action = fc.record({
    kind: fc.constantFrom("toggle", "toggle", "reshape", "hide", "reveal", "clone", "dispose"),
    x: fc.nat(7),
    shape: fc.constantFrom(SHAPES[0], SHAPES[1], SHAPES[3], SHAPES[5]),
  });
  const world = new World();
  const property = fc.property(fc.array(action, { minLength: 40 }), (actions) => {
    world.reset();
    const view = new SceneView(world);
    const hidden = new Set();
    for (const { kind, x, shape } of actions) {
      const name = `#00000${x}`;
      if (kind === "toggle" && world.has(name)) world.remove(world.body(name));
      else if (kind === "toggle") {
        world.addBody({ name, shape, position: [x, 0, 0], look: { color: name } });
      } else if (kind === "reshape" && world.has(name)) world.body(name).shape = shape;
      else if (kind === "hide" || kind === "reveal") {
        hidden[kind === "hide" ? "add" : "delete"](name);
        view[kind](name);
      } else if (kind === "dispose") view.dispose();
      if (kind === "clone") {
        const objects = world.bodies.map(({ name, shape, look }) => ({ name, shape, look }));
        const poses = world.bodies.map(({ position }) => [...position, 0, 0, 0, 1, 1, 1, 1]);
        view.show({
          objects: structuredClone(objects.reverse().map((each) => ({ ...each, moves: true }))),
          poses: new Float64Array(poses.reverse().flat()),
        });
      } else view.update();
      const drawn = instancesOf(view).map(({ name, color, matrix }) => {
        return `${name} ${color} ${Math.round(matrix.elements[12])}`;
      });
      const present = world.bodies.filter(({ name }) => !hidden.has(name));
      expect(drawn.sort()).toEqual(present.map(({ name }) => `${name} ${name} ${name[6]}`).sort());
    }
    view.dispose();
  });
  fc.assert(property, { seed: 7, numRuns: 15 });
});

test("a body that comes and goes leaves the others' meshes alone", () => {
  const world = new World({ bodies: [0, 2, 4].map((x) => ball(`b${x}`, [x, 0, 0])) });
  const view = new SceneView(world);
  const follower = view.follow("guest");
  const [mesh] = meshesOf(view);
  const guest = world.addBody(ball("guest", [8, 0, 0], 2));
  world.addBody({ shape: SHAPES[1] });
  expect(follower.visible).toBe(false);
  view.update();
  expect([follower.visible, follower.position.x, mesh.count]).toEqual([true, 8, 4]);
  view.hide("guest");
  follower.add(new THREE.Mesh(new THREE.BoxGeometry(6, 1, 1)));
  expect(nameBelow(view, 10.5)).toBe("guest");
  world.remove(guest);
  view.update();
  expect([follower.visible, mesh.parent, mesh.count]).toEqual([false, view, 3]);
  expect(nameBelow(view, 10.5)).toBeUndefined();
});

test("a highlight tints one object, until it is taken away", () => {
  const view = new SceneView({ bodies: ["a", "b"].map((name) => ball(name, [0, 0, 0])) });
  const colors = () => instancesOf(view).map(({ color }) => color);
  const [plain] = colors();
  view.highlight("b");
  expect(colors().map((color) => color === plain)).toEqual([true, false]);
  view.highlight(undefined);
  expect(colors()).toEqual([plain, plain]);
});

test("models keep their own colours", async () => {
  const file = "examples/shapes.json";
  const bowl = '{ "type": "model", "file": "models/bowl.obj" }';
  const text = `{ "bodies": [{ "type": "static", "shape": ${bowl}, "look": { "color": "red" } }] }`;
  const view = new SceneView(await loadScene(text, { file, read: readFile }));
  const frame = view.player.frame(1);
  expectAsBaked(view, frame);
  const colors = surfacesOf(frame.objects[0].shape).map(({ finish }) => finish.color);
  expect(meshesOf(view).map(({ material }) => material.color.toArray())).toEqual(colors);
  for (const { color } of instancesOf(view)) expect(color).toBe("#ffffff");
});

test("disposal frees every mesh, geometry, material, texture and listener", async () => {
  const model = await load({
    "a.obj": "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    "a.mtl": "newmtl m\nmap_Kd a.png\n",
    "a.png": PNG,
  });
  const world = new World({
    bodies: [
      ...[...SHAPES, model].map((shape) => ({ type: "static", shape })),
      ball("soft", [0, 9, 0], 0.5, { look: { squash: "soft" } }),
    ],
  });
  const listening = new Set();
  const { on } = world;
  world.on = (name, handler) => {
    const stop = on.call(world, name, handler);
    listening.add(handler);
    return () => (listening.delete(handler), stop());
  };
  const view = new SceneView(world, {
    material: ({ map }) => new THREE.MeshBasicMaterial({ map }),
  });
  const [seen, live] = [new Set(), new Set()];
  for (let i = 0; i < 40; i++) {
    // Each size of hull has a geometry of its own.
    world.bodies[5].shape = { type: "hull", points: SHAPES[5].points.map((x) => x * (i + 1)) };
    view.update(1 / 60);
    for (const mesh of meshesOf(view)) {
      for (const thing of [mesh, mesh.geometry, mesh.material, mesh.material.map]) {
        if (!thing || seen.has(thing)) continue;
        seen.add(thing);
        live.add(thing);
        thing.addEventListener("dispose", () => live.delete(thing));
      }
    }
  }
  expect([...live].filter((thing) => thing.isTexture)).toHaveLength(1);
  expect(seen.size - live.size).toBeGreaterThan(2 * 30);
  expect(listening.size).toBe(2);
  view.dispose();
  expect([live.size, listening.size, view.children.length]).toEqual([0, 0, 0]);
});

test.for([
  [() => new SceneView({ bodeis: [] }), /bodeis: unknown key "bodeis". Did you mean "bodies"/],
  [() => new SceneView(Promise.resolve({})), /promise: put await/],
  [() => new SceneView("{}"), /must be an object/],
  [() => new SceneView({}, { material: {} }), /^material: must be a function/],
  [() => new SceneView({}).update(-1), /^seconds: /],
  [() => new SceneView({}).update(NaN), /^seconds: /],
  [() => new SceneView().update(1), /no source/],
  [() => new SceneView().show(playScene({})), /^frame: must have a list of objects/],
  [() => new SceneView().follow(3), /^name: /],
])("bad use is refused: %#", ([use, message]) => {
  expect(use).toThrow(message);
});
