/** Down the cape: its height, half its width and depth, and how far round from the spine it goes. */
// prettier-ignore
const OUTLINE = [
  [1.525, 0.07,  0.07,  1.9],
  [1.515, 0.14,  0.11,  1.6],
  [1.48,  0.215, 0.145, 1.25],
  [1.38,  0.25,  0.17,  1.15],
  [0.36,  0.52,  0.36,  1.1],
];
/** Rows of cells between each two of those, and cells in a row. */
const ROWS = [2, 2, 2, 22];
const COLUMNS = 18;

/** A cape for the mannequin's rest pose, as the text of an OBJ file. */
export function capeObj(): string {
  const rings = ROWS.flatMap((rows, part) =>
    Array.from({ length: rows }, (_, row) =>
      OUTLINE[part].map((value, k) => value + ((OUTLINE[part + 1][k] - value) * row) / rows),
    ),
  ).concat(OUTLINE.slice(-1));
  const lines = ["# A cape for runner.glb in its rest pose, in metres.", "o cape"];
  for (const [y, width, depth, reach] of rings) {
    for (let column = 0; column <= COLUMNS; column++) {
      const angle = reach * ((2 * column) / COLUMNS - 1);
      const point = [width * Math.sin(angle), y, -depth * Math.cos(angle)];
      lines.push(`v ${point.map((each) => +each.toFixed(4)).join(" ")}`);
    }
  }
  for (let row = 0; row + 1 < rings.length; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const [a, d] = [row, row + 1].map((ring) => ring * (COLUMNS + 1) + column + 1);
      const [b, c] = [a + 1, d + 1];
      // Diagonals alternate, or it would fold more easily one way.
      if ((row + column) % 2) lines.push(`f ${a} ${b} ${c}`, `f ${a} ${c} ${d}`);
      else lines.push(`f ${a} ${b} ${d}`, `f ${b} ${c} ${d}`);
    }
  }
  return `${lines.join("\n")}\n`;
}
