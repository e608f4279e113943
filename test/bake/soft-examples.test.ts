import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { bake, bakeCaches, playScene } from "../../src/scene/index.ts";
import { pointsOf } from "../characters/kit.ts";
import { workspace } from "../cli/command.ts";
import { cornersOf, furthest } from "../surfaces/helpers.ts";
import { hasBlender, meshesInBlender } from "./blender-meshes.ts";
import { playExample } from "./example-scenes.ts";
import { place } from "./geometry.ts";
import { expectValid } from "./gltf-file.ts";
import { bytesOf } from "./scripted.ts";

const TOLERANCE = 0.001;
/** Single precision, in a file and in Blender, some metres from the origin. */
const ROUNDING = 2e-5;

/** A rag that is pulled apart, and a surface in axes of its own. */
const TORN = {
  duration: 1,
  bodies: [
    {
      name: "hook",
      type: "kinematic",
      shape: { type: "sphere", radius: 0.01 },
      position: [2, 0, 0],
      velocity: [1, 0, 0],
    },
  ],
  softBodies: [
    {
      ...{ type: "cloth", name: "rag", segments: [8, 8], position: [0, 1, 0.5], tear: 0.2 },
      pins: [{ select: "left" }, { select: "right", body: "hook" }],
    },
  ],
  rules: [
    {
      type: "surface",
      name: "pond",
      preset: "wave",
      resolution: 4,
      position: [1, 2, 3],
      rotation: { x: 1 },
    },
  ],
};

/** Options for a bake, which note the simulation's meshes on some frames, and the errors it states. */
function witness(player) {
  const [frames, truths, stated] = [[], [], {}];
  const options = {
    onProgress({ done, total }) {
      if ((total - done) % 15 !== 0) return;
      frames.push(done - 1);
      truths.push(structuredClone(player.frame(1).meshes));
    },
    onWarning(message) {
      const [, name, error] = /of "(.+)" stray by up to (\S+) m.*\.pc2/.exec(message);
      stated[name] = Number(error);
    },
  };
  return { fps: player.rate, frames, truths, stated, options };
}

async function morphJob(here, file, player) {
  const seen = witness(player);
  const bytes = await bytesOf(bake(player, { format: "glb", ...seen.options }));
  await expectValid(bytes);
  await writeFile(here.path(file), bytes);
  return { ...seen, file, limit: TOLERANCE };
}

async function cacheJob(here, stem, player) {
  const seen = witness(player);
  const files = await bakeCaches(player, seen.options);
  for (const { ending, chunks } of files) await writeFile(here.path(stem + ending), chunks);
  const caches = files.slice(0, -1).map(({ mesh, ending }) => [mesh, stem + ending]);
  return { ...seen, file: `${stem}.pc2.glb`, caches: Object.fromEntries(caches), limit: ROUNDING };
}

const inWorld = ({ description, positions }) =>
  description.position
    ? pointsOf(positions).flatMap((point) => place(description, point))
    : positions;

test("Blender plays the soft examples within their stated errors, and caches exactly", async ({
  skip,
}) => {
  skip(!hasBlender(), "needs Blender on the PATH");
  const here = workspace();
  const jobs = [
    await morphJob(here, "torn.glb", playScene(TORN)),
    await cacheJob(here, "torn", playScene(TORN)),
  ];
  for (const name of ["flag", "drape", "cape", "jelly"]) {
    jobs.push(await morphJob(here, `${name}.glb`, await playExample(`${name}.json`)));
  }
  const [whole, torn] = [0, -1].map((at) => jobs[0].truths.at(at)[0].positions.length);
  expect(torn).toBeGreaterThan(whole);

  const orders = jobs.map(({ file, fps, frames, caches }) => ({ file, fps, frames, caches }));
  (await meshesInBlender(here, orders)).forEach((shapes, job) => {
    const { file, truths, stated, limit } = jobs[job];
    truths.forEach((meshes, frame) => {
      expect(meshes.length).toBeGreaterThan(0);
      meshes.forEach((mesh, i) => {
        const { name, indices } = mesh.description;
        const played = cornersOf(truths.at(-1)[i].description.indices, shapes[frame][name]);
        const error = furthest(played, cornersOf(indices, inWorld(mesh)));
        expect(error, `${name} in ${file}`).toBeLessThan(stated[name] ?? limit);
      });
    });
  });
});
