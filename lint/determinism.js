// A simulation gives the same bits on every run and in every JavaScript engine.

const CLOCK = "A simulation's only time is its step count.";
const APPROXIMATE = "Its last bits differ between JavaScript engines: use src/math.";

const APPROXIMATED = ["sin", "cos", "tan"]
  .flatMap((name) => [name, `a${name}`, `${name}h`, `a${name}h`])
  .concat("atan2", "exp", "expm1", "log", "log1p", "log2", "log10", "pow", "cbrt", "hypot");

const random = {
  property: "random",
  message: "Use a seeded generator, such as src/math's Random.",
};

/** WebAssembly's arithmetic is the same everywhere, so the kernel needs only these. */
export const repeatableRules = {
  "no-restricted-globals": [
    "error",
    ...["Date", "performance", "Temporal"].map((name) => ({ name, message: CLOCK })),
  ],
  "no-restricted-properties": [
    "error",
    ...["Math", "Mathf"].map((object) => ({ object, ...random })),
  ],
};

export const portableRules = {
  ...repeatableRules,
  "no-restricted-properties": [
    ...repeatableRules["no-restricted-properties"],
    ...APPROXIMATED.map((property) => ({ object: "Math", property, message: APPROXIMATE })),
    { object: "process", property: "hrtime", message: CLOCK },
  ],
  "no-restricted-syntax": [
    "error",
    {
      // Powers of two are exact.
      selector: "[operator=/^\\*\\*=?$/]:not([left.value=2])",
      message: "The last bits of ** differ between JavaScript engines: multiply.",
    },
  ],
};
