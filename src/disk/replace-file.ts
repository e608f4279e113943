import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { access, constants, type FileHandle, open, realpath, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { beforeExit } from "./before-exit.ts";
import { fileError, onFile } from "./file-error.ts";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/**
 * Writes beside `file` and renames over it at the end, so that an error, a full disk or Ctrl-C
 * leaves what was there. A file that cannot be written is found out before a chunk is asked for.
 *
 * @param mayHang Whether the chunks come from users' code, which may never return.
 */
export function replaceFile(file: string, chunks: Chunks, { mayHang = false } = {}): Promise<void> {
  return replaceFiles([{ file, chunks }], { mayHang });
}

/** The same for files that belong together: none is replaced until all are complete. */
export async function replaceFiles(
  files: readonly { file: string; chunks: Chunks }[],
  { mayHang = false, tag = "" } = {},
): Promise<void> {
  const moves: { file: string; partial: string; target: string }[] = [];
  const discard = (): void => moves.forEach(({ partial }) => rmSync(partial, { force: true }));
  let stopWatching: (() => void) | undefined;
  try {
    for (const { file, chunks } of files) {
      await onFile(file, "write", async () => {
        const { target, mode } = await findTarget(file);
        const partial = join(dirname(target), `.aplomb-${tag}${randomUUID()}.partial`);
        const spooled = mayHang ? await spool(partial, chunks) : undefined;
        stopWatching ??= beforeExit(discard);
        moves.push({ file, partial, target });
        await writeNew(partial, spooled?.createReadStream({ start: 0 }) ?? chunks, mode);
      });
    }
    // All at once, so that no signal is heard between two of them.
    await Promise.all(
      moves.map(({ file, partial, target }) =>
        onFile(file, "write", async () => renameSync(partial, target)),
      ),
    );
  } catch (error) {
    discard();
    throw error;
  } finally {
    stopWatching?.();
  }
}

async function writeNew(path: string, chunks: Chunks, mode?: number) {
  const handle = await open(path, "wx");
  try {
    if (mode !== undefined) await handle.chmod(mode);
    await writeFile(handle, chunks);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Gathers the chunks in a file that has lost its name, and so needs no clearing up. Ctrl-C can then
 * be left to the system: a listener for it would wait for ever behind an endless loop.
 */
export async function spool(path: string, chunks: Chunks): Promise<FileHandle> {
  const handle = await open(path, "wx+");
  try {
    rmSync(path);
    await writeFile(handle, chunks);
    return handle;
  } catch (error) {
    await handle.close();
    throw error;
  }
}

/** The file behind any links, and the permissions that its replacement should keep. */
export async function findTarget(file: string): Promise<{ target: string; mode?: number }> {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing) {
    if (existsSync(dirname(file))) return { target: file };
    throw fileError(file, `cannot write it: there is no folder "${dirname(file)}".`);
  }
  if (!existing.isFile()) {
    const kind = existing.isDirectory() ? "a folder" : "not an ordinary file";
    throw fileError(file, `cannot write it: it is ${kind}.`);
  }
  await access(file, constants.W_OK);
  return { target: await realpath(file), mode: existing.mode & 0o777 };
}

/** Whether two paths lead to one file, by links or by letter case too. */
export function isSameFile(first: string, second: string): boolean {
  if (!existsSync(first) || !existsSync(second)) return false;
  const [a, b] = [first, second].map((path) => statSync(path, { bigint: true }));
  return a.dev === b.dev && a.ino === b.ino;
}

export function refuseInputs(output: string, inputs: readonly string[]): void {
  if (!inputs.some((input) => isSameFile(input, output))) return;
  throw fileError(output, "this is an input. Give the output another name.");
}

/** Removes what a killed process left of the files that it was writing under `tag`. */
export function removePartials(folder: string, tag: string): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  for (const name of names.filter((name) => name.startsWith(`.aplomb-${tag}`))) {
    rmSync(join(folder, name), { force: true });
  }
}
