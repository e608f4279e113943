// Each case stands for a kind of fault that users of other engines have reported.

import type { Load } from "../engines/engine.ts";
import { box, range, sphere, type Body, type Joint } from "../scene.ts";
import { distance, length, scale, turn, type Vec3 } from "../vectors.ts";
import type { AccuracyCase } from "./case.ts";
import { after, degreesTurned, peaks, track, worst } from "./measurements.ts";
import { DEGREE, G, WEIGHTLESS, X, Z, crate, floor, grid, post } from "./parts.ts";

/** The peak heights of a ball dropped from 2 m. */
async function bounces(load: Load, restitution: number, steps: number): Promise<number[]> {
  const ball: Body = { name: "ball", shape: sphere(0.25), position: [0, 2.25, 0], restitution };
  const sim = await load({ bodies: [floor({ restitution }), ball] });
  return peaks(track(sim, "ball", steps).map((s) => s.position[1] - 0.25));
}

export const reportedFaults: AccuracyCase[] = [
  {
    name: "bounce: worst error of restitution 0.3, 0.5, 0.8, 0.95",
    expect: [0, 0.015],
    measure: (load) =>
      worst([0.3, 0.5, 0.8, 0.95], async (e) =>
        Math.abs(Math.sqrt((await bounces(load, e, 150))[0] / 2) - e),
      ),
  },
  {
    name: "bounce: height after 20 perfect bounces from 2 m, m",
    expect: [1.9, 2.02],
    measure: async (load) => (await bounces(load, 1, 2400))[19],
  },
  {
    name: "slide: worst relative error of v²/2μg over three headings",
    expect: [0, 0.02],
    measure: (load) =>
      worst([0, 30, 45], async (heading) => {
        const velocity: Vec3 = [5 * Math.cos(heading * DEGREE), 0, 5 * Math.sin(heading * DEGREE)];
        const sim = await load({
          bodies: [
            floor(),
            { name: "tray", shape: box(1, 0.2, 1), position: [0, 0.1, 0], velocity },
          ],
        });
        const stop = scale(velocity, 5 / G);
        const [x, , z] = after(sim, "tray", 120).position;
        return distance([x, 0, z], stop) / length(stop);
      }),
  },
  {
    name: "seams: a ball or crate sliding on flat triangles is kicked by, m/s",
    expect: [0, 0.01],
    measure: (load) =>
      worst([sphere(0.5), box(1)], async (shape) => {
        const velocity: Vec3 = [5, 0, 0];
        const puck: Body = {
          name: "puck",
          shape,
          position: [-15, 0.5, 0.3],
          velocity,
          friction: 0,
        };
        const sim = await load({
          bodies: [{ name: "ground", type: "static", shape: grid(40, 40), friction: 0 }, puck],
        });
        return Math.max(
          ...track(sim, "puck", 300)
            .slice(20)
            .map((s) => distance(s.velocity, velocity)),
        );
      }),
  },
  {
    name: "long steps: a ball at 20 m/s, 4 steps a second, stops at (11.7), m",
    expect: [11.67, 11.73],
    async measure(load) {
      const wall: Body = {
        name: "wall",
        type: "static",
        shape: box(0.2, 10, 10),
        position: [12.3, 0, 0],
      };
      const sim = await load({
        ...WEIGHTLESS,
        rate: 4,
        bodies: [wall, { name: "ball", shape: sphere(0.5), velocity: [20, 0, 0] }],
      });
      return after(sim, "ball", 8).position[0];
    },
  },
  {
    name: "waking: a sleeping crate falls in 0.5 s once its table is gone, m",
    expect: [1.15, 1.3],
    async measure(load) {
      const sim = await load({ bodies: [floor(), crate()] });
      const rest = after(sim, "crate", 300);
      sim.remove("floor");
      return rest.asleep ? rest.position[1] - after(sim, "crate", 30).position[1] : NaN;
    },
  },
  {
    name: "hinge: a motor stops at a limit of 270°",
    expect: [268, 272],
    async measure(load) {
      const hinge: Joint = {
        type: "hinge",
        bodies: ["post", "door"],
        anchor: [0, 0, 0],
        axis: Z,
        limits: [0, 270 * DEGREE],
        motor: { speed: 2, maxForce: 20 },
      };
      const sim = await load({
        ...WEIGHTLESS,
        bodies: [post(), { name: "door", shape: box(1, 0.1, 1), mass: 10, position: [0.5, 0, 0] }],
        joints: [hinge],
      });
      return degreesTurned(track(sim, "door", 360), 2)[360];
    },
  },
  {
    name: "shoulder: furthest twist under a limit of ±90°",
    expect: [88, 92],
    measure: (load) =>
      worst([3, -3], async (spin) => {
        const arm: Body = {
          name: "arm",
          shape: box(0.5, 0.1, 0.1),
          position: [0.25, 0, 0],
          angularVelocity: [spin, 0, 0],
        };
        const joint: Joint = {
          type: "ball",
          bodies: ["post", "arm"],
          anchor: [0, 0, 0],
          axis: X,
          swing: 45 * DEGREE,
          twist: [-90 * DEGREE, 90 * DEGREE],
        };
        const sim = await load({ ...WEIGHTLESS, bodies: [post(), arm], joints: [joint] });
        return Math.max(...degreesTurned(track(sim, "arm", 120), 0).map(Math.abs));
      }),
  },
  {
    name: "rollback: distance between a run and its replay from a snapshot, m",
    expect: [0, 0],
    async measure(load) {
      const crates = range(60).map((i): Body => ({
        name: `crate${i}`,
        shape: box(0.5),
        position: [Math.sin(i), 0.6 + 0.9 * i, Math.cos(3 * i)],
        rotation: turn(Z, i),
      }));
      const sim = await load({ bodies: [floor(), ...crates] });
      const finish = () => {
        after(sim, "crate0", 270);
        return crates.map(({ name }) => sim.state(name).position);
      };
      after(sim, "crate0", 90);
      const goBack = sim.save();
      const first = finish();
      goBack();
      return Math.max(...finish().map((position, i) => distance(position, first[i])));
    },
  },
];
