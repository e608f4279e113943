import { cos, sin } from "../math/index.ts";
import { bisect, lastAtOrBefore } from "../math/search.ts";

/** An angle from upright, and its rate. */
export interface Lean {
  angle: number;
  angularVelocity: number;
}

/** A way to solve θ'' = k sin θ, piece by piece. */
export interface Method {
  /** The seconds that the piece which starts at `lean` covers. */
  span(lean: Lean): number;
  /** The lean `time` seconds into that piece. */
  advance(lean: Lean, time: number): Lean;
}

// The solution's nearest pole in complex time is over six spans away, so each term is under a
// sixth of the last, and this many reach the last bit.
const TERMS = 20;
const SPAN = 0.25;

/** Taylor series. Their error is relative, so a tiny lean is as accurate as a large one. */
export function taylorMethod(k: number): Method {
  return {
    span: ({ angularVelocity }) => SPAN / Math.sqrt(k + angularVelocity * angularVelocity),
    advance({ angle, angularVelocity }, time) {
      // The coefficients of θ, sin θ and cos θ, from (sin θ)' = θ' cos θ and (cos θ)' = −θ' sin θ.
      const theta = [angle, angularVelocity];
      const sine = [sin(angle)];
      const cosine = [cos(angle)];
      for (let n = 1; n <= TERMS - 2; n++) {
        theta.push((k * sine[n - 1]) / (n * (n + 1)));
        let [s, c] = [0, 0];
        for (let j = 1; j <= n; j++) {
          s += j * theta[j] * cosine[n - j];
          c -= j * theta[j] * sine[n - j];
        }
        sine.push(s / n);
        cosine.push(c / n);
      }
      let [value, slope] = [0, 0];
      for (let n = TERMS - 1; n >= 0; n--) {
        slope = slope * time + value;
        value = value * time + theta[n];
      }
      return { angle: value, angularVelocity: slope };
    },
  };
}

/** The rectangle rule: θ' and θ'' are held for a step at their values from its start. */
export function rectangleMethod(k: number, step: number): Method {
  return {
    span: () => step,
    advance: ({ angle, angularVelocity }, time) => ({
      angle: angle + angularVelocity * time,
      angularVelocity: angularVelocity + k * sin(angle) * time,
    }),
  };
}

export interface PendulumFall {
  readonly duration: number;
  /** For a time from 0 to `duration`. */
  at(time: number): Lean;
}

/** The motion until it leans by `endAngle` to either side, if `maxPieces` get it there. */
export function followFall(
  method: Method,
  start: Lean,
  endAngle: number,
  maxPieces: number,
): PendulumFall | undefined {
  const times = [0];
  const leans = [start];
  const isDown = ({ angle }: Lean): boolean => Math.abs(angle) >= endAngle;

  function at(time: number): Lean {
    const piece = lastAtOrBefore(times, time);
    return method.advance(leans[piece], time - times[piece]);
  }

  for (let last = 0; last < maxPieces; last++) {
    const span = method.span(leans[last]);
    const next = method.advance(leans[last], span);
    if (isDown(next)) {
      const rest = bisect((time) => isDown(method.advance(leans[last], time)), span, 0);
      return { duration: times[last] + rest, at };
    }
    times.push(times[last] + span);
    leans.push(next);
  }
  return undefined;
}
