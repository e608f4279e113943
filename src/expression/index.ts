export { compileFormula, MAX_FORMULA_LENGTH, type Scope } from "./compile.ts";
export type { Formula } from "./operators.ts";
export { isName, namesIn } from "./tokens.ts";
