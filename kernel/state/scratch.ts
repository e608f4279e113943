import { ExactSystem } from "../exact/newton";
import { Joint } from "../joints/joint";
import { Hit, Query } from "../queries/queries";
import { KernelEvent } from "./events";
import { TreeItem } from "../broadphase/tree-build";
import { FloatWide } from "../math/float-wide";
import { List } from "../memory/list";
import { SCRATCH_RECORD } from "../memory/map";
import { BodyBlock, SolverBody, SolverKicks, SolverRest } from "../solver/solver-body";
import { ContactImpacts, ContactRest } from "../solver/contact-block";
import { Schedule } from "../solver/schedule";
import { Timing } from "../solver/timing";
import { SoftScratch } from "../soft/records";
import { RigidContactScratch } from "../soft/rigid/records";
import { Contact, Manifold } from "./pair";

/** Working memory. Nothing in it matters to the next step. */
export class Scratch {
  timing: Timing;
  treeItems: List<TreeItem>;
  /** New pairs, then changed ones, as threads find them. */
  found: List<u64>;

  /** The bodies that are being solved. */
  members: List<i32>;
  /** For every body, its solver slot: negated for a kinematic one, and 0 for one not being solved. */
  solverSlots: List<i32>;
  solverBodies: List<SolverBody>;
  solverKicks: List<SolverKicks>;
  solverRests: List<SolverRest>;
  solverTumbles: List<FloatWide>;
  /** These lead from the address of a solver body to those of its other records. */
  kicksOffset: usize;
  restOffset: usize;
  bodyBlocks: List<BodyBlock>;
  contactSchedule: Schedule;
  contactRests: List<ContactRest>;
  contactImpacts: List<ContactImpacts>;
  reportsContacts: i32;
  jointSchedule: Schedule;
  /** For each solver body, the least inertia that its joints need it to have. */
  leastInertias: List<f32>;
  exact: ExactSystem;
  /** These stand in the lanes that a colour leaves over. */
  emptyManifold: Manifold;
  emptyJoint: Joint;
  /** Set by any thread that finds a contact with restitution, a bounce, or a broken joint. */
  anyBouncy: i32;
  anyBounced: i32;
  anyBroken: i32;

  sortedContacts: List<Contact>;
  tidyValues: List<i32>;

  /** The union-find forest over the awake bodies. */
  islandParents: List<i32>;
  islandValues: List<i32>;
  sleepers: List<i32>;

  soft: SoftScratch;
  softRigid: RigidContactScratch;

  transforms: List<f32>;
  query: Query;
  hits: List<Hit>;
  unread: i32;
  isProfiling: i32;
  wantedEvents: i32;
  /** JavaScript takes them and empties the list. */
  events: List<KernelEvent>;
}

export const scratch = changetype<Scratch>(SCRATCH_RECORD);
