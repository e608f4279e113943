import * as THREE from "three";
import { expect, test } from "vitest";
import {
  CenterOfMassTrail,
  DebugOverlay,
  MeshBodies,
  PointerDrag,
  SceneView,
} from "../../src/three/index.ts";
import { meshOf, middleOf, soft } from "../scene/soft.ts";
import { play } from "../worker/helpers.ts";
import { ball, crate, expectNear, floor, G, inSpace, make, run, stack } from "../world/kit.ts";

/** 200 pixels square, seeing 10 m of the XY plane. */
function screen() {
  const captured = new Set();
  const element = Object.assign(new EventTarget(), {
    style: { touchAction: "auto" },
    getBoundingClientRect: () => ({ left: 10, top: 20, width: 200, height: 200 }),
    setPointerCapture: (id) => captured.add(id),
    hasPointerCapture: (id) => captured.has(id),
    releasePointerCapture: (id) => captured.delete(id),
  });
  const camera = new THREE.OrthographicCamera(-5, 5, 5, -5).translateZ(300);
  const point = (type, x, y, pointerId = 1) => {
    const keys = {
      clientX: 110 + 20 * x,
      clientY: 120 - 20 * y,
      button: 0,
      isPrimary: pointerId === 1,
      pointerId,
    };
    element.dispatchEvent(Object.assign(new Event(`pointer${type}`), keys));
  };
  return { camera, element, controls: { enabled: true }, captured, point };
}

test("a pointer drags a body of a moved view, with the controls paused", () => {
  const { world, crate: body } = make([floor(), crate()]);
  const view = new SceneView(world).translateX(2);
  view.update(0);
  view.updateMatrixWorld();
  const { point, captured, ...parts } = screen();
  const drag = new PointerDrag(world, { ...parts, objects: view });
  point("down", 0, -0.4);
  expect([drag.held, parts.controls.enabled]).toEqual([undefined, true]);
  point("down", 2, 0.9);
  expect([drag.held, parts.controls.enabled, captured.size]).toEqual(["crate", false, 1]);
  point("move", 4, 3);
  for (const type of ["down", "move", "up"]) point(type, -3, 1, 2);
  run(world, 5);
  expectNear(body.position, [2, 3 - Math.hypot(0.4, 0.5), 0.5], 0.01);
  point("cancel", 4, 3);
  expect([drag.held, parts.controls.enabled, captured.size]).toEqual([undefined, true, 0]);
  run(world, 0.2);
  expectNear(body.velocity[1], -0.2 * G, 0.01);
  drag.dispose();
  point("down", 2, 0.9);
  expect([drag.held, parts.element.style.touchAction]).toEqual([undefined, "auto"]);
});

test("a pointer takes hold of cloth in a worker", async () => {
  const { worker } = await play({ gravity: [0, 0, 0], softBodies: [soft()] });
  const view = new SceneView(worker);
  const { point, ...parts } = screen();
  const drag = new PointerDrag(worker, { ...parts, objects: view });
  point("down", 0.01, 0.02);
  expect(drag.held).toBe("it");
  point("move", 2, 0);
  await worker.seek(1);
  expectNear(middleOf(meshOf(worker.frame())), [2, 0, 0], 0.3);
});

test("a pointer sends a handle its commands, and disposal lets go", () => {
  const objects = new MeshBodies();
  objects.add(new THREE.Mesh(new THREE.BoxGeometry()), { name: "cube" });
  const calls = [];
  const note = (...args) => calls.push(args.flat().map((x) => (x.toFixed ? +x.toFixed(6) + 0 : x)));
  const { point, ...parts } = screen();
  const drag = new PointerDrag({ grab: note, move: note, release: note }, { ...parts, objects });
  point("down", 0.25, 0.1);
  point("move", 3, 2);
  drag.dispose();
  expect(calls).toEqual([["cube", 0.25, 0.1, 0.5], [3, 2, 0.5], []]);
  expect(parts.controls.enabled).toBe(true);
});

function drawn({ geometry: { attributes, drawRange } }) {
  return attributes.position.array.slice(
    3 * drawRange.start,
    3 * (drawRange.start + drawRange.count),
  );
}

function expectDisposal(object) {
  const parent = new THREE.Group().add(object);
  const freed = [];
  for (const part of [object.geometry, object.material])
    part.addEventListener("dispose", () => freed.push(part));
  object.dispose();
  expect([freed.length, parent.children.length]).toEqual([2, 0]);
}

test("the overlay outlines the bodies, and keeps its buffers while they suffice", () => {
  const { world, crate2 } = inSpace(stack(3));
  const overlay = new DebugOverlay(world, { contacts: false });
  const top = () => new THREE.Box3().setFromArray(drawn(overlay)).max.toArray();
  overlay.update();
  expect(top()).toEqual([0.5, 3, 0.5]);
  const { geometry } = overlay;
  world.remove(crate2);
  overlay.update();
  expect(top()).toEqual([0.5, 2, 0.5]);
  expect(overlay.geometry).toBe(geometry);
  expectDisposal(overlay);
});

test("the overlay asks a worker for one picture at a time", async () => {
  const { world } = inSpace([crate()]);
  const answers = [];
  const overlay = new DebugOverlay({
    debugLines: () => answers[answers.push(Promise.resolve(world.debugLines())) - 1],
  });
  overlay.update();
  overlay.update();
  await answers[0];
  expect([answers.length, drawn(overlay).length]).toEqual([1, 12 * 2 * 3]);
});

test("a trail holds the latest points of a throw's parabola", () => {
  const { world, ball: body } = make([ball({ velocity: [6, 0, 0] })]);
  const trail = new CenterOfMassTrail(body, { length: 10 });
  run(world, 0.5, () => [1, 2].forEach(() => trail.update()));
  world.remove(body);
  trail.update();
  const times = Array.from({ length: 10 }, (_, i) => (21 + i) / 60);
  expectNear(
    [...drawn(trail)],
    times.flatMap((t) => [6 * t, 0.5 - (G * t * t) / 2, 0]),
    1e-3,
  );
  expect(drawn(trail.clear())).toHaveLength(0);
  expectDisposal(trail);
  const other = new CenterOfMassTrail(() => new THREE.Vector3(1, 2, 3));
  other.update();
  expect([...drawn(other)]).toEqual([1, 2, 3]);
  expect(() => new CenterOfMassTrail(body, { length: 1 })).toThrow(/length/);
});
