import { TreeItem } from "../broadphase/tree-build";
import { List } from "../memory/list";
import { SCRATCH_RECORD } from "../memory/map";
import { BodyBlock, SolverBody } from "../solver/solver-body";
import { Schedule } from "../solver/schedule";
import { Timing } from "../solver/timing";
import { Manifold } from "./pair";

/** Working memory. Nothing in it matters to the next step. */
export class Scratch {
  timing: Timing;
  treeItems: List<TreeItem>;
  /** New pairs, then changed ones, as threads find them. */
  found: List<u64>;

  solverBodies: List<SolverBody>;
  bodyBlocks: List<BodyBlock>;
  contactSchedule: Schedule;
  /** Stands in the lanes that a colour leaves over. */
  emptyManifold: Manifold;
  /** Set by any thread that finds a contact with restitution, or applies a bounce. */
  anyBouncy: i32;
  anyBounced: i32;

  /** The union-find forest over the awake bodies. */
  islandParents: List<i32>;
  islandLinks: List<i32>;
  sleepers: List<i32>;

  transforms: List<f32>;
}

export const scratch = changetype<Scratch>(SCRATCH_RECORD);
