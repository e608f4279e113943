// A link holds "1." and then, in base64url, the gzip of a file's name, a line feed and its text.
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { InputError } from "../../src/schema/input-error.ts";

const VERSION = 1;

/** Firefox takes addresses of up to 1 MiB. */
const MAX_CHARACTERS = 500_000;
const MAX_MEBIBYTES = 8;
/** Bytes that are unpacked at a time. They can grow a thousandfold. */
const MOUTHFUL = 4096;

const DAMAGED = "This link is damaged or cut short. Ask for the whole of it again.";

export interface SharedScene {
  readonly file: string;
  readonly text: string;
}

const refuse = (reason: string): InputError => new InputError([], reason);

/** What follows `#/link/` in the address of a scene. */
export async function linkOfScene({ file, text }: SharedScene): Promise<string> {
  const plain = new Blob([file.replaceAll("\n", " "), "\n", text]);
  const tooLarge = refuse("This scene is too large for a link. Export it as a file instead.");
  if (plain.size > MAX_MEBIBYTES << 20) throw tooLarge;
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream("gzip")));
  const payload = `${VERSION}.${toBase64url(new Uint8Array(await packed.arrayBuffer()))}`;
  if (payload.length > MAX_CHARACTERS) throw tooLarge;
  return payload;
}

/** The text in a link. It has no place for code or for a URL. */
export async function sceneOfLink(payload: string): Promise<SharedScene> {
  if (payload.length > MAX_CHARACTERS) {
    throw refuse(`This link is over the limit of ${MAX_CHARACTERS} characters.`);
  }
  // Mail and chat add the punctuation that follows a link to it.
  const [, version, data] = /^(\d{1,4})\.([\w-]+)[.,;:!?)\]>]{0,8}$/.exec(payload) ?? [];
  if (version === undefined) throw refuse(DAMAGED);
  if (Number(version) > VERSION)
    throw refuse("This link was made by a newer studio than this one.");
  const content = await unpack(data).catch((error: unknown) => {
    throw error instanceof InputError ? error : refuse(DAMAGED);
  });
  const end = content.indexOf("\n");
  if (end < 0) throw refuse(DAMAGED);
  const name = content
    .slice(Math.max(0, end - 100), end)
    .split(/[\\/]/)
    .at(-1);
  return { file: name || "scene.json", text: content.slice(end + 1) };
}

async function unpack(data: string): Promise<string> {
  const bytes = fromBase64url(data);
  let at = 0;
  const reader = new ReadableStream<BufferSource>({
    pull: (stream) =>
      at < bytes.length ? stream.enqueue(bytes.slice(at, (at += MOUTHFUL))) : stream.close(),
  })
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part; (part = (await reader.read()).value);) {
    size += part.length;
    if (size > MAX_MEBIBYTES << 20) {
      await reader.cancel();
      throw refuse(`The scene in this link is over the limit of ${MAX_MEBIBYTES} MiB.`);
    }
    parts.push(part);
  }
  return new Blob(parts).text();
}
