import { range, sphere, type Body, type Joint } from "../../scene.ts";
import type { Vec3 } from "../../vectors.ts";
import type { Job } from "../job.ts";
import { jointGap } from "./verdicts.ts";

export function chains(): Job {
  const side = 50;
  const spacing = 0.5;
  const name = (column: number, row: number) => `n${column}.${row}`;
  const at = (column: number, row: number): Vec3 => [column * spacing, (side - row) * spacing, 0];
  const bodies: Body[] = [];
  const joints: Joint[] = [];
  for (const row of range(side)) {
    for (const column of range(side)) {
      const body = { name: name(column, row), shape: sphere(0.2), position: at(column, row) };
      // An uneven push keeps the net swinging and rippling.
      const push = (row / side) * (2 + Math.sin(column / 8));
      bodies.push(row === 0 ? { ...body, type: "static" } : { ...body, velocity: [0, 0, push] });
      if (row > 0)
        joints.push({
          type: "ball",
          bodies: [name(column, row - 1), body.name],
          anchor: at(column, row - 0.5),
        });
      if (row > 0 && column > 0)
        joints.push({
          type: "ball",
          bodies: [name(column - 1, row), body.name],
          anchor: at(column - 0.5, row),
        });
    }
  }
  const scene = { sleep: false, bodies, joints };
  return { scene, steps: 300, quality: jointGap(scene, 0.1) };
}
