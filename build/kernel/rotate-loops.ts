/**
 * V8 computes a value just before its use, and keeps it out of a loop only if that use is reached
 * before every exit. So with the test at the top, all that was prepared for a loop is computed again
 * in each round. This moves the test to the bottom, and copies it ahead of the loop.
 */
import { isList, type List, walk } from "./wat.ts";

/** The other parts only grow by it, and get no faster. */
const ROTATED = "$kernel/soft/";

/** In instructions. A longer test is not worth its second copy. */
const LONGEST_TEST = 12;

function count(node: List, isCounted: (node: List) => boolean): number {
  let total = 0;
  walk(node, (inner) => (total += Number(isCounted(inner))));
  return total;
}

/** `(loop $l (if test (then … (br $l))))` becomes `(if test (then (loop $l … (br_if $l test))))`. */
function rotate(loop: List): void {
  const [, label, guard] = loop;
  if (loop.length !== 3 || !isList(guard) || guard[0] !== "if" || guard.length !== 3) return;
  const [, test, [, ...body]] = guard as List[];
  const last = body.pop() as List;
  const isRepeat = (node: List): boolean => /^br/.test(`${node[0]}`) && node.includes(label);
  if (last[0] !== "br" || !isRepeat(last) || count(guard, isRepeat) > 1) return;
  if (count(test, () => true) > LONGEST_TEST) return;
  const rotated = ["loop", label, ...body, ["br_if", label, structuredClone(test)]];
  loop.splice(0, 3, "if", test, ["then", rotated]);
}

export function rotateLoops(func: List): List {
  if (`${func[1]}`.includes(ROTATED)) walk(func, (node) => node[0] === "loop" && rotate(node));
  return func;
}
