import { expect, test } from "vitest";
import { jump, toBvh } from "../../../build/character/index.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { vec3 } from "../../../src/math/index.ts";
import { fix } from "../../../src/motion/index.ts";
import { hasBlender, importIntoBlender } from "../../formats/characters/blender.ts";
import { jointAt } from "./measures.ts";

if (!hasBlender) console.warn("Skipping the import of fixed clips: Blender is not installed.");

test.skipIf(!hasBlender)(
  "a fixed BVH, GLB and FBX import into Blender with the same skeleton, within 1 mm",
  async () => {
    const { take: floaty, flights } = jump({ gravity: 4.5 });
    const [{ startFrame, endFrame }] = flights;
    const frames = [0, startFrame - 3, startFrame, (startFrame + endFrame) >> 1, endFrame + 3];
    const bvh = await readAnimation(await toBvh(floaty));
    const files = [];
    for (const format of ["bvh", "glb", "fbx"]) {
      const file = await readAnimation(await bvh.write(bvh.takes[0], { format, unit: 0.01 }));
      const { take, repairs, before } = await fix(file.takes[0]);
      expect(repairs).toHaveLength(1);
      files.push({ format, bytes: await file.write(take), fps: 30, frames, take, before });
    }
    const imports = await importIntoBlender(files);
    const { nodes } = floaty.clip;
    const bones = floaty.bones
      .filter((bone) => !floaty.tips.includes(bone))
      .map((bone) => nodes[bone]);
    files.forEach(({ format, take, before }, i) => {
      const { parents, positions } = imports[i];
      for (const { name, parent } of bones) {
        expect(parents[name], `${format} ${name}`).toBe(nodes[parent]?.name ?? null);
        frames.forEach((frame, at) => {
          const imported = vec3.scale(positions[at][name], format === "bvh" ? 0.01 : 1);
          const expected = vec3.scale(jointAt(take, name, frame), before.metersPerUnit);
          expect(vec3.distance(imported, expected), `${format} ${name}`).toBeLessThan(0.001);
        });
      }
    });
  },
  60_000,
);
