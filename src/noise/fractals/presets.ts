import { DEGREE } from "../../math/trigonometry.ts";

const SHOOT = "[&F[&&~]F[+~][-~][^^~]A]";

/** Each is a set of options, which those that the user gives replace one by one. */
export const PRESETS = {
  koch: {
    axiom: "F",
    rules: { F: "F+F--F+F" },
    iterations: 4,
    angle: 60 * DEGREE,
    heading: [1, 0, 0],
    size: 1,
    width: 0.004,
    color: "#3b82c4",
  },
  // Seven fronds. A frond's tip, A, leaves a pair of side shoots, B, which leave pairs of leaves.
  fern: {
    axiom: "[&A]//////[&&A]//////[&&&A]//////[&A]//////[&&&A]//////[&&A]//////[&&&A]",
    rules: { A: "F[''''''''!!!++++++++B][''''''''!!!--------B]&'!A", B: "F[++++++~][------~]'B" },
    iterations: 11,
    angle: 8.6 * DEGREE,
    size: 1.6,
    width: 0.014,
    narrowing: 0.85,
    shortening: 0.88,
    variation: 0.1,
    leafSize: 0.07,
    color: "#4d7a2a",
    leafColors: ["#3f8f35", "#58a83c"],
  },
  // A bud, A, forks into three shoots, sometimes round a leader. Most old leaves fall.
  tree: {
    axiom: "FFF!A",
    rules: {
      A: [
        { to: `'!/${SHOOT}////${SHOOT}////${SHOOT}`, weight: 2 },
        { to: `'!/[&${SHOOT}]////${SHOOT}////[&${SHOOT}][FFA~]`, weight: 1 },
      ],
      "~": [{ to: "", weight: 3 }, "~"],
    },
    iterations: 5,
    angle: 30 * DEGREE,
    size: 6,
    width: 0.46,
    narrowing: 0.64,
    shortening: 0.74,
    variation: 0.25,
    leafSize: 0.36,
    color: "#6b4a32",
    leafColors: ["#3d7d2e", "#5a9e35", "#86b840"],
  },
} as const;
