// The search that checks the end of a step also finds the next one's contacts. They are used only
// if searching again would give just the same, so a world that was edited or rewound steps alike.
import { FloatWide } from "../../math/float-wide";
import { scratch } from "../../state/scratch";
import { Point } from "../point";
import { pairedBody } from "./pairs";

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
  noteWords(a: i32, b: i32, c: i32, d: i32): void {
    this.note(new FloatWide(i32x4(a, b, c, d)));
  }
}

/** Keeps all that a search would now go by. True if the last one went by anything else. */
export function renewPremises(): bool {
  const touch = scratch.soft.touch;
  let count = touch.pairs.length;
  for (let i = 0; i < touch.paired.length; i++) count += 2 + 2 * pairedBody(i).model.particleCount;
  const isResized = count != touch.premises.length;
  touch.premises.resize(count);
  const comparison = new Comparison(0, FloatWide.zero());
  for (let i = 0; i < touch.pairs.length; i++)
    comparison.noteWords(touch.pairs.at(i).a, touch.pairs.at(i).b, 0, 0);
  const withoutWeight = new FloatWide(i32x4(-1, -1, -1, 0));
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const points = body.points;
    const motions = body.particles.of<Point>(touch.motions);
    const model = i32(scratch.soft.models.at(body.index));
    comparison.noteWords(model, i32(body.modelHash), body.particles.first, body.particles.count);
    comparison.note(FloatWide.of(body.origin.x, body.origin.y, body.origin.z, 0));
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      comparison.note(points.at(j).wide.where(withoutWeight));
      comparison.note(motions.at(j).wide);
    }
  }
  return isResized || v128.any_true(comparison.changes.lanes);
}
