/** What is wrong in a formula, and at which of its characters, counted from 0. */
export class Fault extends Error {
  readonly offset: number;

  constructor(offset: number, reason: string) {
    super(reason);
    this.offset = offset;
  }
}
