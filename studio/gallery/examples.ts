// Every scene in examples/, as the build finds them.
import { blurbOf, titleOf } from "./describe.ts";

const FOLDER = "../../examples/";

const texts = import.meta.glob<string>("../../examples/*.{json,js}", {
  query: "?raw",
  import: "default",
  eager: true,
});
const urls = import.meta.glob<string>(["../../examples/*.js", "../../examples/models/**"], {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});
const pictures = import.meta.glob<string>("./pictures/*.webp", {
  query: "?url",
  import: "default",
  eager: true,
});

/** The address of each file that an example may refer to, by its path from examples/. */
export const EXAMPLE_ASSETS = Object.fromEntries(
  Object.entries(urls).map(([path, url]) => [path.slice(FOLDER.length), url]),
);

export const EXAMPLES = Object.entries(texts)
  // A module with no default export is a program, and no scene.
  .filter(([path, text]) => path.endsWith(".json") || /^export default /m.test(text))
  .map(([path, text]) => {
    const file = path.slice(FOLDER.length);
    const name = file.replace(/\.\w+$/, "");
    const picture: string | undefined = pictures[`./pictures/${name}.webp`];
    return { name, file, text, picture, title: titleOf(file), blurb: blurbOf(text) };
  });
