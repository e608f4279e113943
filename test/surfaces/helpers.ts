export const pointOf = (numbers, i) => [...numbers.subarray(3 * i, 3 * i + 3)];

/** The longest way between two lists' vertices. */
export function furthest(a, b) {
  let most = a.length === b.length ? 0 : Infinity;
  for (let i = 0; i < a.length; i += 3) {
    most = Math.max(most, Math.hypot(a[i] - b[i], a[i + 1] - b[i + 1], a[i + 2] - b[i + 2]));
  }
  return most;
}

export const ripple = (keys = {}) => ({
  type: "surface",
  name: "pond",
  resolution: 8,
  size: [2, 2],
  height: "0.1 * sin(5 * u - 3 * t)",
  ...keys,
});

/** Any meshes as a simulation. `meshesAt` is given the step. */
export function showing(meshesAt, duration = 1) {
  return {
    rate: 10,
    duration,
    stepCount: 0,
    step() {
      this.stepCount++;
    },
    frame() {
      return { objects: [], poses: new Float64Array(), meshes: meshesAt(this.stepCount) };
    },
  };
}

/** A clip's mesh at one of its keys, by the rule of glTF. */
export function morphed({ surface, morph }, key, part = "positions") {
  const { targets, weights } = morph;
  return Array.from(surface[part], (base, i) =>
    targets.reduce(
      (sum, target, k) => sum + weights.values[key * targets.length + k] * target[part][i],
      base,
    ),
  );
}

/** The place of each corner of each triangle, which a tear does not renumber. */
export const cornersOf = (indices, positions) => {
  const list = Float64Array.from(positions);
  return [...indices].flatMap((vertex) => pointOf(list, vertex));
};
