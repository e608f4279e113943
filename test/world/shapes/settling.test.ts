import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  compound,
  cone,
  crate,
  cylinder,
  dice,
  expectNear,
  floor,
  G,
  ground,
  kineticEnergy,
  make,
  terrain,
} from "../kit.ts";

const SHAPES = {
  plank: box(2, 0.03, 0.2),
  coin: cylinder(0.2, 0.02),
  pole: cylinder(0.03, 1.5),
  cone: cone(0.3, 0.8),
  wedge: { type: "hull", points: [0, 0.5].flatMap((z) => [-0.5, 0, z, 0.5, 0, z, 0, 0.2, z]) },
  hammer: compound(
    { shape: capsule(0.03, 0.6) },
    { shape: box(0.3, 0.1, 0.1), position: [0, 0.3, 0] },
  ),
};
const energyOf = (body) => kineticEnergy([body]) / body.mass + G * body.centerOfMass[1];

describe.each([floor(), ground({ shape: terrain("mesh", 60, 120) })])(
  "on a $shape.type",
  (base) => {
    test.each(Object.entries(SHAPES))(
      "a tossed %s gains no energy, and sleeps on the surface",
      (_, shape) => {
        const random = dice(1);
        for (let toss = 0; toss < 4; toss++) {
          const motion = { velocity: random.vector(2), angularVelocity: random.vector(8) };
          const tossed = { shape, position: [0, 2, 0], rotation: random.rotation(), ...motion };
          const { world, crate: body } = make([base, crate({ ...tossed, rollingResistance: 0.1 })]);
          const start = energyOf(body);
          while (!body.asleep && world.time < 15) {
            world.step();
            expect(energyOf(body) / start).toBeLessThan(1.01);
          }
          const { position, rotation, asleep } = body;
          const [{ depth }] = world.overlap({
            shape,
            position,
            rotation,
            margin: 1,
            exclude: [body],
          });
          expect(asleep, `toss ${toss}`).toBe(true);
          expectNear(depth, 0, 0.001);
        }
      },
    );
  },
);
