import { quote } from "../../schema/input-error.ts";
import { BVH_LIMITS, type BvhDocument, channelName, type Joint, layOut } from "./document.ts";
import type { Scanner } from "./scanner.ts";

const [LF, CR, SPACE, MINUS, POINT, ZERO] = [..."\n\r -.0"].map((sign) => sign.charCodeAt(0));
/** Up to this many digits, a whole number and a power of ten are exact, and so is their ratio. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** Reads all that follows the word MOTION. */
export function readMotion(scanner: Scanner, joints: readonly Joint[]): BvhDocument {
  scanner.expect(/frames\b\s*:?/iy, '"Frames:" and their number');
  scanner.skipBlanks();
  const countAt = scanner.at;
  const stated = scanner.number("the count of frames");
  scanner.expect(/frame[\s_]*time\b\s*:?/iy, '"Frame Time:" and the seconds a frame');
  scanner.skipBlanks();
  const timeAt = scanner.at;
  const frameTime = scanner.number("the frame time");
  const { min, max } = BVH_LIMITS.fps;
  if (!(frameTime >= 1 / max && frameTime <= 1 / min)) {
    const span = `from ${1 / max} to ${1 / min} seconds, such as 0.033333 for 30 fps`;
    scanner.refuse(`the frame time must be ${span}, not ${frameTime}.`, timeAt);
  }
  const { width } = layOut(joints);
  if (width === 0) scanner.refuse("there is no animation: no joint has a channel.", countAt);

  const rows = new Rows(scanner, joints, width, stated);
  rows.read();
  const { frameCount, cutAt } = rows;
  if (frameCount === 0) {
    scanner.refuse("there is no animation: the file ends before its first frame.", timeAt);
  }
  if (cutAt !== undefined) {
    const kept = `The ${frameCount} whole frames before it are used, of ${stated} stated.`;
    scanner.warn(`the file is cut short in frame ${frameCount}. ${kept}`, cutAt);
  } else if (frameCount !== stated) {
    const reason = `the file states ${stated} frames and holds ${frameCount}, which are all used.`;
    scanner.warn(reason, countAt);
  }
  return { joints, frameCount, frameTime, values: rows.values.subarray(0, frameCount * width) };
}

/** The table of numbers. A frame is a line, or several whole lines if the count of frames agrees. */
class Rows {
  values: Float64Array;
  frameCount = 0;
  /** Where the last frame starts, if the file ends inside it. */
  cutAt: number | undefined;
  #filled = 0;
  readonly #scanner: Scanner;
  readonly #joints: readonly Joint[];
  readonly #width: number;
  readonly #stated: number;

  constructor(scanner: Scanner, joints: readonly Joint[], width: number, stated: number) {
    this.#scanner = scanner;
    this.#joints = joints;
    this.#width = width;
    this.#stated = stated;
    // The stated count may be wrong, and a number takes two characters at least.
    const expected = Math.min(Math.max(stated, 1) * width, scanner.text.length / 2);
    this.values = new Float64Array(Math.ceil(expected));
  }

  read(): void {
    const scanner = this.#scanner;
    const width = this.#width;
    const mostFrames = Math.floor(BVH_LIMITS.poses / this.#joints.length);
    let odd: { at: number; count: number; frame: number } | undefined;
    let [frameAt, isCut] = [0, false];
    while (!scanner.atEnd()) {
      const [at, before] = [scanner.at, this.#filled];
      if (before === this.frameCount * width) frameAt = at;
      if (this.frameCount === mostFrames) {
        scanner.refuse(`the take is over the limit of ${mostFrames} frames for this many joints.`);
      }
      isCut = !this.#readLine();
      const count = this.#filled - before;
      const missing = (this.frameCount + 1) * width - this.#filled;
      // With frames still to come and no line end, the last number may have lost digits.
      isCut ||= scanner.at === scanner.text.length && this.frameCount + 1 < this.#stated;
      if (missing < 0 || (missing > 0 && !scanner.atEnd())) {
        odd ??= { at, count, frame: this.frameCount };
      }
      if (missing < 0) break;
      if (missing === 0 && !isCut) this.frameCount++;
    }
    const isWhole = this.#filled === this.frameCount * width;
    if (odd !== undefined && !(isWhole && this.frameCount === this.#stated)) {
      const found = `frame ${odd.frame} has ${odd.count} numbers`;
      scanner.refuse(`${found}, and the skeleton has ${width} channels.`, odd.at);
    }
    if (isCut || !isWhole) this.cutAt = frameAt;
  }

  /** False if the file ends inside a number. Plain decimals are read here, for speed. */
  #readLine(): boolean {
    const scanner = this.#scanner;
    const { text } = scanner;
    const frameEnd = (this.frameCount + 1) * this.#width;
    if (frameEnd > this.values.length) this.#grow();
    let { at } = scanner;
    while (at < text.length) {
      let code = text.charCodeAt(at);
      if (code === LF || code === CR) break;
      if (code <= SPACE) {
        at++;
        continue;
      }
      const start = at;
      const sign = code === MINUS ? -1 : 1;
      let whole = 0;
      let digits = 0;
      let point = -1;
      for (at += sign < 0 ? 1 : 0; at < text.length; at++) {
        code = text.charCodeAt(at);
        if (code >= ZERO && code <= ZERO + 9) {
          whole = whole * 10 + (code - ZERO);
          digits++;
        } else if (code === POINT && point < 0) point = digits;
        else break;
      }
      let value =
        (sign * whole) / POWERS_OF_TEN[point < 0 ? 0 : Math.min(digits - point, EXACT_DIGITS)];
      const isPlain = code <= SPACE && digits > 0 && digits <= EXACT_DIGITS;
      if (!isPlain || Math.abs(value) > BVH_LIMITS.magnitude) {
        scanner.at = start;
        if (scanner.match(/(?:#|\/\/)[^\r\n]*|[^\S\r\n]+/y) !== undefined) {
          at = scanner.at;
          continue;
        }
        const other = scanner.acceptNumber();
        if (other === undefined) return this.#passCutNumber();
        [value, at] = [other, scanner.at];
      }
      // Numbers past the end of the frame are only counted, for the message.
      if (this.#filled < frameEnd) this.values[this.#filled] = value;
      this.#filled++;
    }
    scanner.at = at;
    return true;
  }

  #passCutNumber(): false {
    const scanner = this.#scanner;
    if (scanner.match(/[-+]?\d*(?:[.,]\d*)?(?:e[-+]?)?$/iy) !== undefined) return false;
    const columns = this.#joints.flatMap(({ name, channels }) =>
      channels.map((channel) => `${channelName(channel)} of ${quote(name)}`),
    );
    const start = scanner.at;
    const word = quote(scanner.match(/\S+/y) ?? "");
    const what = `${columns[this.#filled % this.#width]} in frame ${this.frameCount}`;
    return scanner.refuse(`${what} must be a finite number, not ${word}.`, start);
  }

  #grow(): void {
    const larger = new Float64Array(2 * this.values.length + this.#width);
    larger.set(this.values);
    this.values = larger;
  }
}
