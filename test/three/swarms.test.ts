import { cpSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { Matrix4, Raycaster, Vector3 } from "three";
import { expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launch } from "../../build/studio-browser.ts";
import { SceneView } from "../../src/three/scene-view.ts";
import { DepthOrder } from "../../src/three/swarms/depth-order.ts";
import { Playback } from "../../src/worker/playback.ts";
import { FrameReader, FrameWriter } from "../../src/worker/samples.ts";
import { fountain } from "../bake/scripted-swarm.ts";
import { linkedProject } from "../package/helpers.ts";
import * as pages from "../package/pages.ts";

test("items are sorted from far to near", () => {
  const sorter = new DepthOrder();
  const sorts = fc.property(fc.array(fc.integer({ min: -9999, max: 9999 })), (depths) => {
    const positions = new Float32Array(depths.flatMap((z) => [1, 2, z]));
    const order = sorter.sort(positions, depths.length, new Matrix4());
    expect(depths.map((_, i) => depths[order[i]])).toEqual([...depths].sort((a, b) => a - b));
  });
  fc.assert(sorts, { seed: 1 });
});

test("a swarm is picked, framed and hidden by its name", () => {
  const spray = Object.assign(fountain(), { stepCount: 90 });
  const view = new SceneView(spray);
  const [x, y, z] = spray.aliveAt(1.5)[0].position;
  const ray = new Raycaster(new Vector3(x, y, z + 9), new Vector3(0, 0, -1));
  expect(view.nameOf(ray.intersectObject(view)[0])).toBe("spray");
  const top = Math.max(...spray.aliveAt(1.5).map(({ position, size }) => position[1] + size / 2));
  expect(view.bounds().max.y).toBeCloseTo(top, 6);
  view.hide("spray");
  expect(ray.intersectObject(view)).toEqual([]);
  view.dispose();
  expect(view.children).toEqual([]);
});

test("between two messages of a worker, items move on though their indices change", () => {
  const [spray, writer, reader, playback] = [
    fountain(),
    new FrameWriter(),
    new FrameReader(),
    new Playback(),
  ];
  const sampleAt = (step) => {
    spray.stepCount = step;
    return reader.read(structuredClone(writer.write(spray.frame(1), step / 60)));
  };
  playback.jumpTo(sampleAt(0));
  const { description } = playback.frame().swarms[0];
  for (const step of [30, 90, 91]) {
    playback.jumpTo(sampleAt(step));
    playback.add(sampleAt(step + 1));
    playback.advance(1 / 120);
    const [swarm] = playback.frame().swarms;
    const later = new Map(spray.aliveAt(playback.time).map((item) => [item.id, item.position]));
    expect(swarm.description).toBe(description);
    expect([...swarm.ids.subarray(0, swarm.count)]).toEqual(
      spray.aliveAt(step / 60).map(({ id }) => id),
    );
    for (let i = 1; i < swarm.count; i++) {
      // Either way of guessing misses a parabola by g t² / 2 at most.
      const place = new Vector3().fromArray(swarm.positions, 3 * i);
      expect(place.distanceTo(new Vector3(...later.get(swarm.ids[i])))).toBeLessThan(3.5e-4);
    }
  }
});

test("WebGL draws a swarm in one call, in its colours, and is left empty", async ({ skip }) => {
  skip(!CHROMIUM, "chromium is not on PATH");
  const project = linkedProject();
  pages.linkPackages(project, "three");
  cpSync(join(import.meta.dirname, "swarms.page.js"), join(project, "main.js"));
  pages.writePage(join(project, "index.html"), pages.IMPORT_MAP + pages.scriptFor("main.js"));
  const url = await pages.serveFolder(project);
  const browser = await launch(url);
  onTestFinished(() => browser.close());

  const { box, streak, ...result } = (await pages.watchPage(browser, url)).result;
  const [red, green, blue] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ];
  expect(result).toEqual({
    color: [200, 100, 30],
    half: [100, 50, 15],
    unsorted: blue,
    sorted: red,
    sortedFromBehind: blue,
    added: [255, 0, 255],
    // Three layers that each hide half of the white.
    fireOnWhite: [255, 32, 32],
    sheet: [red, green, blue, [255, 255, 255]],
    spun: green,
    calls: [1, 1],
    left: { geometries: 0, programs: 0, texturesFreed: 1 },
  });
  expect(streak.map(([light]) => light > 200)).toEqual([true, false, false]);
  expect(Math.max(...box[1])).toBeGreaterThan(100);
  expect(box[0]).toEqual(box[1]);
});
