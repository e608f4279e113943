import { FloatWide, LANES } from "../math/float-wide";
import { addressOf } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { NONE } from "../memory/list";
import { Ends, Levers } from "../solver/rows";
import { BodyEnd } from "../solver/solver-body";
import { scratch } from "../state/scratch";
import { RowState } from "./newton";
import { Six } from "./sparse-matrix";

/** Four rows of the iterative solver's blocks, as the exact solver wants them. */
export class RowLaw {
  /** Where the changes go, besides `impulse`; or 0. */
  total: usize;
  half: usize;

  constructor(
    public impulse: Ref<FloatWide>,
    public push: FloatWide,
    public gain: FloatWide,
    public low: FloatWide,
    public high: FloatWide,
  ) {
    this.total = 0;
    this.half = 0;
  }
}

/** The body's node in the matrix: its place among those being solved. */
export function nodeOf(end: BodyEnd, lane: i32): i32 {
  const address = end.read.addresses.at(lane);
  if (address != end.write.addresses.at(lane)) return NONE;
  return i32((address - scratch.solverBodies.data) / scratch.solverBodies.itemSize) - 1;
}

/** Adds the lanes that have a gain and room to change. */
export function addRows(ends: Ends, direction: Vec3Wide, levers: Levers, law: RowLaw): void {
  const rows = scratch.exact.rows;
  const inverseMasses = ends.inverseMasses();
  for (let lane = 0; lane < LANES; lane++) {
    const low = law.low.lane(lane);
    const high = law.high.lane(lane);
    if (!(law.gain.lane(lane) > 0 || law.push.lane(lane) != 0) || (low == 0 && high == 0)) continue;
    const row = rows.at(rows.extend());
    row.a = nodeOf(ends.a, lane);
    row.b = nodeOf(ends.b, lane);
    setJacobian(
      row.jacobianA,
      direction.lane(lane).negate(),
      inverseMasses.a.lane(lane),
      levers.a.lane(lane).negate(),
    );
    setJacobian(
      row.jacobianB,
      direction.lane(lane),
      inverseMasses.b.lane(lane),
      levers.b.lane(lane),
    );
    row.push = law.push.lane(lane);
    row.gain = law.gain.lane(lane);
    row.low = low;
    row.high = high;
    row.speed = 0;
    // A row that had room both ways in the last pass most likely has it still.
    const room = 1e-4 * min<f64>(row.high - row.low, abs(law.impulse.lane(lane)));
    row.state = RowState.Active;
    if (row.low >= -room && row.push < row.low) row.state = RowState.Low;
    if (row.high <= room && row.push > row.high) row.state = RowState.High;
    const offset = usize(lane) * sizeof<f32>();
    row.targets.put(0, addressOf(law.impulse) + offset);
    row.targets.put(1, law.total == 0 ? 0 : law.total + offset);
    row.targets.put(2, law.half == 0 ? 0 : law.half + offset);
  }
}

function setJacobian(jacobian: Six, direction: Vec3, inverseMass: Vec3, lever: Vec3): void {
  for (let i = 0; i < 3; i++) {
    jacobian.put(i, f64(direction.component(i)) * sqrt(f64(inverseMass.component(i))));
    jacobian.put(3 + i, lever.component(i));
  }
}
