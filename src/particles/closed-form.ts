import { vec3, type ReadonlyVec3 } from "../math/index.ts";
import type { SystemSettings } from "./settings.ts";

/** Whether a particle's state follows from its id and the time, with no steps between. */
export function hasClosedForm(settings: SystemSettings, gravity: ReadonlyVec3): boolean {
  const { forces, onDeath, onImpact, planes, drag, leader, source, collider } = settings;
  if (forces.length + onDeath.length + onImpact.length > 0) return false;
  if (leader || source || collider) return false;
  if (planes.length > 0 && drag[1] > 0) return false;
  const down = vec3.normalize(gravity);
  // On a slope, friction turns with the velocity, and the slide is no parabola.
  return planes.every(({ normal, kill = settings.killOnImpact, friction = settings.friction }) => {
    const slope = Math.abs(vec3.dot(normal, down)) * vec3.length(vec3.cross(normal, down));
    return kill || slope < 1e-9 || (friction === 0 && planes.length === 1);
  });
}
