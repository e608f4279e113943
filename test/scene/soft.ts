const ball = { type: "sphere", radius: 0.2 };

/** One small body of each kind, about its own origin, and a part of it that can be held. */
export const KINDS = {
  cloth: { type: "cloth", size: [0.4, 0.4], segments: [4, 4] },
  balloon: { type: "balloon", shape: ball, resolution: 4 },
  jelly: { type: "jelly", shape: ball, resolution: 2 },
  strand: { type: "strand", from: [0, 0.2, 0], to: [0, -0.2, 0], segments: 4, radius: 0.02 },
};
export const TYPES = Object.keys(KINDS);

/** Named "it", in a vacuum. */
export const soft = (type = "cloth", keys = {}) => ({
  ...KINDS[type],
  name: "it",
  airDensity: 0,
  ...keys,
});

export const meshOf = (frame, name = "it") =>
  frame.meshes?.find(({ description }) => description.name === name);

export function middleOf({ positions }) {
  return [0, 1, 2].map((axis) => {
    const values = positions.filter((_, at) => at % 3 === axis);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
}
