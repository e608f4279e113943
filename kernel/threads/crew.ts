// Shares a task's range between threads. Each thread has its own part, and so tends to meet the
// same data in its cache from pass to pass; one that runs out takes from the back of another's.
// The calling thread works too, and waits only for what others have already claimed.
import { checkWorkers } from "../host";
import { addressOf } from "../math/scalar";
import { HEAP_START } from "../memory/map";
import { runTask, Task } from "../parallel";

export const MAX_THREADS = 64;
/** Each thread's part is taken in about this many pieces. */
const PIECES = 4;
/** About a millisecond, which outlasts the parts of a step that run on one thread. */
const SPINS_BEFORE_SLEEP = 200000;
const SPINS_BETWEEN_CHECKS = 1000000;

/** An integer that several threads use. */
class Counter {
  value: i32;

  read(): i32 {
    return atomic.load<i32>(addressOf(this));
  }
  add(amount: i32): void {
    atomic.add<i32>(addressOf(this), amount);
  }
}

/** What is left of one thread's part, start then end, with a cache line to itself. */
class Share {
  range: u64;
  padding: Inline<u64, 7>;
}

/** It lies where the heap would begin, followed by the workers' stacks. */
export class Crew {
  /** 1 once the workers have been told to stop. */
  threads: Counter;
  /** Set by JavaScript in a worker that has trapped. */
  failures: Counter;
  sleepers: Counter;
  alarm: Counter;
  padding: Inline<i32, 12>;
  task: Task;
  piece: i32;
  unfinished: Counter;
  morePadding: Inline<i32, 13>;
  parts: Inline<Share, typeof MAX_THREADS>;
}

const crew = changetype<Crew>(HEAP_START);

export function share(task: Task, begin: i32, end: i32, leastPiece: i32): void {
  const count = end - begin;
  const threads = min(crew.threads.value, count / leastPiece);
  if (threads < 2) {
    runTask(task, begin, end);
    return;
  }
  crew.task = task;
  crew.piece = max(leastPiece, count / (threads * PIECES));
  crew.unfinished.add(count);
  for (let i = threads - 1; i >= 0; i--) {
    const from = begin + i32((i64(count) * i) / threads);
    const to = begin + i32((i64(count) * (i + 1)) / threads);
    atomic.store<u64>(addressOf(crew.parts.at(i)), (u64(to) << 32) | u64(from));
  }
  if (crew.sleepers.read() > 0) {
    crew.alarm.add(1);
    atomic.notify(addressOf(crew.alarm), MAX_THREADS);
  }

  workOnTask(0);
  for (let spins = 1; crew.unfinished.read() > 0; spins++) {
    if (crew.failures.read() || spins % SPINS_BETWEEN_CHECKS == 0)
      checkWorkers(spins / SPINS_BETWEEN_CHECKS);
  }
}

/** A worker's whole life. */
export function work(thread: i32): void {
  let spins = 0;
  while (crew.threads.read() > 1) {
    spins = workOnTask(thread) ? 0 : spins + crew.threads.value;
    if (spins < SPINS_BEFORE_SLEEP) continue;
    const alarm = crew.alarm.read();
    crew.sleepers.add(1);
    if (crew.threads.read() > 1) atomic.wait<i32>(addressOf(crew.alarm), alarm, -1);
    crew.sleepers.add(-1);
    spins = 0;
  }
}

/** True if there was anything to do. */
function workOnTask(thread: i32): bool {
  const threads = crew.threads.value;
  let done = 0;
  for (let i = 0; i < threads; i++) {
    const part = addressOf(crew.parts.at((thread + i) % threads));
    for (;;) {
      const range = atomic.load<u64>(part);
      const from = i32(range);
      const to = i32(range >> 32);
      if (from >= to) break;
      const size = min(crew.piece, to - from);
      const rest = i == 0 ? range + u64(size) : range - (u64(size) << 32);
      if (atomic.cmpxchg<u64>(part, range, rest) != range) continue;
      // The task cannot change before this piece is counted as done.
      const start = i == 0 ? from : to - size;
      runTask(crew.task, start, start + size);
      done += size;
    }
  }
  if (done > 0) crew.unfinished.add(-done);
  return done > 0;
}
