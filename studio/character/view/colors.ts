/** Of the marks in the viewport, whose sky is pale. */
export const COLORS = {
  path: "#2563c9",
  finding: "#e02f2f",
  arc: "#12934f",
  support: "#8b4fe0",
  before: "#6b7486",
};
