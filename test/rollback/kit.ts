/** A simulation whose hash is its whole history, so that any wrong, lost or repeated input shows. */
export class Ledger {
  lines = [];
  pending;
  marksMade = 0;
  apply = (inputs) => (this.pending = inputs);

  step() {
    this.lines = [...this.lines, Object.values(this.pending)];
  }
  checkpoint(reuse) {
    if (!reuse) this.marksMade++;
    return Object.assign(reuse ?? {}, { lines: this.lines });
  }
  rewind({ lines }) {
    this.lines = lines;
  }
  hash() {
    return JSON.stringify(this.lines);
  }
}
