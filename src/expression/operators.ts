import { pow } from "../math/index.ts";
import { mod } from "./library.ts";

/** A compiled formula. It is given the values of its variables, in the order of their names. */
export type Formula = (values: ArrayLike<number>) => number;

/** A closure for each operator, and not one for all: the engine then inlines its arithmetic. */
export function operation(symbol: string, [a, b, c]: readonly Formula[]): Formula {
  switch (symbol) {
    case "+":
      return (values) => a(values) + b(values);
    case "-":
      return b ? (values) => a(values) - b(values) : (values) => 0 - a(values);
    case "*":
      return (values) => a(values) * b(values);
    case "/":
      return (values) => a(values) / b(values);
    case "%":
      return (values) => mod(a(values), b(values));
    case "^":
      return (values) => pow(a(values), b(values));
    case "<":
      return (values) => Number(a(values) < b(values));
    case "<=":
      return (values) => Number(a(values) <= b(values));
    case ">":
      return (values) => Number(a(values) > b(values));
    case ">=":
      return (values) => Number(a(values) >= b(values));
    case "==":
      return (values) => Number(a(values) === b(values));
    case "!=":
      return (values) => Number(a(values) !== b(values));
    case "&&":
      return (values) => (a(values) && b(values) ? 1 : 0);
    case "||":
      return (values) => (a(values) || b(values) ? 1 : 0);
    case "!":
      return (values) => (a(values) ? 0 : 1);
    default:
      return (values) => (a(values) ? b(values) : c(values));
  }
}

export function call(
  run: (...values: number[]) => number,
  [a, b, c, d]: readonly Formula[],
): Formula {
  if (d) return (values) => run(a(values), b(values), c(values), d(values));
  if (c) return (values) => run(a(values), b(values), c(values));
  if (b) return (values) => run(a(values), b(values));
  return (values) => run(a(values));
}
