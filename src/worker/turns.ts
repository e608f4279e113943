type Call<Result> = () => Promise<Result>;

/** Keeps a worker's calls in the order that they were made, and drops those that the next outdoes. */
export class Turns {
  /** Settles when the next call may be sent. */
  #turn: Promise<unknown> = Promise.resolve();
  #holds = 0;
  /** The last seek and the last move, while nothing has been asked after them. */
  #lastSeek: { isWanted: boolean } | undefined;
  #lastMove: { call: Call<void> } | undefined;

  /** Whether a task that all else waits for is under way, or waits itself. */
  get isHeld(): boolean {
    return this.#holds > 0;
  }

  /** Sends a call after those before it. The next one need not wait for its answer. */
  async send<Result>(call: Call<Result>): Promise<Result> {
    this.#lastSeek = this.#lastMove = undefined;
    const sent = this.#turn.then(() => ({ answer: call() }));
    this.#turn = sent.catch(() => {});
    return (await sent).answer;
  }

  /** As `send`, for a call that leaves the scene alone and whose answer is of no use. */
  notify(call: Call<unknown>): void {
    this.#turn = this.#turn.then(() => void call().catch(() => {}));
  }

  /** As `send`, but it takes the place of a move just before it that has not been sent. */
  async move(call: Call<void>): Promise<void> {
    if (this.#lastMove) return void (this.#lastMove.call = call);
    const move = { call };
    const answer = this.send(() => {
      if (move === this.#lastMove) this.#lastMove = undefined;
      return move.call();
    });
    this.#lastMove = move;
    return answer;
  }

  /** Runs a task of many calls, while all else waits. */
  hold(task: Call<void>): Promise<void> {
    this.#lastSeek = this.#lastMove = undefined;
    this.#holds++;
    const done = this.#turn.then(task).finally(() => this.#holds--);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** As `hold`, but the task is no longer wanted once another seek directly follows it. */
  seek(task: (isWanted: () => boolean) => Promise<void>): Promise<void> {
    if (this.#lastSeek) this.#lastSeek.isWanted = false;
    const seek = { isWanted: true };
    const done = this.hold(() => task(() => seek.isWanted));
    this.#lastSeek = seek;
    return done;
  }
}
