import { queueKey } from "./keys.ts";
import type { Link } from "./link.ts";

/** What BullMQ keeps for a queue, and would keep for ever. The first two list its jobs. */
const LISTS = ["wait", "active", "marker", "stalled", "events", "id", "meta"].map(queueKey);

const UPKEEP = `
if redis.call("EXISTS", KEYS[1], KEYS[2]) == 0 then return redis.call("DEL", unpack(KEYS)) end
for _, key in ipairs(KEYS) do redis.call("PEXPIRE", key, ARGV[1]) end`;

/** Removes a queue that has no job. One that has some will expire, should all its users be killed. */
export const keepQueue = ({ pulse, timing }: Link): Promise<unknown> =>
  pulse.eval(UPKEEP, LISTS.length, ...LISTS, timing.lists);
