import fc from "fast-check";
import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { MeshBodies } from "../../src/three/index.ts";
import { expectNear, G, ground, ZERO } from "../world/kit.ts";

const { Box3, BoxGeometry, Group, Matrix4, Mesh, PlaneGeometry, Vector3 } = THREE;

const inSpace = () => new MeshBodies(new World({ gravity: ZERO }));
const onGround = () => new MeshBodies(new World({ bodies: [ground()] }));
const innerOf = (shape) => (shape.type === "compound" ? shape.children[0].shape : shape);
const shapeOf = (geometry, options) => innerOf(inSpace().add(new Mesh(geometry), options).shape);
const play = (bodies, seconds, fps = 60, each) => {
  for (let i = 1; i <= seconds * fps; i++) {
    each?.(i / fps);
    bodies.update(1 / fps);
  }
};

function place(object, position, turn = ZERO, scale = [1, 1, 1]) {
  object.position.set(...position);
  object.rotation.set(...turn);
  object.scale.set(...scale);
  return object;
}

/** The body reaches as far along each axis as three.js says that the object does. */
function expectSameBounds(world, object, tolerance) {
  object.updateWorldMatrix(true, true);
  const { min, max } = new Box3().setFromObject(object, true);
  const slab = { type: "box", size: [200, 200, 200] };
  for (const axis of [0, 1, 2]) {
    for (const [sign, bound] of [
      [1, max],
      [-1, min],
    ]) {
      const along = (value) => ZERO.with(axis, sign * value);
      const hit = world.castShape({
        shape: slab,
        position: along(130),
        direction: along(-1),
        maxDistance: 60,
      });
      expectNear(sign * (30 - hit.distance), bound.getComponent(axis), tolerance);
    }
  }
}

const SOLIDS = [
  [() => new BoxGeometry(1, 2, 3, 2, 1, 3), "box", 6],
  [() => new THREE.SphereGeometry(0.5), "sphere", Math.PI / 6],
  [() => new THREE.IcosahedronGeometry(0.5, 3), "sphere", Math.PI / 6],
  [() => new THREE.CapsuleGeometry(0.5, 2, 6, 24), "capsule", Math.PI / 2 + Math.PI / 6],
  [() => new THREE.CylinderGeometry(0.5, 0.5, 2), "cylinder", Math.PI / 2],
  [() => new THREE.CylinderGeometry(1, 1, 0.1, 33, 2), "cylinder", Math.PI / 10],
  [() => new THREE.ConeGeometry(1, 3), "cone", Math.PI],
];

describe("shapes", () => {
  test("a solid is found however its geometry and its parents are moved, turned and mirrored", () => {
    const triple = (limit) =>
      fc.array(
        fc.integer({ min: -100, max: 100 }).map((n) => (n * limit) / 100),
        { minLength: 3, maxLength: 3 },
      );
    const signs = fc.array(fc.constantFrom(1, -1), { minLength: 3, maxLength: 3 });
    const property = fc.property(
      fc.constantFrom(...SOLIDS),
      triple(2),
      triple(3),
      triple(3),
      signs,
      ([make, type, volume], shift, turn, outer, mirror) => {
        const geometry = make()
          .rotateX(turn[0])
          .rotateZ(turn[1])
          .translate(...shift);
        const mesh = place(new Mesh(geometry), outer, turn, mirror);
        place(new Group(), shift, outer, [2, 2, 2]).add(mesh);
        const bodies = inSpace();
        const body = bodies.add(mesh, { density: 1 });
        expect(innerOf(body.shape).type).toBe(type);
        expectNear(body.mass, 8 * volume, 8e-3 * volume);
        expectSameBounds(bodies.world, mesh, 0.03);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 50 });
  });

  test("default geometries are plain primitives", () => {
    const plain = (geometry) => inSpace().add(new Mesh(geometry)).shape;
    expect(plain(new BoxGeometry(1, 2, 3))).toEqual({ type: "box", size: [1, 2, 3] });
    for (const type of ["Sphere", "Capsule", "Cylinder", "Cone"]) {
      expect(plain(new THREE[`${type}Geometry`]()).type).toBe(type.toLowerCase());
    }
    expect(shapeOf(new THREE.SphereGeometry(1, 8, 8)).type).toBe("sphere");
  });

  test.each([
    ["a hexagonal nut", new THREE.CylinderGeometry(1, 1, 1, 6)],
    ["a bucket", new THREE.CylinderGeometry(1, 0.95, 1)],
    ["a pipe", new THREE.CylinderGeometry(1, 1, 1, 32, 1, true)],
    ["an oval tin", new THREE.CylinderGeometry().scale(1, 1, 0.9)],
    ["a pyramid", new THREE.ConeGeometry(1, 1, 4)],
    ["an egg", new THREE.SphereGeometry().scale(1, 1.05, 1)],
    ["a dome", new THREE.SphereGeometry(1, 32, 16, 0, 2 * Math.PI, 0, 1.5)],
    ["a d12", new THREE.DodecahedronGeometry()],
    ["a ring", new THREE.TorusGeometry()],
    ["a coin", new THREE.CircleGeometry()],
  ])("%s is a hull if it moves, and a mesh if not", (_, geometry) => {
    expect(shapeOf(geometry).type).toBe("hull");
    expect(shapeOf(geometry, { type: "static" }).type).toBe("mesh");
  });

  test("interleaved, quantised and unindexed positions give the same solid", () => {
    const source = new THREE.CylinderGeometry(0.5, 0.5, 1).rotateX(1).toNonIndexed();
    const { array, count } = source.attributes.position;
    const packed = Int16Array.from({ length: 4 * count }, (_, i) =>
      i % 4 ? Math.round(32767 * array[i - (i >> 2) - 1]) : 99,
    );
    const attribute = new THREE.InterleavedBufferAttribute(
      new THREE.InterleavedBuffer(packed, 4),
      3,
      1,
      true,
    );
    const { type, radius, height } = shapeOf(
      new THREE.BufferGeometry().setAttribute("position", attribute),
    );
    expect(type).toBe("cylinder");
    expectNear([radius, height], [0.5, 1], 1e-3);
  });

  test.each([
    ["a plane", new PlaneGeometry(8, 4).translate(0, 0, 1), {}, "plane"],
    ["a mirrored mesh", new PlaneGeometry(8, 4).translate(0, 0, 1), { shape: "mesh" }, "mesh"],
    ["a kinematic sheet", new PlaneGeometry(8, 4).translate(0, 0, 1), { type: "kinematic" }, "box"],
  ])("a ball rests on %s", (_, geometry, options, type) => {
    const bodies = new MeshBodies();
    const floor = place(new Mesh(geometry), [0, 1, 0], [-Math.PI / 2, 0, 0], [-1, 1, 1]);
    expect(innerOf(bodies.add(floor, { type: "static", ...options }).shape).type).toBe(type);
    const ball = place(new Mesh(new THREE.SphereGeometry(0.25)), [1, 3, 0.5]);
    bodies.add(ball);
    play(bodies, 1.5);
    expectNear(ball.position.toArray(), [1, 2.25, 0.5], 0.003);
  });

  test("a box that is drawn from inside is a room", () => {
    const bodies = new MeshBodies();
    const material = new THREE.MeshBasicMaterial({ side: THREE.BackSide });
    bodies.add(new Mesh(new BoxGeometry(4, 4, 4), material), { type: "static" });
    const ball = bodies.add(new Mesh(new THREE.SphereGeometry(0.25)));
    play(bodies, 1.5);
    expectNear(ball.position, [0, -1.75, 0], 0.003);
  });

  test("a group is a compound of its visible meshes, sheared ones too", () => {
    const head = place(new Mesh(new BoxGeometry(1, 1, 1)), [0, 2, 0], [0, 0, 0.5]);
    const group = place(new Group(), [1, 2, 3], [1, 2, 3], [1, -2, 3]);
    group.add(head, new Mesh(new BoxGeometry(1, 2, 1)));
    const hidden = Object.assign(new Mesh(new BoxGeometry(9, 9, 9)), { visible: false });
    const bodies = inSpace();
    const body = bodies.add(group.add(hidden), { density: 1 });
    expect(body.shape.children.map(({ shape }) => shape.type)).toEqual(["hull", "box"]);
    expectNear(body.mass, 3 * 6, 1e-3);
    expectSameBounds(bodies.world, group.remove(hidden), 0.005);
    expect(bodies.bodyOf(head)).toBe(body);
  });
});

describe("motion", () => {
  test("a tumbling mesh stays on its body under a parent that moves and is unevenly scaled", () => {
    const mesh = place(new Mesh(new BoxGeometry(1, 2, 3)), [1, 0, 0], ZERO, [1, -1, 1]);
    const parent = place(new Group(), [0, 1, 0], [0.3, 0, 0], [2, 1, -0.5]).add(mesh);
    const bodies = inSpace();
    const body = bodies.add(mesh, { velocity: [1, 0, 0], angularVelocity: [1, 2, 3] });
    play(bodies, 1, 60, (time) => place(parent, [time, 0, 0], [0, time, 0], [2, 1 + time, -0.5]));
    bodies.world.step();
    bodies.update();
    expectSameBounds(bodies.world, mesh, 0.005);
    expectNear(body.position, [3 + 1 / 60, 1, 0], 1e-4);
    bodies.dispose();
    expect([bodies.world.bodies.length, mesh.matrixAutoUpdate]).toEqual([0, true]);
  });

  test("meshes move evenly between steps, keep their scale, and may be nested", () => {
    const [outer, inner] = [0, 5].map((y) =>
      place(new Mesh(new BoxGeometry()), [0, y, 0], ZERO, [1, -1, 1]),
    );
    outer.add(inner);
    const bodies = inSpace();
    bodies.add(inner, { velocity: [0, 0, 2] });
    expect(bodies.add(outer, { velocity: [3, 0, 0], angularVelocity: [0, 0, 1] }).shape.type).toBe(
      "box",
    );
    play(bodies, 0.5, 144);
    for (let i = 1; i < 6; i++) {
      bodies.update(1 / 144);
      const time = 0.5 + i / 144 - 1 / 60;
      expectNear(outer.position.toArray(), [3 * time, 0, 0], 1e-4);
      expectNear(inner.getWorldPosition(new Vector3()).toArray(), [0, -5, 2 * time], 1e-4);
    }
    expectNear(outer.scale.toArray(), [1, -1, 1], 1e-6);
    expect(outer.matrixAutoUpdate).toBe(true);
  });

  test("each instance is a body of its own size", () => {
    const mesh = place(
      new THREE.InstancedMesh(new THREE.SphereGeometry(0.1), undefined, 3),
      [0, 1, 0],
      ZERO,
      [2, 2, 2],
    );
    for (const i of [0, 1, 2])
      mesh.setMatrixAt(i, new Matrix4().makeScale(i + 1, i + 1, i + 1).setPosition(i, 0, 0));
    const bodies = onGround();
    expect(bodies.add(mesh, { name: "ball" }).map(({ name }) => name)).toEqual([
      "ball0",
      "ball1",
      "ball2",
    ]);
    play(bodies, 1);
    for (const i of [0, 1, 2]) {
      const raycaster = new THREE.Raycaster(
        new Vector3(2 * i + 1e-3, 9, 1e-3),
        new Vector3(0, -1, 0),
      );
      const [hit] = raycaster.intersectObject(mesh);
      expectNear(hit.point.y, 0.4 * (i + 1), 0.004);
      expect(bodies.nameOf(hit)).toBe(`ball${i}`);
    }
  });

  test.each([25, 60, 144])(
    "a kinematic body has its mesh's speed on every step at %s fps",
    (fps) => {
      const deck = new Mesh(new BoxGeometry(9, 1, 9));
      const parent = new Group().add(deck);
      const bodies = new MeshBodies();
      const body = bodies.add(deck, { type: "kinematic" });
      const crate = bodies.add(place(new Mesh(new BoxGeometry()), [0, 1, 0]));
      bodies.world.on("afterStep", () => expectNear(body.velocity, [2, 0, 0], 1e-3));
      play(bodies, 1, fps, (time) => (parent.position.x = 2 * time));
      expectNear(crate.position[0], 2 - 4 / (2 * 0.5 * G), 0.02);
    },
  );

  test("a removed body leaves its mesh alone, and takes it again after a rewind", () => {
    const [bodies, mesh] = [new MeshBodies(), new Mesh(new BoxGeometry())];
    const { world } = bodies;
    const body = bodies.add(mesh);
    const mark = world.checkpoint();
    world.remove(body);
    world.addBody({ shape: { type: "sphere", radius: 1 }, position: [9, 9, 9] });
    play(bodies, 0.1);
    expect(mesh.position.toArray()).toEqual(ZERO);
    world.rewind(mark);
    play(bodies, 0.5);
    expect(mesh.position.y).toBeLessThan(-1);
  });
});

test("bad input is refused, and adds nothing", () => {
  const bodies = inSpace();
  const cube = () => new Mesh(new BoxGeometry());
  const instances = new THREE.InstancedMesh(new BoxGeometry(), undefined, 2);
  instances.setMatrixAt(1, new Matrix4().makeScale(0, 0, 0));
  expect(() => bodies.add(instances)).toThrow(/instance 1 .* scale of zero/);
  expect(() => bodies.add(new Group())).toThrow(/no visible triangles/);
  expect(() => bodies.add(new Mesh(new BoxGeometry(NaN)))).toThrow(/not a number/);
  expect(() => bodies.add(cube(), { shape: "hul" })).toThrow(/Did you mean "hull"/);
  expect(() => bodies.add(cube(), { shape: "mesh" })).toThrow(/no volume/);
  expect(() => bodies.add(cube(), { position: ZERO })).toThrow(/where its object is/);
  expect(() => bodies.add(cube(), { mas: 1 })).toThrow(/Did you mean "mass"/);
  expect(bodies.world.bodies).toEqual([]);
  const once = cube();
  bodies.add(once);
  expect(() => bodies.add(once)).toThrow(/already has a body/);
});
