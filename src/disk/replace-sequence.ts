import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { beforeExit } from "./before-exit.ts";
import { fileError, onFile } from "./file-error.ts";
import { findTarget, spool } from "./replace-file.ts";

/** Numbered files. `shot_###.ply` has three digits or more, and `shot.ply` means `shot_####.ply`. */
export class Sequence {
  readonly folder: string;
  readonly #before: string;
  readonly #after: string;
  readonly #digits: number;

  constructor(pattern: string) {
    const [name, extension] = [basename(pattern), extname(pattern)];
    const marked = name.includes("#") ? name : `${basename(name, extension)}_####${extension}`;
    const [, before, marks, after] = /^(.*?)(#+)([^#]*)$/s.exec(marked)!;
    this.folder = dirname(pattern);
    [this.#before, this.#digits, this.#after] = [before, marks.length, after];
  }

  pathOf(frame: number): string {
    return join(this.folder, this.#nameOf(frame));
  }

  /** The numbers of the files that are there now, in order. */
  existing(): number[] {
    return readdirSync(this.folder)
      .map((name) => ({
        name,
        frame: Number(name.slice(this.#before.length, -this.#after.length)),
      }))
      .filter(({ name, frame }) => Number.isInteger(frame) && name === this.#nameOf(frame))
      .map(({ frame }) => frame)
      .sort((a, b) => a - b);
  }

  /** About the files past the `count` that a bake has just written, if there are any. */
  warningsOfLeftovers(count: number): string[] {
    const stale = this.existing().filter((frame) => frame >= count);
    if (stale.length === 0) return [];
    const ends = new Set([stale[0], stale[stale.length - 1]]);
    const older = [...ends].map((frame) => this.pathOf(frame)).join(" to ");
    return [`an older, longer bake left ${older}, which a player will take as part of this one.`];
  }

  #nameOf(frame: number): string {
    return this.#before + String(frame).padStart(this.#digits, "0") + this.#after;
  }
}

/**
 * Writes the files in a folder beside the sequence and moves them in at the end, so that an error,
 * a full disk or Ctrl-C leaves what was there. Older files past the last are left alone.
 *
 * @param mayHang Whether the files come from users' code, which may never return.
 */
export function replaceSequence(
  sequence: Sequence,
  files: AsyncIterable<Uint8Array>,
  { count, mayHang = false }: { count: number; mayHang?: boolean },
): Promise<void> {
  const { folder } = sequence;
  return onFile(sequence.pathOf(0), "write", async () => {
    if (!existsSync(folder)) {
      throw fileError(sequence.pathOf(0), `cannot write it: there is no folder "${folder}".`);
    }
    const modes: (number | undefined)[] = [];
    for (const frame of sequence.existing().filter((frame) => frame < count)) {
      const path = sequence.pathOf(frame);
      modes[frame] = (await onFile(path, "write", () => findTarget(path))).mode;
    }
    const partial = join(folder, `.aplomb-${randomUUID()}.partial`);
    const source = mayHang ? await spoolFiles(partial, files) : files;
    const discard = (): void => rmSync(partial, { force: true, recursive: true, maxRetries: 3 });
    const stopWatching = beforeExit(discard);
    try {
      mkdirSync(partial);
      let written = 0;
      for await (const bytes of source) {
        const [path, mode] = [join(partial, `${written}`), modes[written++]];
        await writeFile(path, bytes);
        if (mode !== undefined) chmodSync(path, mode);
      }
      moveIn(partial, sequence, written);
    } finally {
      stopWatching();
      discard();
    }
  });
}

/** It never waits, so no signal is heard half-way, and a move that fails undoes those before it. */
function moveIn(partial: string, sequence: Sequence, count: number): void {
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    for (let frame = 0; frame < count; frame++) {
      const path = sequence.pathOf(frame);
      if (existsSync(path)) move(path, join(partial, `${frame}.old`));
      move(join(partial, `${frame}`), path);
    }
  } catch (error) {
    for (const [from, to] of moves.reverse()) renameSync(to, from);
    throw error;
  }
}

/** Spools the files end to end, and gives them back one by one. */
async function spoolFiles(path: string, files: AsyncIterable<Uint8Array>) {
  const lengths: number[] = [];
  const handle = await spool(
    path,
    (async function* () {
      for await (const bytes of files) {
        lengths.push(bytes.length);
        yield bytes;
      }
    })(),
  );
  return (async function* () {
    try {
      let at = 0;
      for (const length of lengths) {
        yield (await handle.read(new Uint8Array(length), 0, length, at)).buffer;
        at += length;
      }
    } finally {
      await handle.close();
    }
  })();
}
