import { expect, test } from "vitest";
import { playScene } from "../../src/scene/index.ts";
import { near, run } from "../scene/parts.ts";
import { meshOf, middleOf, soft, TYPES } from "../scene/soft.ts";
import { play } from "./helpers.ts";

const gravity = [0, 0, 0];

test("every kind comes through a worker as it is played on the page", async () => {
  const softBodies = TYPES.map((type, x) =>
    soft(type, { name: type, position: [x, 0, 0], pins: [{ select: "top" }], velocity: [0, 0, 1] }),
  );
  const [{ worker }, player] = [await play({ softBodies }), playScene({ softBodies })];
  await worker.seek(0.25);
  run(player, 0.25);
  expect(worker.frame().meshes).toEqual(player.frame(1).meshes);
});

test.each(TYPES)("%s is pulled to the hand, and the pull replays", async (type) => {
  const { worker } = await play({ gravity, softBodies: [soft(type)] });
  await worker.send({ type: "grab", body: "it", point: [0, 0.2, 0] });
  await worker.send({ type: "move", point: [0, 1.2, 0] });
  await worker.seek(0.5);
  expect(middleOf(meshOf(worker.frame()))[1]).toBeGreaterThan(0.5);
  const hash = await worker.hash();
  await worker.seek(0.1);
  await worker.seek(0.5);
  expect(await worker.hash()).toBe(hash);
});

test("commands add, push and remove a soft body, and are checked as events are", async () => {
  const { worker } = await play({ gravity });
  const add = { type: "addSoftBody", softBody: soft("cloth", { mass: 2 }) };
  await worker.send(add);
  await expect(worker.send(add)).rejects.toThrow('already uses the name "it"');
  await expect(worker.send({ type: "unpin", softBody: "ti" })).rejects.toThrow("no body is named");
  await expect(worker.send({ type: "force", body: "it", torque: [1, 0, 0] })).rejects.toThrow(
    "soft",
  );
  await worker.send({ type: "force", body: "it", force: [8, 0, 0], duration: 1 });
  await worker.seek(0.5);
  expect(middleOf(meshOf(worker.frame()))).toEqual(near([0.5, 0, 0], 2));
  await worker.send({ type: "remove", body: "it" });
  expect(worker.frame().meshes).toEqual([]);
});
