/** The higher, the worse. */
export const CLEAN = 0;
export const FINDINGS = 1;
export const BAD_INPUT = 2;
