// All that a search of all faces goes by, kept so that the next can tell what has changed.
import { FloatWide } from "../../math/float-wide";
import { scratch } from "../../state/scratch";
import { Point } from "../point";
import { pairedBody } from "./pairs";

export enum Change {
  Nothing,
  SomeParticles,
  Everything,
}

/** Stands for the pass of a repair that moved a particle, and leaves room for a lesser mark. */
export const CHANGED = 2;

/** Overwrites the old premises with the new, and notes where they differ. */
class Comparison {
  constructor(
    public count: i32,
    public changes: FloatWide,
  ) {}

  note(value: FloatWide): void {
    const old = scratch.soft.touch.premises.at(this.count);
    this.changes.lanes = v128.or(this.changes.lanes, v128.xor(old.lanes, value.lanes));
    old.copy(value);
    this.count += 1;
  }
  /** Whether any has differed since the last call. */
  takeChange(): bool {
    const hasChanged = v128.any_true(this.changes.lanes);
    this.changes = FloatWide.zero();
    return hasChanged;
  }
  noteWords(a: i32, b: i32, c: i32, d: i32): void {
    this.note(new FloatWide(i32x4(a, b, c, d)));
  }
}

/** Marks the particles whose place or path is new as `CHANGED`, and the others with 0. */
export function renewPremises(): Change {
  const touch = scratch.soft.touch;
  let count = touch.pairs.length;
  for (let i = 0; i < touch.paired.length; i++) count += 2 + 2 * pairedBody(i).model.particleCount;
  let isAllNew = count != touch.premises.length;
  touch.premises.resize(count);
  const comparison = new Comparison(0, FloatWide.zero());
  for (let i = 0; i < touch.pairs.length; i++)
    comparison.noteWords(touch.pairs.at(i).a, touch.pairs.at(i).b, 0, 0);
  let changed = 0;
  const withoutWeight = new FloatWide(i32x4(-1, -1, -1, 0));
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const points = body.points;
    const motions = body.particles.of<Point>(touch.motions);
    const movedAt = body.particles.of<i32>(touch.movedAt);
    const model = i32(scratch.soft.models.at(body.index));
    comparison.noteWords(model, i32(body.modelHash), body.particles.first, body.particles.count);
    comparison.note(FloatWide.of(body.origin.x, body.origin.y, body.origin.z, 0));
    if (comparison.takeChange()) isAllNew = true;
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      comparison.note(points.at(j).wide.where(withoutWeight));
      comparison.note(motions.at(j).wide);
      movedAt.put(j, CHANGED * i32(comparison.takeChange()));
      changed |= movedAt.at(j);
    }
  }
  return isAllNew ? Change.Everything : changed ? Change.SomeParticles : Change.Nothing;
}
