export type Sex = "male" | "female";

/** How a part of the body carries its mass. */
export interface Segment {
  /** Its share of the whole body's mass. */
  readonly mass: number;
  /** Of mass, as a share of its length from the end nearer the top of the head, or from the heel. */
  readonly center: number;
  /** Radii of gyration, as shares of its length. */
  readonly sagittal: number;
  readonly transverse: number;
  readonly longitudinal: number;
}

/**
 * De Leva (1996), in per cent, male and then female: mass, centre, and the radii of gyration about
 * the sagittal, transverse and longitudinal axes.
 */
// prettier-ignore
const PERCENTAGES = {
  head:        [[ 6.94, 50.02, 30.3, 31.5, 26.1], [ 6.68, 48.41, 27.1, 29.5, 26.1]],
  upperTrunk:  [[15.96, 50.66, 50.5, 32.0, 46.5], [15.45, 50.50, 46.6, 31.4, 44.9]],
  middleTrunk: [[16.33, 45.02, 48.2, 38.3, 46.8], [14.65, 45.12, 43.3, 35.4, 41.5]],
  lowerTrunk:  [[11.17, 61.15, 61.5, 55.1, 58.7], [12.47, 49.20, 43.3, 40.2, 44.4]],
  upperArm:    [[ 2.71, 57.72, 28.5, 26.9, 15.8], [ 2.55, 57.54, 27.8, 26.0, 14.8]],
  forearm:     [[ 1.62, 45.74, 27.6, 26.5, 12.1], [ 1.38, 45.59, 26.1, 25.7,  9.4]],
  hand:        [[ 0.61, 79.00, 62.8, 51.3, 40.1], [ 0.56, 74.74, 53.1, 45.4, 33.5]],
  thigh:       [[14.16, 40.95, 32.9, 32.9, 14.9], [14.78, 36.12, 36.9, 36.4, 16.2]],
  shank:       [[ 4.33, 43.95, 25.1, 24.6, 10.2], [ 4.81, 43.52, 26.7, 26.3,  9.2]],
  foot:        [[ 1.37, 44.15, 25.7, 24.5, 12.4], [ 1.29, 40.14, 29.9, 27.9, 13.9]],
};

// prettier-ignore
const WHOLE_TRUNK = [[43.46, 43.10, 38.4, 35.8, 19.7], [42.57, 37.82, 37.9, 36.1, 18.2]];

export type SegmentName = keyof typeof PERCENTAGES;

function toSegment(percentages: number[][], sex: Sex): Segment {
  const shares = percentages[sex === "male" ? 0 : 1].map((percent) => percent / 100);
  const [mass, center, sagittal, transverse, longitudinal] = shares;
  return { mass, center, sagittal, transverse, longitudinal };
}

export function segmentOf(name: SegmentName, sex: Sex): Segment {
  return toSegment(PERCENTAGES[name], sex);
}

/** The trunk as one segment, from between the shoulders to between the hips. */
export function trunkOf(sex: Sex): Segment {
  return toSegment(WHOLE_TRUNK, sex);
}
