/** After a hidden tab or a stall, playing goes on from where it was. */
const LONGEST_FRAME = 0.1;

/** Tells the seconds that have passed, on every animation frame. Returns what stops it. */
export function startClock(onTick: (seconds: number) => void): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(now) {
    request = requestAnimationFrame(tick);
    onTick(Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME));
    last = now;
  });
  return () => cancelAnimationFrame(request);
}
