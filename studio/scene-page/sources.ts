// The scene that an address stands for.
import { MAX_FILE_MEBIBYTES } from "../../src/formats/paths.ts";
import { InputError } from "../../src/schema/index.ts";
import { textOf } from "../../src/schema/text/text-of.ts";
import type { OpenedScene } from "../app/opened-files.ts";
import { sceneOfLink } from "../export/link.ts";
import { blurbOf } from "../gallery/describe.ts";
import { EXAMPLE_ASSETS, EXAMPLES } from "../gallery/examples.ts";
import type { Assets } from "../session/source.ts";

export interface Heading {
  title: string;
  blurb?: string;
}

interface Source extends Heading {
  file: string;
  text: string;
  assets: Assets;
  /** Only ever true of an example. */
  isModule?: boolean;
}

function exampleNamed(name: string): Source {
  const example = EXAMPLES.find((candidate) => candidate.name === name);
  if (!example) throw new InputError([], `There is no example named "${name}".`);
  return { ...example, assets: EXAMPLE_ASSETS, isModule: example.file.endsWith(".js") };
}

/** A browser tells only a file's name, so a path in the text stands for the file that it ends with. */
function assetsOf(text: string, urls: Assets): Assets {
  const folders = new Set(
    Array.from(text.matchAll(/"(?:\.\/)?([^"\n]*\/)[^"/\n]+\.\w+"/g), ([, folder]) => folder),
  );
  const placed = [...folders].flatMap((folder) =>
    Object.entries(urls).map(([name, url]) => [folder + name, url]),
  );
  return { ...EXAMPLE_ASSETS, ...urls, ...Object.fromEntries(placed) };
}

export async function readOpened({ file, urls }: OpenedScene): Promise<Source> {
  if (file.size > MAX_FILE_MEBIBYTES << 20) {
    throw new InputError(
      [],
      `cannot read it: it is over the limit of ${MAX_FILE_MEBIBYTES} MiB.`,
      file.name,
    );
  }
  const text = textOf(new Uint8Array(await file.arrayBuffer()), file.name);
  return {
    title: file.name,
    blurb: blurbOf(text),
    file: file.name,
    text,
    assets: assetsOf(text, urls),
  };
}

export async function sourceAt(
  page: string,
  argument: string,
  opened: OpenedScene | undefined,
): Promise<Source> {
  if (page === "example") return exampleNamed(argument);
  if (page === "link") {
    const { file, text } = await sceneOfLink(argument);
    return { title: file, blurb: blurbOf(text), file, text, assets: EXAMPLE_ASSETS };
  }
  if (opened) return readOpened(opened);
  throw new InputError([], "No file is open. Drop a scene on this page, or choose Open.");
}
