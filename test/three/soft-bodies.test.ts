import * as THREE from "three";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { MeshBodies, SceneView } from "../../src/three/index.ts";
import { near } from "../scene/parts.ts";
import { soft, TYPES } from "../scene/soft.ts";

const { Box3, BoxGeometry, Group, Mesh, PlaneGeometry, Raycaster, Vector3 } = THREE;
const G = 9.81;

function play(source, seconds) {
  for (let frame = 0; frame < 60 * seconds; frame++) source.update(1 / 60);
}
const centerOf = (box) => box.getCenter(new Vector3()).toArray();
const rayAt = (x, y) => new Raycaster(new Vector3(x, y, 9), new Vector3(0, 0, -1));
const TEARING = {
  type: "cloth",
  tear: 0.05,
  density: 50,
  stretch: 100,
  pins: [{ select: "topLeft" }, { select: "topRight" }],
};

test.each(TYPES)(
  "a view of a world draws, names and follows %s for as long as it is there",
  (type) => {
    const world = new World();
    const view = new SceneView(world);
    const body = addSoftBody(world, soft(type));
    for (let step = 0; step < 30; step++) world.step();
    view.update();
    expect(centerOf(view.bounds())).toEqual(near([0, -G / 8, 0], 1));
    expect(view.nameOf(rayAt(0.001, -G / 8).intersectObject(view)[0])).toBe("it");
    const follower = view.follow("it");
    expect(follower.position.toArray()).toEqual(near([0, -G / 8, 0], 1));
    world.remove(body);
    view.update();
    expect([view.children.length, follower.visible]).toEqual([1, false]);
  },
);

test("cloth that tears keeps its material and its highlight", () => {
  const view = new SceneView({ softBodies: [soft("cloth", TEARING)] });
  const [{ material }] = view.children;
  const plain = material.color.getHex();
  view.highlight("it");
  const tinted = material.color.getHex();
  play(view, 1);
  expect(view.children[0].geometry.attributes.position.count).toBeGreaterThan(25);
  expect(view.children[0].material).toBe(material);
  expect(material.color.getHex()).toBe(tinted);
  view.highlight(undefined);
  expect(material.color.getHex()).toBe(plain);
});

test.each([
  ["cloth", new PlaneGeometry(1, 1, 3, 3)],
  ["jelly", new BoxGeometry(1, 1, 1, 2, 2, 2)],
  ["balloon", new THREE.SphereGeometry(0.5, 8, 6)],
])("a mesh under a mirrored, stretched parent becomes %s where it stands", (type, geometry) => {
  const mesh = new Mesh(geometry);
  const parent = new Group().add(mesh);
  parent.scale.set(-2, 1, 0.5);
  parent.position.set(3, 4, 0);
  mesh.rotation.z = 0.3;
  parent.updateMatrixWorld();
  const boxNow = () => new Box3().setFromObject(mesh, true);
  const [before, own] = [boxNow(), geometry.attributes.position.array.slice()];
  const bodies = new MeshBodies();
  const body = bodies.add(mesh, {
    type,
    airDensity: 0,
    ...(type === "jelly" && { resolution: 2 }),
  });
  expect([...boxNow().min, ...boxNow().max]).toEqual(near([...before.min, ...before.max], 4));
  for (let step = 0; step < 30; step++) bodies.world.step();
  bodies.update();

  expect(centerOf(boxNow())).toEqual(near([3, 4 - G / 8, 0], 1));
  const uvs = geometry.attributes.uv.array;
  expect(mesh.geometry.attributes.uv.array.slice(0, uvs.length)).toEqual(uvs);
  // Only a front face is hit, and its normal must face the same way.
  const found = [];
  bodies.raycast(rayAt(3.01, 4.02 - G / 8), found);
  expect([bodies.nameOf(found[0]), found[0].point.z >= 0]).toEqual([body.name, true]);
  expect(mesh.geometry.attributes.normal.getZ(found[0].face.a)).toBeGreaterThan(0);
  bodies.remove(mesh);
  expect([body.removed, mesh.geometry === geometry]).toEqual([true, true]);
  expect(geometry.attributes.position.array).toEqual(own);
});

test.each(["jelly", "balloon"])(
  "a plain box that is divided into %s keeps its colours and its six materials",
  (type) => {
    const geometry = new BoxGeometry();
    // What is linear in the position stays so at the middle of an edge.
    geometry.setAttribute("color", geometry.attributes.position.clone());
    const mesh = new Mesh(geometry);
    new MeshBodies().add(mesh, { type, resolution: 3 });
    const { attributes, index, groups } = mesh.geometry;
    expect(attributes.position.count).toBeGreaterThan(24);
    expect([...attributes.color.array]).toEqual(near([...attributes.position.array], 4));
    expect(groups.map(({ materialIndex }) => materialIndex)).toEqual([0, 1, 2, 3, 4, 5]);
    for (const { start, count, materialIndex: face } of groups) {
      const vertices = [...index.array.subarray(start, start + count)];
      const heights = vertices.map((vertex) => attributes.color.getComponent(vertex, face >> 1));
      expect([...new Set(heights)]).toEqual([face % 2 ? -0.5 : 0.5]);
    }
  },
);

test("a torn mesh keeps each corner's uv and each triangle's material", () => {
  const geometry = new PlaneGeometry(1, 1, 4, 4);
  const corners = [...geometry.index.array];
  geometry.setIndex([0, 0, 1, ...corners]);
  geometry.addGroup(0, 33, 0);
  geometry.addGroup(33, 66, 1);
  const [mesh, bodies] = [new Mesh(geometry), new MeshBodies()];
  bodies.add(mesh, TEARING);
  play(bodies, 1);
  const { attributes, index, groups } = mesh.geometry;
  const uvsOf = ({ uv }, list) => Array.from(list, (i) => [uv.getX(i), uv.getY(i)]);
  expect(attributes.position.count).toBeGreaterThan(25);
  expect(uvsOf(attributes, index.array)).toEqual(uvsOf(geometry.attributes, corners));
  expect(groups).toEqual([
    { start: 0, count: 30, materialIndex: 0 },
    { start: 30, count: 66, materialIndex: 1 },
  ]);
});

test.each([
  [new Group(), { type: "cloth" }, "one Mesh"],
  [new Mesh(new PlaneGeometry()), { type: "cloth", size: [1, 1] }, "from its mesh"],
  [new Mesh(new PlaneGeometry()), { type: "balloon" }, /^mesh/],
  [new Mesh(new PlaneGeometry()), { type: "cloth", pins: [{ select: 4 }] }, "out of range"],
])("what cannot be soft is refused, and left as it was: %#", (object, options, message) => {
  const [bodies, { geometry }] = [new MeshBodies(), object];
  expect(() => bodies.add(object, options)).toThrow(message);
  expect([bodies.world.softBodies.length, object.geometry === geometry]).toEqual([0, true]);
});
