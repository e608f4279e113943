import { IDENTITY_POSE } from "../../../src/clip/clip.ts";
import { range } from "./measures.ts";

const [FPS, TAKE_OFF, LANDING, LAST] = [30, 20, 44, 70];

/** A stiff quadruped, in metres, that stands, hops forward under `gravity`, and stands again. */
export function hoppingCreature(gravity) {
  const nodes = [];
  const add = (name, parent, position) =>
    nodes.push({ name, parent, rest: { ...IDENTITY_POSE, position }, tracks: {} }) - 1;
  const rump = add("rump", undefined, [0, 0.52, 0]);
  const chest = add("chest", add("back", rump, [0, 0, 0.35]), [0, 0, 0.35]);
  add("nose", add("skull", chest, [0, 0.15, 0.15]), [0, 0, 0.2]);
  const paws = [rump, chest].flatMap((girdle) =>
    [0.12, -0.12].map((x) => {
      const name = `${nodes[girdle].name}${x > 0 ? "L" : "R"}`;
      const knee = add(`${name}2`, add(`${name}1`, girdle, [x, 0, 0]), [0, -0.25, 0.1]);
      return nodes[add(`${name}3`, knee, [0, -0.25, -0.1])].name;
    }),
  );
  const frames = range(0, LAST);
  const air = (LANDING - TAKE_OFF) / FPS;
  const places = frames.flatMap((frame) => {
    const time = Math.min(Math.max((frame - TAKE_OFF) / FPS, 0), air);
    return [0, 0.52 + (gravity / 2) * time * (air - time), time];
  });
  const times = Float64Array.from(frames, (frame) => frame / FPS);
  nodes[rump].tracks.position = { times, values: Float64Array.from(places) };
  const take = {
    name: "hop",
    clip: { nodes, fps: FPS, duration: LAST / FPS },
    frameCount: frames.length,
    bones: [...nodes.keys()],
    tips: [],
    stated: { metersPerUnit: 1 },
  };
  return { take, paws, grounded: frames.filter((frame) => frame <= TAKE_OFF || frame >= LANDING) };
}
