import fc from "fast-check";
import { Box3, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { SceneView } from "../../src/three/index.ts";
import { blurbOf, titleOf } from "../../studio/gallery/describe.ts";
import { floorOf, openingBox } from "../../studio/scene-page/action.ts";
import { distanceToFit } from "../../studio/viewport/framing.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });

test("a fitted box is all in view and nearly fills it, at any scale and shape of window", () => {
  const size = fc.tuple(between(0.008, 100), between(0.008, 100), between(0.008, 100));
  const fits = fc.property(
    size,
    between(0.4, 3),
    between(0, 6.3),
    between(0.2, 2.9),
    (size, aspect, turn, tilt) => {
      const box = new Box3(new Vector3(), new Vector3(...size));
      const camera = new PerspectiveCamera(32, aspect, 1e-4, 1e5);
      const back = new Vector3().setFromSphericalCoords(1, tilt, turn);
      const middle = box.getCenter(new Vector3());
      camera.position.copy(middle).addScaledVector(back, distanceToFit(box, back, camera));
      camera.lookAt(middle);
      camera.updateMatrixWorld();
      const seen = box.applyMatrix4(
        camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
      );
      const furthest = Math.max(-seen.min.x, -seen.min.y, seen.max.x, seen.max.y);
      expect(furthest).toBeLessThan(1);
      expect(furthest).toBeGreaterThan(0.8);
    },
  );
  fc.assert(fits, { seed: 7 });
});

test("the view opens on a ball and the floor under it, and not on all of a vast slab", () => {
  const view = new SceneView({
    bodies: [
      { type: "static", shape: { type: "box", size: [500, 1, 500] }, position: [0, -0.5, 0] },
      { shape: { type: "sphere", radius: 0.25 }, position: [0, 2, 0] },
    ],
  });
  const box = openingBox(view, floorOf(view, view.player.frame(1)));
  expect(box.containsPoint(new Vector3(0, 0, 0)) && box.containsPoint(new Vector3(0, 2.2, 0))).toBe(
    true,
  );
  expect(box.max.x).toBeLessThan(2);
});

test("the ground lies at a level plane, and ignores one that is a wall", () => {
  const plane = { type: "static", shape: { type: "plane" } };
  const view = new SceneView({
    bodies: [
      { ...plane, position: [0, 3, 0] },
      { ...plane, position: [9, -5, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] },
    ],
  });
  expect(floorOf(view, view.player.frame(1))).toBe(3);
});

test("an example's title is its name, and its blurb is its leading comment without commands", () => {
  expect(titleOf("chain-reaction.json")).toBe("Chain reaction");
  expect(blurbOf("\uFEFF// One\r\n// two.\r\n//   aplomb bake\r\n{}")).toBe("One two.");
  expect(blurbOf("{} // Late.\n")).toBe("");
});
