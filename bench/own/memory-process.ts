// Prints the bytes that a settled pile adds to this process.
import { load } from "../engines/aplomb/index.ts";
import { pile } from "../speed/scenes/pits.ts";

/** `external` includes WebAssembly memories, touched or not. */
function bytesInUse(): number {
  gc!();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const { scene, settle = 0, steps } = pile(Number(process.argv[2]));
await load({ ...scene, bodies: [] });
const before = bytesInUse();
const sim = await load(scene);
for (let i = 0; i < settle + steps; i++) sim.step();
process.stdout.write(String(bytesInUse() - before));
await sim.close();
