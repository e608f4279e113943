// Gusts are a few plane waves that the mean wind carries along, each square to its own direction,
// so that the air neither gathers nor thins.
import { FloatWide, LANES } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { GUST_WAVES } from "./air-records";
import { PointWide } from "./point";
import { SoftBody } from "./records";
import { GUST_CHURN } from "./tuning";

/** sin(2π · cycles) to 0.001, from a parabola and its square. */
function sine(cycles: FloatWide): FloatWide {
  const turn = cycles.sub(cycles.round());
  const parabola = turn.mul(turn.abs().times(-16).plus(8));
  return parabola.mul(parabola.abs().times(0.225).plus(0.775));
}

/** Phases are summed, not taken from the time, so that a change of wind makes no jump. */
export function advanceGusts(body: SoftBody): void {
  const breeze = body.breeze;
  for (let i = 0; i < GUST_WAVES; i++) {
    const wave = body.model.air.gusts.at(i).wave;
    const passing = wave.dot(breeze.wind);
    const churn = copysign<f32>(GUST_CHURN * wave.length() * breeze.wind.length(), passing);
    const phase = breeze.phases.at(i) - (passing + churn) * state.stepTime;
    breeze.phases.put(i, phase - nearest<f32>(phase));
  }
}

/** The air's velocity at each particle, for this step. It counts in blocks. */
export function sampleWind(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const breeze = body.breeze;
  const speed = breeze.wind.length();
  const waves = body.model.air.hasGusts && speed > 0 ? GUST_WAVES : 0;
  for (let block = begin; block < end; block++) {
    const place = PointWide.load(body.points, block * LANES).vector;
    const wind = Vec3Wide.splat(breeze.wind);
    for (let i = 0; i < waves; i++) {
      const gust = body.model.air.gusts.at(i);
      const start = gust.wave.dot(body.origin);
      const phase = start - nearest<f32>(start) + breeze.phases.at(i);
      const height = sine(place.dot(Vec3Wide.splat(gust.wave)).plus(phase));
      wind.copy(wind.addScaled(Vec3Wide.splat(gust.swing), height.times(speed)));
    }
    new PointWide(wind, FloatWide.zero()).store(body.winds, block * LANES);
  }
}
