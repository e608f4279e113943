import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { addressOf, view } from "../math/scalar";

/** The four records behind a block. Fields are named by their place in the first. */
export class RecordLanes<T> {
  constructor(
    public a: Ref<T>,
    public b: Ref<T>,
    public c: Ref<T>,
    public d: Ref<T>,
  ) {}

  at(lane: i32): T {
    return lane == 0 ? this.a : lane == 1 ? this.b : lane == 2 ? this.c : this.d;
  }
  /** The four floats that begin `skip` floats after `field`, from each record. */
  gather<Field>(field: Field, skip: usize = 0): QuatWide {
    const offset = addressOf(field) + skip * sizeof<f32>() - addressOf(this.a);
    return QuatWide.gather(
      this.quad(this.a, offset),
      this.quad(this.b, offset),
      this.quad(this.c, offset),
      this.quad(this.d, offset),
    );
  }
  scatter<Field>(field: Field, values: QuatWide): void {
    const offset = addressOf(field) - addressOf(this.a);
    values.scatter(
      this.quad(this.a, offset),
      this.quad(this.b, offset),
      this.quad(this.c, offset),
      this.quad(this.d, offset),
    );
  }
  quad(record: T, offset: usize): FloatWide {
    return view<FloatWide>(addressOf(record) + offset);
  }
}
