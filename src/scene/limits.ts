/** Bounds on a scene, so that a slip of the finger is refused and does not fill the memory. */
export const SCENE_LIMITS = {
  /** Of a scene's text. */
  characters: 64 * 1024 * 1024,
  /** Lists and objects inside each other. */
  nesting: 64,
  /** After repeats, with those that the timeline adds. */
  bodies: 200_000,
  /** After repeats, with those that the timeline adds. */
  softBodies: 10_000,
  /** Of all soft bodies: for each, its particles or its drawn vertices, whichever are more. */
  softVertices: 2_000_000,
  /** Repeats of repeats on one body. */
  repeats: 8,
  /** In the height fields of all repeats: each copy is read whole. */
  repeatedHeights: 100_000_000,
  curvePoints: 10_000,
  turns: 1000,
  /** Of one sweep. */
  runs: 100_000,
} as const;

export const SCENE_TEXT = {
  noun: "scene",
  least: '{ "bodies": [] }',
  characters: SCENE_LIMITS.characters,
  nesting: SCENE_LIMITS.nesting,
};
