// A stiff, fine body needs more than one plain pass in a substep. First it takes an echo: the recent
// substeps' mean move is made again before the passes, which doubles their work. Then it takes more
// passes. Each carries on with a share of the last one's move (Nesterov's method), so n passes do the
// work of (n + 1)(n + 2) / 6 plain ones.
import { square } from "../math/scalar";
import { scratch } from "../state/scratch";
import { Point } from "./point";
import { SoftBody } from "./records";
import { ECHO_MEMORY } from "./tuning";

/** How many plain passes' work these do. */
export function gainOf(count: i32, hasEcho: bool): f32 {
  return f32((count + 1) * (count + 2)) / (hasEcho ? 3 : 6);
}

/** How a body's hinges, or its yarns, are solved in each substep. */
export class Passes {
  count: i32;
  hasEcho: i32;

  get gain(): f32 {
    return gainOf(this.count, this.hasEcho != 0);
  }
  /** What a compliance is multiplied by in each pass: XPBD's 1 / h², for a smaller h. */
  get complianceScale(): f32 {
    return this.gain / square(scratch.soft.substep);
  }
}

/** Comes before each pass but the first. Any larger share would swing too far to be stable. */
export function carryOn(body: SoftBody, pass: i32): void {
  const points = body.points;
  const lasts = body.particles.of<Point>(scratch.soft.lastPasses);
  const share = f32(pass - 1) / f32(pass + 1);
  for (let i = 0, count = body.model.particleCount; i < count; i++) {
    const point = points.at(i).wide;
    const reached = point.clone();
    if (pass > 1) point.copy(reached.add(reached.sub(lasts.at(i).wide).times(share)));
    lasts.at(i).wide.copy(reached);
  }
}

/**
 * Comes before the first pass. Until `endEcho`, each echo holds a place from which the passes' move
 * is measured, and which lies back by what is to be kept of the echo itself.
 */
export function beginEcho(body: SoftBody, echoes: Span<Point>): void {
  const points = body.points;
  for (let i = 0, count = body.model.particleCount; i < count; i++) {
    const echo = echoes.at(i).wide.clone();
    const point = points.at(i).wide.add(echo);
    points.at(i).wide.copy(point);
    echoes.at(i).wide.copy(point.sub(echo.times(ECHO_MEMORY / (1 - ECHO_MEMORY))));
  }
}

export function endEcho(body: SoftBody, echoes: Span<Point>): void {
  const points = body.points;
  for (let i = 0, count = body.model.particleCount; i < count; i++)
    echoes.at(i).wide.copy(
      points
        .at(i)
        .wide.sub(echoes.at(i).wide)
        .times(1 - ECHO_MEMORY),
    );
}
