import { best, type Skeleton } from "./skeleton.ts";

/**
 * The node whose position places the body. `tops` start its limbs and trunk, and `size` is about
 * the length of a leg.
 */
export function findRoot(skeleton: Skeleton, tops: readonly number[], size: number): number {
  const [hips] = tops;
  const goesWithHips = (node: number, reach: number): boolean =>
    skeleton.distance(node, hips) < reach * size && skeleton.slack(node, hips) < 0.1 * size;
  const fork = skeleton.fork(tops);
  const lowest = fork !== undefined && goesWithHips(fork, 0.6) ? fork : hips;
  // A Biped's pelvis only turns, under a node in the same place that carries it.
  const carriers = skeleton.lineage(lowest).filter((node) => goesWithHips(node, 0.35));
  return carriers.find((node) => skeleton.slides(node)) ?? lowest;
}

export function findRootMotion(skeleton: Skeleton, root: number): number | undefined {
  const above = skeleton.lineage(root).slice(1);
  return best(
    above.filter((node) => skeleton.slides(node)),
    (node) => skeleton.travel(node),
  );
}

/** The topmost nodes outside `root` that belong to the body, or that shadow it as IK bones do. */
export function findOutside(
  skeleton: Skeleton,
  root: number,
  body: readonly number[],
  size: number,
): number[] {
  const shadows = (bone: number): boolean =>
    skeleton.slides(bone) &&
    body.some(
      (joint) =>
        skeleton.distance(bone, joint) < 0.3 * size && skeleton.slack(bone, joint) < 0.05 * size,
    );
  const outside: number[] = [];
  for (const bone of skeleton.bones) {
    if (skeleton.holds(bone, root) || [root, ...outside].some((top) => skeleton.holds(top, bone))) {
      continue;
    }
    if (body.includes(bone) || shadows(bone)) outside.push(bone);
  }
  return outside;
}
