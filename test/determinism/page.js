// Runs in a browser, and posts what it finds to the server that it came from.
import { playAll, scenes } from "./scenes.js";

async function findings() {
  const { World } = await import("/dist/index.js");
  const { addSoftBody } = await import("/dist/soft.js");
  const { createThreadedWorld } = await import("/dist/threads.js");
  if (!globalThis.crossOriginIsolated) {
    const refusal = await createThreadedWorld().catch((error) => error.message);
    return { hashes: playAll(new World(), addSoftBody), refusal };
  }
  const world = await createThreadedWorld({}, { threads: 2 });
  const hashes = playAll(world, addSoftBody);
  // Some browser functions refuse views of shared memory.
  world.reset(scenes.shapes());
  world.restore(world.snapshot());
  world.step();
  await world.close();
  return { hashes, restored: world.hash() };
}

const found = await findings().catch((error) => ({ error: `${error}\n${error.stack}` }));
await globalThis.fetch("/findings", { method: "POST", body: JSON.stringify(found) });
