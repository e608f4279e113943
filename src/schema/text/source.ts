import { visit } from "jsonc-parser";
import type { Path } from "../input-error.ts";

/** The text of a file, which turns offsets and paths into `file:line:column`. */
export class Source {
  readonly text: string;
  readonly file: string;

  constructor(text: string, file: string) {
    this.text = text.replace(/^\uFEFF/, "");
    this.file = file;
  }

  placeAt(offset: number): string {
    let [line, lineStart] = [1, 0];
    for (const end of this.text.slice(0, offset).matchAll(/\r\n?|\n/g)) {
      line++;
      lineStart = end.index + end[0].length;
    }
    return `${this.file}:${line}:${offset - lineStart + 1}`;
  }

  /** Where the key or list entry at `path` starts or, if it is missing, the nearest above it. */
  placeOf(path: Path): string {
    // Reading again on a fault is cheaper than keeping every value's place for the good case.
    let [depth, found] = [-1, 0];
    const meet = (offset: number, here: Path): void => {
      const leadsThere = here.every((key, i) => key === path[i]);
      if (leadsThere && here.length > depth) [depth, found] = [here.length, offset];
    };
    visit(
      this.text,
      {
        onObjectBegin: (offset, _length, _line, _column, here) => meet(offset, here()),
        onArrayBegin: (offset, _length, _line, _column, here) => meet(offset, here()),
        onLiteralValue: (_value, offset, _length, _line, _column, here) => meet(offset, here()),
        onObjectProperty: (key, offset, _length, _line, _column, here) =>
          meet(offset, [...here(), key]),
      },
      { allowTrailingComma: true },
    );
    return this.placeAt(found);
  }
}
