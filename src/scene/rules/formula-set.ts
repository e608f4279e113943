import {
  compileFormula,
  MAX_FORMULA_LENGTH,
  namesIn,
  type Formula,
  type Scope,
} from "../../expression/index.ts";
import { quat, type Quat, type Vec3 } from "../../math/index.ts";
import { InputError, LIMITS, quote, type Path } from "../../schema/index.ts";
import {
  nameFault,
  type Written,
  type WrittenRotation,
  type WrittenVector,
} from "../format/formulas.ts";

/** Of an entry's parameters, and of its variables. */
export const MAX_NAMES = 256;

type Values = ArrayLike<number>;

function faultOf(value: number, largest: number): string {
  if (Number.isNaN(value)) return "no number (NaN), as 0 / 0 or the root of a negative number does";
  if (Number.isFinite(value)) return `${value}, and the limit is ±${largest.toExponential()}`;
  return `${value}, as a division by zero or a runaway value does`;
}

/** Compiles the formulas of one entry. The first of their variables, if they have any, is a time. */
export class FormulaSet {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Each may use the others. Their order does not count, since tools sort an object's keys. */
  static parameters(
    written: Readonly<Record<string, Written>>,
    at: Path = [],
  ): ReadonlyMap<string, number> {
    const parameters = new Map<string, number>();
    const known = new FormulaSet({ variables: [], parameters });
    const waiting = new Set<string>();

    function settle(name: string): void {
      if (parameters.has(name)) return;
      const path = [...at, "parameters", name];
      const fault = waiting.has(name) ? "its formula leads back to itself." : nameFault(name);
      if (fault) throw new InputError(path, fault);
      waiting.add(name);
      for (const used of namesIn(String(written[name]).slice(0, MAX_FORMULA_LENGTH))) {
        if (Object.hasOwn(written, used)) settle(used);
      }
      parameters.set(name, known.number(written[name], path)([]));
    }

    const names = Object.keys(written);
    if (names.length > MAX_NAMES)
      throw new InputError([...at, "parameters"], `may have at most ${MAX_NAMES} entries.`);
    // Plain numbers first, so that a misspelt name can be guessed.
    names.filter((name) => typeof written[name] === "number").forEach(settle);
    names.forEach(settle);
    return parameters;
  }

  /** It throws when its value is no number, or is larger than `largest`. */
  number(written: Written, path: Path, largest = Number.MAX_VALUE): Formula {
    const source = String(written);
    const run = compileFormula(source, this.#scope, path);
    return (values) => {
      const value = run(values);
      if (Math.abs(value) <= largest) return value;
      const clock = this.#scope.variables[0];
      const when = values.length > 0 ? `at ${clock} = ${Number(values[0].toFixed(6))} s, ` : "";
      throw new InputError(path, `${when}${quote(source)} gives ${faultOf(value, largest)}.`);
    };
  }

  /** A position or a scale. One formula stands for all three axes. */
  vector(written: Written | WrittenVector, path: Path): (values: Values) => Vec3 {
    const [x, y, z] = [0, 1, 2].map((axis) =>
      typeof written === "object"
        ? this.number(written[axis], [...path, axis], LIMITS.position.max)
        : this.number(written, path, LIMITS.position.max),
    );
    return (values) => [x(values), y(values), z(values)];
  }

  rotation(written: WrittenRotation, path: Path): (values: Values) => Quat {
    const [x, y, z, angle] = (["x", "y", "z", "angle"] as const).map((key) =>
      this.number(written[key] ?? 0, [...path, key]),
    );
    const { axis } = written;
    if (axis) return (values) => quat.fromAxisAngle(axis, angle(values));
    return (values) => quat.fromEuler(x(values), y(values), z(values));
  }
}
