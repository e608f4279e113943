// Cases whose expected figures follow from mechanics.

import type { Load } from "../engines/engine.ts";
import {
  box,
  range,
  sphere,
  type Body,
  type Joint,
  type PlacedBody,
  type Scene,
} from "../scene.ts";
import { distance, inverse, length, rotate } from "../vectors.ts";
import type { AccuracyCase } from "./case.ts";
import { after, crossings, peaks, track } from "./measurements.ts";
import { DEGREE, G, WEIGHTLESS, crate, floor, pendulum, post, slope } from "./parts.ts";

/** How far a 20-link chain of 1 kg links stretches at worst, swinging a weight. */
async function chainStretch(load: Load, mass: number, solver: Scene["solver"]): Promise<number> {
  const links = range(20).map((i): PlacedBody => ({
    name: `link${i}`,
    shape: box(0.25, 0.05, 0.05),
    mass: 1,
    position: [0.125 + 0.25 * i, 0, 0],
  }));
  const bodies: Body[] = [
    post(),
    ...links,
    { name: "weight", shape: sphere(0.2), mass, position: [5.2, 0, 0] },
  ];
  const joints = bodies.slice(1).map((body, i): Joint => ({
    type: "ball",
    bodies: [bodies[i].name, body.name],
    anchor: [0.25 * i, 0, 0],
  }));
  const states = track(await load({ solver, sleep: false, bodies, joints }), "weight", 300);
  return Math.max(...states.map((s) => length(s.position) - 5.2));
}

export const mechanics: AccuracyCase[] = [
  {
    name: "free fall: distance from the parabola after 2 s, m",
    expect: [0, 0.005],
    async measure(load) {
      const sim = await load({
        bodies: [{ name: "ball", shape: sphere(0.1), velocity: [3, 4, 0] }],
      });
      return distance(after(sim, "ball", 120).position, [6, 8 - 2 * G, 0]);
    },
  },
  {
    name: "topple: 0.6 m from 5° to flat (0.901), s",
    expect: [0.891, 0.911],
    async measure(load) {
      const sim = await load({ ...pendulum(0.6, 175 * DEGREE), gravity: [0, -9.8, 0] });
      const depths = track(sim, "bob", 120).map((s) => -s.position[1]);
      return crossings(depths, 0)[0] / 60;
    },
  },
  {
    name: "pendulum: period of 1 m at 5° (2.008), s",
    expect: [2.003, 2.013],
    async measure(load) {
      const sim = await load(pendulum(1, 5 * DEGREE));
      const offsets = track(sim, "bob", 700).map((s) => s.position[0]);
      const times = crossings(offsets, 0);
      return (times[4] - times[0]) / 4 / 60;
    },
  },
  {
    name: "pendulum: share of its height kept after 20 s from 90°",
    expect: [0.8, 1.005],
    async measure(load) {
      const states = track(await load(pendulum(1, 90 * DEGREE)), "bob", 1200);
      return peaks(states.map((s) => s.position[1] + 1)).at(-1) ?? NaN;
    },
  },
  {
    name: "slope: creep in 5 s just under the friction limit, m",
    expect: [0, 0.002],
    async measure(load) {
      const sim = await load({ ...slope(Math.atan(0.45)), bodies: [floor(), crate()] });
      return distance(after(sim, "crate", 60).position, after(sim, "crate", 300).position);
    },
  },
  {
    name: "slope: a rolling ball's speed over 5/7 g sin θ t",
    expect: [0.99, 1.01],
    async measure(load) {
      const sim = await load({
        ...slope(15 * DEGREE),
        bodies: [floor(), { name: "ball", shape: sphere(0.5), position: [0, 0.5, 0] }],
      });
      return after(sim, "ball", 180).velocity[0] / ((5 / 7) * G * Math.sin(15 * DEGREE) * 3);
    },
  },
  {
    name: "tumble: relative change of angular momentum over 10 s",
    expect: [0, 0.02],
    async measure(load) {
      const sim = await load({
        ...WEIGHTLESS,
        bodies: [{ name: "book", shape: box(1, 2, 3), angularVelocity: [0.2, 5, 0.2] }],
      });
      const momenta = track(sim, "book", 600).map(({ rotation, angularVelocity }) => {
        const local = rotate(inverse(rotation), angularVelocity);
        return rotate(rotation, [13 * local[0], 10 * local[1], 5 * local[2]]);
      });
      return Math.max(...momenta.map((m) => distance(m, momenta[0]))) / length(momenta[0]);
    },
  },
  {
    name: "billiards: share of the speed passed on head-on",
    expect: [0.99, 1.01],
    async measure(load) {
      const ball = { shape: sphere(0.03), restitution: 1, friction: 0 };
      const sim = await load({
        ...WEIGHTLESS,
        bodies: [
          { ...ball, name: "cue", velocity: [3, 0, 0] },
          { ...ball, name: "red", position: [0.52, 0, 0] },
        ],
      });
      return after(sim, "red", 30).velocity[0] / 3;
    },
  },
  {
    name: "tower: the top of 20 crates moves in 30 s, m",
    expect: [0, 0.08],
    async measure(load) {
      const crates = range(20).map((i): PlacedBody => ({
        name: `crate${i}`,
        shape: box(1),
        position: [0.02 * (i % 2), i + 0.5, 0],
      }));
      const sim = await load({ sleep: false, bodies: [floor(), ...crates] });
      return distance(after(sim, "crate19", 1800).position, crates[19].position);
    },
  },
  {
    name: "mass ratio: a crate on one 100 times lighter sinks, m",
    expect: [0, 0.03],
    async measure(load) {
      const crates: Body[] = [
        { name: "light", shape: box(1), mass: 1, position: [0, 0.5, 0] },
        { name: "heavy", shape: box(1), mass: 100, position: [0, 1.5, 0] },
      ];
      const sim = await load({ bodies: [floor(), ...crates] });
      return distance(after(sim, "heavy", 300).position, [0, 1.5, 0]);
    },
  },
  {
    name: "chain: stretch of 5 m swinging 20 kg, m",
    expect: [-0.01, 0.2],
    measure: (load) => chainStretch(load, 20, "iterative"),
  },
  {
    name: "chain, exact solver: stretch swinging 1000 kg, m",
    expect: [-0.01, 0.005],
    measure: (load) => chainStretch(load, 1000, "exact"),
  },
  {
    name: "overlap: top speed of two crates made inside each other, m/s",
    expect: [0, 4],
    async measure(load) {
      const sim = await load({
        ...WEIGHTLESS,
        bodies: [
          { name: "a", shape: box(1) },
          { name: "b", shape: box(1), position: [0.1, 0.02, 0] },
        ],
      });
      const states = track(sim, "b", 120);
      if (distance(states[120].position, sim.state("a").position) < 0.97) return Infinity;
      return (
        60 * Math.max(...states.slice(1).map((s, i) => distance(s.position, states[i].position)))
      );
    },
  },
  {
    name: "bullet: how many of 100, 200, 350 m/s pass a loose 2 cm plate",
    expect: [0, 0],
    async measure(load) {
      let passed = 0;
      for (const speed of [100, 200, 350]) {
        const shot: Body = {
          name: "shot",
          shape: sphere(0.01),
          velocity: [speed, 0, 0],
          bullet: true,
        };
        const sim = await load({
          ...WEIGHTLESS,
          bodies: [shot, { name: "plate", shape: box(0.02, 2, 2), position: [10.3, 0, 0] }],
        });
        if (after(sim, "shot", 20).position[0] > sim.state("plate").position[0]) passed++;
      }
      return passed;
    },
  },
];
