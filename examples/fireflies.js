// Fireflies wander about a lantern that swings from a hook. The lantern is a rigid body, and the
// fireflies are one rule: a state, and how it changes.
//   aplomb bake examples/fireflies.js -o fireflies.glb
import { quat, Random, vec3 } from "aplomb/math";

const COUNT = 24;
const PULL = 6; // Per second squared, towards the lantern.
const JITTER = 3; // Metres per second that chance adds in a second.
const TOP_SPEED = 2;

const random = new Random(7);
const flies = Array.from({ length: COUNT }, () => ({
  position: vec3.addScaled([0, 1.5, 0], random.direction(), 0.8),
  velocity: [0, 0, 0],
}));

const fireflies = {
  name: "firefly",
  shape: { type: "box", size: [0.03, 0.03, 0.08] },
  look: { color: "gold" },
  // The generator is in the state, so that scrubbing back puts it back too.
  state: { flies, random },
  step({ flies, random }, dt, { poseOf }) {
    const lantern = poseOf("lantern").position;
    for (const fly of flies) {
      const pulled = vec3.addScaled(fly.velocity, vec3.subtract(lantern, fly.position), PULL * dt);
      const jostled = vec3.addScaled(pulled, random.direction(), JITTER * Math.sqrt(dt));
      fly.velocity = vec3.clampLength(jostled, TOP_SPEED);
      fly.position = vec3.addScaled(fly.position, fly.velocity, dt);
    }
  },
  pose: ({ flies }) =>
    flies.map(({ position, velocity }) => ({ position, rotation: quat.lookAlong(velocity) })),
};

export default {
  duration: 8,
  bodies: [
    { name: "ground", type: "static", shape: { type: "plane" } },
    {
      name: "hook",
      type: "static",
      shape: { type: "sphere", radius: 0.04 },
      position: [0, 3, 0],
    },
    {
      name: "lantern",
      shape: { type: "cylinder", radius: 0.1, height: 0.3 },
      position: [0, 1.5, 0],
      velocity: [2, 0, 0],
      look: { color: "orange" },
    },
  ],
  joints: [{ type: "ball", bodies: ["hook", "lantern"], anchor: [0, 3, 0] }],
  rules: [fireflies],
};
