import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkedProject, run } from "../package/helpers.ts";

// In a process of its own, where no other test has shaped what the compiler makes of the code.
const PROGRAM = `
  import { Session } from "node:inspector";
  import { World } from "aplomb";
  import { AnimatedSurface } from "aplomb/noise";
  import { SceneView } from "aplomb/three";

  const shapes = [
    { type: "sphere", radius: 0.3 },
    { type: "box", size: [0.4, 0.5, 0.6] },
    { type: "capsule", radius: 0.2, height: 0.3 },
  ];
  const bodies = Array.from({ length: 120 }, (_, i) => ({
    name: "b" + i,
    type: i < 12 ? "static" : "dynamic",
    shape: shapes[i % 3],
    position: [i + 0.1, 0.1, 0.1],
    angularVelocity: i < 12 ? undefined : [1, 2, 3],
    look: i % 4 === 0 ? { squash: "soft" } : {},
  }));

  const session = new Session();
  session.connect();

  function profileUpdates(source) {
    const view = new SceneView(source);
    view.follow("b50");
    view.update(0.1);
    // Too short to add up to a step, so that only drawing is measured.
    const draw = (frames) => {
      for (let i = 0; i < frames; i++) view.update(1e-7);
    };
    draw(15000);
    session.post("HeapProfiler.startSampling", {
      samplingInterval: 1,
      includeObjectsCollectedByMinorGC: true,
      includeObjectsCollectedByMajorGC: true,
    });
    draw(1000);
    let profile;
    session.post("HeapProfiler.stopSampling", (_, result) => (profile = result.profile));
    const flatten = (node) => [node, ...node.children.flatMap(flatten)];
    const ours = flatten(profile.head).filter(({ callFrame }) => callFrame.functionName === "draw");
    const nodes = [...new Set(ours.flatMap(flatten))];
    const ids = new Set(nodes.map(({ id }) => id));
    return {
      bytes: nodes.reduce((sum, { selfSize }) => sum + selfSize, 0) / 1000,
      objects: profile.samples.filter(({ nodeId, size }) => ids.has(nodeId) && size > 16).length,
    };
  }
  const mesh = new AnimatedSurface({ preset: "flag", resolution: 4 }).frame();
  const meshes = { advance() {}, frame: () => mesh };
  console.log(JSON.stringify([{ bodies }, new World({ bodies }), meshes].map(profileUpdates)));
`;

test("an update of 120 bodies, or of a mesh, makes no object", async () => {
  const project = linkedProject();
  writeFileSync(join(project, "main.js"), PROGRAM);
  const printed = await run(project, process.execPath, "--no-concurrent-recompilation", "main.js");
  for (const { bytes, objects } of JSON.parse(printed)) {
    // Every allocation is sampled, so one in each frame would count 1,000. The compiler makes a few.
    expect(objects).toBeLessThan(100);
    // The engine boxes the blend, in 16 bytes, wherever it crosses a call that is not inlined.
    expect(bytes).toBeLessThan(4 * 16);
  }
});
