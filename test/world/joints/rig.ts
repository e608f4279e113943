import { box, make, sphere, ZERO } from "../kit.ts";

export const SOLVERS = ["iterative", "exact"];
export const MASS = 6;
/** Of the cube, about any axis through its centre. */
export const MOMENT = 1;

export const base = { name: "base", type: "static", shape: sphere(0.01), position: [0, 50, 0] };

/** Gives a maker of a cube at the origin that one joint holds to a static base, with no gravity. */
export const rigFor =
  (solver) =>
  (joint, cube = {}, settings = {}) => {
    const joints = [{ name: "joint", bodies: ["base", "cube"], ...joint }];
    const bodies = [base, { name: "cube", shape: box(1), mass: MASS, ...cube }];
    const made = make(bodies, { gravity: ZERO, solver, joints, ...settings });
    return { ...made, joint: made.world.joint("joint") };
  };
export const WEIGHT = { gravity: [0, -9.81, 0] };
