import { showCount } from "../schema/wording.ts";
import type { BakeCost } from "./bake-cost.ts";

/** From here up, a bake says what it will cost before it starts. */
export const isCostly = ({ bytes, nodes, files }: BakeCost): boolean =>
  bytes >= 50e6 || nodes >= 5000 || files >= 5000;

const roughly = (amount: number): string =>
  amount.toLocaleString("en", { maximumSignificantDigits: 2 });

/** As in "about 120 MB, with 4,000 nodes and 7,200,000 keys". */
export function costInWords({ bytes, files, nodes, keys }: BakeCost): string {
  const [unit, size] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["kB", 1e3];
  const about = `about ${roughly(bytes / size)} ${unit}`;
  if (files > 1) return `${about}, in ${showCount(files)} files`;
  return nodes > 0
    ? `up to ${about}, with ${roughly(nodes)} nodes and ${roughly(keys)} keys`
    : about;
}
