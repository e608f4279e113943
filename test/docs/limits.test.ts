import { expect, test } from "vitest";
import { MAX_FORMULA_LENGTH } from "../../src/expression/index.ts";
import { MAX_BOIDS } from "../../src/flocks/steering-format.ts";
import { BVH_LIMITS } from "../../src/formats/bvh/document.ts";
import { FBX_LIMITS } from "../../src/formats/fbx/limits.ts";
import { MAX_FILE_MEBIBYTES } from "../../src/formats/paths.ts";
import { MAX_GENERATIONS, MAX_PARTICLES } from "../../src/particles/limits.ts";
import { MAX_CLIP_POSES, MAX_FBX_POSES, MAX_TABLE_POSES } from "../../src/scene/bake-budget.ts";
import { SCENE_LIMITS as SCENE } from "../../src/scene/limits.ts";
import { LIMITS, MAX_LAYERS, MAX_NAME_LENGTH } from "../../src/schema/limits.ts";
import { SHAPE_LIMITS as SHAPE } from "../../src/schema/shape-limits.ts";
import { SOFT_LIMITS } from "../../src/soft/limits.ts";
import { MAX_THREADS } from "../../src/world/generated/layout.ts";
import { pages } from "./pages.ts";

const { prose } = pages.find(({ file }) => file === "docs/limits.md");

function numbersInRow(label) {
  const row = prose.split("\n").find((line) => line.split("|")[1]?.trim() === label);
  return row.match(/\d[\d,]*/g).map((digits) => Number(digits.replaceAll(",", "")));
}

test.for([
  ["Position", [LIMITS.position.max]],
  ["Velocity, angular velocity", [LIMITS.velocity.max, LIMITS.angularVelocity.max]],
  ["`rate`", [LIMITS.rate.min, LIMITS.rate.max]],
  ["A time or a duration", [LIMITS.time.max]],
  ["Threads", [MAX_THREADS]],
  ["A formula", [MAX_FORMULA_LENGTH]],
  ["A flock", [MAX_BOIDS]],
  ["Children", [MAX_GENERATIONS]],
  ["Heights in all copies of height fields", [SCENE.repeatedHeights]],
  ["Runs of a sweep", [SCENE.runs]],
  ["A name", [MAX_NAME_LENGTH]],
  ["Layers", [MAX_LAYERS]],
  ["A hull", [SHAPE.hullPoints]],
  ["A mesh or a model", [SHAPE.triangles, SHAPE.vertices]],
  ["A height field", [Math.sqrt(SHAPE.heights)]],
  ["A compound", [SHAPE.children, SHAPE.numbers, SHAPE.nesting]],
  ["The mesh of cloth, a balloon or a jelly", [SOFT_LIMITS.triangles, SOFT_LIMITS.vertices]],
  ["In a scene, with all copies and additions", [SCENE.softBodies, SCENE.softVertices]],
  ["Text", [SCENE.characters, SCENE.nesting]],
  ["Any file that it names", [MAX_FILE_MEBIBYTES]],
  ["Bodies, with all copies and additions", [SCENE.bodies]],
  ["Repeats in a list", [SCENE.repeats]],
  ["A repeat's curve", [SCENE.curvePoints, SCENE.turns]],
  ["Capacity of a system and its children", [MAX_PARTICLES]],
  ["Poses, glTF or clip", [MAX_CLIP_POSES]],
  ["Poses, FBX", [MAX_FBX_POSES]],
  ["Poses, CSV", [MAX_TABLE_POSES]],
  ["Runs of a sweep", [SCENE.runs]],
  ["BVH", [BVH_LIMITS.joints, BVH_LIMITS.depth, BVH_LIMITS.poses]],
  ["FBX", [FBX_LIMITS.entries, FBX_LIMITS.depth, FBX_LIMITS.frames, FBX_LIMITS.poses]],
])("the stated limit is the code's: %s", ([label, limits]) => {
  expect(numbersInRow(label)).toEqual(expect.arrayContaining(limits));
});
