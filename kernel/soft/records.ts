import { Bounds } from "../math/bounds";
import { addressOf, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { List } from "../memory/list";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { Aerodynamics, Breeze } from "./air-records";
import { BurdenForce, BurdenScratch } from "./burdens";
import { Effort } from "./effort";
import { HingeYields } from "./flat-hinges";
import { Hold } from "./holds";
import { Passes } from "./passes";
import { StrandRow } from "./strands";
import { Point } from "./point";
import { Hide } from "./rigid/records";
import { Tethers } from "./tethers";
import { FaceTree, TouchScratch } from "./touch/records";

/** A body's share of a list in the state. */
export class Range {
  first: i32;
  count: i32;

  of<T>(list: List<T>): Span<T> {
    return list.itemsFrom(this.first);
  }
}

/** Blocks of four constraints, in order of colour. Those of one colour share no particle. */
export class Colored {
  blocks: usize;
  /** Where each colour's blocks start, and then where the last one's end. */
  starts: Ref<Span<i32>>;
  colorCount: i32;

  /** A kind that a model lacks has no `starts`. */
  get blockCount(): i32 {
    return this.colorCount > 0 ? this.starts.at(this.colorCount) : 0;
  }
}

/** As src/world/soft/model.ts has it. */
export class Enclosure {
  faces: Colored;
  volume: f32;
  greatestVolume: f32;
  pressure: f32;
  leastPressure: f32;
  greatestPressure: f32;
  bulkModulus: f32;
}

export class Skin {
  tension: f32;
  shearModulus: f32;
  swellModulus: f32;
}

export class Strands {
  count: i32;
  segments: i32;
  stretch: f32;
  bend: f32;
}

/** What never changes of a soft body. Its particles are numbered from 0. */
export class SoftModel {
  /** Without the padding. */
  particleCount: i32;
  masses: Ref<Span<f32>>;
  radii: Ref<Span<f32>>;
  /** The shape at rest, with each particle's own 1 / mass. */
  rest: Ref<Span<Point>>;
  dashpots: Colored;
  tetrahedra: Colored;
  shearModulus: f32;
  squeezeModulus: f32;
  enclosure: Enclosure;
  skin: Skin;
  strands: Strands;
  linkCount: i32;
  /** The strain at which a thread that can tear rips, or 0. */
  tearStrain: f32;
  yarns: Colored;
  yarnRows: usize;
  /** A sheet that is flat at rest has the first, and any other the second. */
  flatHinges: Colored;
  curvedHinges: Colored;
  /** Of a usual hinge, in 1/s². One pass keeps up with it while this times h² is below 1. */
  hingeStiffness: f32;
  stiffestHinge: f32;
  /** In 1/m. Times g h², the false strain that kinks in its yarns let its own weight cause. */
  kinkLoad: f32;
  /** The same over the true strain, in 1/s². */
  kinkStiffness: f32;
  /** Times g h², the cell widths by which all of that weight throws one particle. */
  pinLoad: f32;
  /** Its usual link, over its shortest. */
  unevenness: f32;
  /** The fewest substeps a second that it needs. */
  substepRate: f32;
  triangleCount: i32;
  triangles: Ref<Span<i32>>;
  segmentCount: i32;
  segments: Ref<Span<i32>>;
  faces: FaceTree;
  collidesWithItself: i32;
  damping: f32;
  air: Aerodynamics;
  hide: Hide;
}

export class SoftPin {
  particle: i32;
  /** NONE for a point that is fixed in space. */
  body: i32;
  anchor: Vec3;
}

export class SoftBody {
  isPresent: i32;
  isAwake: i32;
  /** Its points are measured from here, to keep their precision far from the world's origin. */
  origin: Vec3;
  /** Round its particles' centres at the end of the last step, from `origin`. */
  bounds: Bounds;
  gravityScale: f32;
  breeze: Breeze;
  /** One bit. */
  layer: u32;
  ignoredLayers: u32;
  restTime: f32;
  /** Stands for the model in the world's hash. */
  modelHash: u32;
  /** Stands for the set of pinned particles. */
  pinHash: u32;
  /** Of the pins that no dynamic body carries. */
  firmPinCount: i32;
  /** The share of its weight that anything held up in the last step. */
  heldShare: f32;
  /** How many of its soft contacts were closed, or nearly, as the last step ended. */
  pressedCount: i32;
  hingePasses: Passes;
  yarnPasses: Passes;
  /** Its hinges are solved in one of this many substeps, and that much harder. */
  hingePeriod: i32;
  effort: Effort;
  burden: BurdenForce;
  /** Padded to whole blocks by at least one point of weight 0, which idle lanes use. */
  particles: Range;
  pins: Range;

  get index(): i32 {
    return i32((addressOf<SoftBody>(this) - state.softBodies.data) / sizeOf<SoftBody>());
  }
  get model(): SoftModel {
    return view<SoftModel>(scratch.soft.models.at(this.index));
  }
  get points(): Span<Point> {
    return this.particles.of<Point>(state.softPoints);
  }
  get velocities(): Span<Point> {
    return this.particles.of<Point>(state.softVelocities);
  }
  get accelerations(): Span<Point> {
    return this.particles.of<Point>(state.softAccelerations);
  }
  get hingeEchoes(): Span<Point> {
    return this.particles.of<Point>(state.softHingeEchoes);
  }
  get yarnEchoes(): Span<Point> {
    return this.particles.of<Point>(state.softYarnEchoes);
  }
  /** Where its points were when the step began. */
  get previous(): Span<Point> {
    return this.particles.of<Point>(state.softPrevious);
  }
  /** Where its points were when the substep began. */
  get starts(): Span<Point> {
    return this.particles.of<Point>(scratch.soft.starts);
  }
  get winds(): Span<Point> {
    return this.particles.of<Point>(scratch.soft.winds);
  }
  get airForces(): Span<Point> {
    return this.particles.of<Point>(scratch.soft.airForces);
  }
  wake(): void {
    this.isAwake = 1;
    this.restTime = 0;
  }
}

export class SoftScratch {
  /** The address of each body's model. JavaScript keeps it, so that the state holds no address. */
  models: List<usize>;
  tethers: List<Tethers>;
  /** The bodies in this step. */
  awake: List<i32>;
  starts: List<Point>;
  /** Where the pass before the last left each point. */
  lastPasses: List<Point>;
  /** Those of the awake bodies' flat hinges, and where each body's start. */
  hingeYields: List<HingeYields>;
  firstHingeYields: List<i32>;
  winds: List<Point>;
  airForces: List<Point>;
  /** For each body, how many substeps the air's force is kept for. */
  airPeriods: List<i32>;
  /** JavaScript adds them just before a step. */
  holds: List<Hold>;
  /** For one enclosure: where its particles are measured, their skin's pull, and the volume's gradient. */
  probes: List<Point>;
  pulls: List<Point>;
  areas: List<Point>;
  /** Each body's velocity as a whole when the step began. */
  flights: List<Vec3>;
  strandRows: List<StrandRow>;
  touch: TouchScratch;
  burdens: BurdenScratch;
  /** The body that the task under way is for. */
  body: Ref<SoftBody>;
  substeps: i32;
  substep: f32;
  /** From 1. */
  substepNumber: i32;
  /** The share of the step that has passed by the end of this substep. */
  progress: f32;
}
