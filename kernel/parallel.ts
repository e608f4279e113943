// Every loop whose iterations are independent is a task over a range, so that threads can share it.
import { loadJoints } from "./joints/load-joints";
import { storeJoints } from "./joints/store-joints";
import { solveJoints } from "./joints/solve-joints";
import { followBodies, warmStartJoints } from "./joints/update-rows";
import { findPairsOfMoved } from "./broadphase/find-pairs";
import { updatePairs } from "./contacts/narrow-phase";
import { bounceContacts } from "./solver/bounce";
import { touchParticles } from "./soft/rigid/touch-particles";
import { driftBodies, kickBodies } from "./solver/integrate";
import { loadBodies } from "./solver/load-bodies";
import { loadContacts } from "./solver/load-contacts";
import { relaxAndStoreContacts, storeContacts } from "./solver/store-contacts";
import { relaxContacts, solveContacts } from "./solver/solve-contacts";
import { correctVelocities, predictParticles } from "./soft/integrate";
import { solveDashpots } from "./soft/dashpots";
import { sumFaces } from "./soft/enclosure";
import { solveStrands } from "./soft/strands";
import { solveTetrahedra } from "./soft/tetrahedra";
import { measureAir, pushByAir } from "./soft/air";
import { sampleWind } from "./soft/gusts";
import { solveBlocks, solveSmallBodies } from "./soft/constraints";
import { scratch } from "./state/scratch";
import { refitFaces } from "./soft/touch/refit";
import { searchFaces } from "./soft/touch/search";
import { share } from "./threads/crew";
import { storeBodies } from "./solver/store-bodies";

export enum Task {
  FindPairs,
  UpdatePairs,
  LoadBodies,
  KickBodies,
  DriftBodies,
  StoreBodies,
  LoadContacts,
  BounceContacts,
  SolveContacts,
  RelaxContacts,
  RelaxAndStoreContacts,
  StoreContacts,
  LoadJoints,
  WarmStartJoints,
  SolveJoints,
  RelaxJoints,
  FollowBodies,
  RelaxFollowedJoints,
  StoreJoints,
  RefitFaces,
  SearchFaces,
  PredictParticles,
  SolveTetrahedra,
  SumFaces,
  SolveDashpots,
  SolveStrands,
  CorrectVelocities,
  TouchParticles,
  SampleWind,
  MeasureAir,
  PushByAir,
  SolveSmallBodies,
  WeighFlatHinges,
  SolveFlatHinges,
  SolveCurvedHinges,
  SolveTethers,
  SolveYarns,
}

export function parallel(task: Task, begin: i32, end: i32): void {
  if (begin >= end) return;
  if (ASC_FEATURE_THREADS) share(task, begin, end, leastPiece(task));
  else runTask(task, begin, end);
}

/** About a microsecond's work: any less costs more to hand over than to do. */
function leastPiece(task: Task): i32 {
  if (task == Task.UpdatePairs || task == Task.KickBodies) return 32;
  if (task == Task.SolveStrands) return 1;
  if (task == Task.SumFaces || task == Task.SolveDashpots) return 32;
  if (task == Task.PredictParticles || task == Task.CorrectVelocities) return 512;
  if (task == Task.SolveSmallBodies || task == Task.SolveYarns) return 1;
  if (task == Task.WeighFlatHinges || task == Task.SolveFlatHinges) return 64;
  if (task == Task.SolveTethers) return 48;
  return task == Task.SolveContacts ? 12 : 8;
}

export function runTask(task: Task, begin: i32, end: i32): void {
  switch (task) {
    case Task.FindPairs:
      return findPairsOfMoved(begin, end);
    case Task.UpdatePairs:
      return updatePairs(begin, end);
    case Task.LoadBodies:
      return loadBodies(begin, end);
    case Task.KickBodies:
      return kickBodies(begin, end);
    case Task.DriftBodies:
      return driftBodies(begin, end);
    case Task.StoreBodies:
      return storeBodies(begin, end);
    case Task.LoadContacts:
      return loadContacts(begin, end);
    case Task.BounceContacts:
      return bounceContacts(begin, end);
    case Task.SolveContacts:
      return solveContacts(begin, end);
    case Task.RelaxContacts:
      return relaxContacts(begin, end);
    case Task.RelaxAndStoreContacts:
      return relaxAndStoreContacts(begin, end);
    case Task.StoreContacts:
      return storeContacts(begin, end);
    case Task.LoadJoints:
      return loadJoints(begin, end);
    case Task.WarmStartJoints:
      return warmStartJoints(begin, end);
    case Task.SolveJoints:
      return solveJoints(begin, end, false, false);
    case Task.RelaxJoints:
      return solveJoints(begin, end, true, true);
    case Task.FollowBodies:
      return followBodies(begin, end);
    case Task.RelaxFollowedJoints:
      return solveJoints(begin, end, true, false);
    case Task.StoreJoints:
      return storeJoints(begin, end);
    case Task.RefitFaces:
      return refitFaces(begin, end);
    case Task.SearchFaces:
      return searchFaces(begin, end);
    case Task.PredictParticles:
      return predictParticles(scratch.soft.body, begin, end);
    case Task.SolveTetrahedra:
      return solveTetrahedra(begin, end);
    case Task.SolveDashpots:
      return solveDashpots(begin, end);
    case Task.SumFaces:
      return sumFaces(begin, end);
    case Task.SolveStrands:
      return solveStrands(begin, end);
    case Task.TouchParticles:
      return touchParticles(begin, end);
    case Task.CorrectVelocities:
      return correctVelocities(scratch.soft.body, begin, end);
    case Task.SampleWind:
      return sampleWind(begin, end);
    case Task.MeasureAir:
      return measureAir(begin, end);
    case Task.PushByAir:
      return pushByAir(begin, end);
    case Task.SolveSmallBodies:
      return solveSmallBodies(begin, end);
    case Task.WeighFlatHinges:
    case Task.SolveFlatHinges:
    case Task.SolveCurvedHinges:
    case Task.SolveTethers:
    case Task.SolveYarns:
      return solveBlocks(scratch.soft.body, task, begin, end);
  }
}
