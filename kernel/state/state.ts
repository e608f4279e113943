import { Joint } from "../joints/joint";
import { Tree } from "../broadphase/tree";
import { Vec3 } from "../math/vec3";
import { Graph } from "../memory/graph";
import { List, Pool } from "../memory/list";
import { STATE_RECORD } from "../memory/map";
import { Point } from "../soft/point";
import { SoftBody, SoftPin } from "../soft/records";
import { SoftLoad } from "../soft/rigid/records";
import { Body, Proxy } from "./body";
import { Contact, Manifold, Pair } from "./pair";

/**
 * All that lasts from step to step, apart from shapes. Records know each other by index, so
 * copying this record and the items of its lists saves the world.
 */
export class State {
  gravity: Vec3;
  stepTime: f32;
  allowsSleep: i32;
  isExact: i32;

  bodies: Pool<Body>;
  proxies: List<Proxy>;
  awakeBodies: List<i32>;

  staticTree: Tree;
  movingTree: Tree;
  /** Bodies that must look for pairs. The trees know the first `indexedCount` of them. */
  movedBodies: List<i32>;
  indexedCount: i32;

  pairs: Pool<Pair>;
  pairGraph: Graph;
  /** Pairs with a body that is awake. */
  awakePairs: List<i32>;
  manifolds: Pool<Manifold>;
  contacts: List<Contact>;
  /** How many have been added since they were last sorted, and the sum of that over the steps. */
  untidyContacts: i32;
  untidyDelay: i32;

  joints: Pool<Joint>;
  jointGraph: Graph;
  activeJoints: List<i32>;
  /** Set when a contact or a joint may be asking for more substeps. */
  mayNeedRefining: i32;

  softBodies: List<SoftBody>;
  /** Every soft body's particles: now, their velocities, and as the last step began. */
  softPoints: List<Point>;
  softVelocities: List<Point>;
  softPrevious: List<Point>;
  /** Act during the next step, on top of gravity. */
  softAccelerations: List<Point>;
  /** How far hinges, and yarns, have lately moved each in a substep. See soft/passes.ts. */
  softHingeEchoes: List<Point>;
  softYarnEchoes: List<Point>;
  /** Where each was when its body began to rest. */
  softRestPlaces: List<Point>;
  softPins: List<SoftPin>;
  softLoads: List<SoftLoad>;
}

export const state = changetype<State>(STATE_RECORD);
