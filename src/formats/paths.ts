import { InputError } from "../schema/index.ts";

/** Gives a file's bytes: Node's `readFile`, or a function that fetches them. */
export type ReadFile = (path: string) => Promise<Uint8Array | ArrayBuffer>;

export const MAX_FILE_MEBIBYTES = 256;

/** Where `path` leads from the folder of `file`. Both may be written with either slash. */
export function pathBeside(file: string, path: string): string {
  const slashed = path.replaceAll("\\", "/");
  if (/^(\/|[a-z][a-z\d+.-]*:)/i.test(slashed)) return slashed;
  return file.slice(0, Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1) + slashed;
}

/** A file's bytes, in memory of their own: readers lay typed arrays over them, and models keep them. */
export async function readBytes(file: string, read: ReadFile): Promise<Uint8Array> {
  const refuse = (cause: string): InputError =>
    new InputError([], `cannot read it: ${cause}.`, file);
  let bytes: unknown;
  try {
    bytes = await read(file);
  } catch (error) {
    // JSON reads the backslash of "models\tree.obj" as the start of a tab.
    if (/[\b\f\n\r\t]/.test(file)) {
      const reason = 'cannot read it: a backslash in its path made an escape. Write "/" instead.';
      throw new InputError([], reason, JSON.stringify(file).slice(1, -1));
    }
    if (error instanceof InputError) throw error;
    throw refuse(error instanceof Error ? error.message : String(error));
  }
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) {
    throw refuse('"read" must give a Uint8Array or an ArrayBuffer');
  }
  if (bytes.byteLength > MAX_FILE_MEBIBYTES << 20) {
    throw refuse(`it is over the limit of ${MAX_FILE_MEBIBYTES} MiB`);
  }
  return new Uint8Array(bytes);
}
