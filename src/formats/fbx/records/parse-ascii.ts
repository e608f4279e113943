import { fromBase64 } from "@exodus/bytes/base64.js";
import { quote } from "../../../schema/input-error.ts";
import { showCount } from "../../../schema/wording.ts";
import { FBX_LIMITS } from "../limits.ts";
import { ARRAY_KINDS, packed } from "./arrays.ts";
import { arrayTypeOf, namesAnObject, numberTypeOf } from "./ascii-types.ts";
import { AsciiTokens } from "./ascii-tokens.ts";
import {
  checkVersion,
  childOf,
  CLASS_MARK,
  type FbxRecord,
  type FbxTree,
  group,
  numberAt,
  type Value,
} from "./record.ts";

type Values = Pick<FbxRecord, "types" | "values">;

/** As C libraries print them. They are refused only where a take needs the number. */
const NOT_FINITE = /^[-+]?(nan|inf|1\.#)/i;

/** A text file as the tree that its binary twin would give. */
export function parseAscii(text: string, file: string): FbxTree {
  return new AsciiParser(new AsciiTokens(text, file), file).tree();
}

class AsciiParser {
  readonly #tokens: AsciiTokens;
  readonly #file: string;
  #version: number | undefined;
  #entries = 0;

  constructor(tokens: AsciiTokens, file: string) {
    this.#tokens = tokens;
    this.#file = file;
  }

  tree(): FbxTree {
    const records: FbxRecord[] = [];
    while (this.#tokens.kind !== "end") records.push(this.#record("", 0));
    const version = this.#version ?? this.#tokens.fail("it has no FBXVersion in its header.", 0);
    return { version, root: group("", records) };
  }

  #record(parent: string, depth: number): FbxRecord {
    const tokens = this.#tokens;
    if (depth > FBX_LIMITS.depth) tokens.fail(`records are nested over ${FBX_LIMITS.depth} deep.`);
    const { offset, placeAt } = tokens;
    const name = tokens.take("name", "a name and a colon");
    this.#countEntry();
    if (tokens.is("word") && tokens.text[0] === "*") {
      return { name, ...this.#array(name), offset, placeAt };
    }
    const values = name === "Content" ? this.#content() : this.#values(name, parent);
    let children: FbxRecord[] | undefined;
    if (tokens.skip("{")) {
      for (children = []; !tokens.skip("}");) children.push(this.#record(name, depth + 1));
    }
    const parsed = { name, ...values, children, offset, placeAt };
    const version = name === "FBXHeaderExtension" && childOf(parsed, "FBXVersion");
    if (version) checkVersion((this.#version = numberAt(version)), this.#file);
    return parsed;
  }

  #values(name: string, parent: string): Values {
    const tokens = this.#tokens;
    let types = "";
    const values: Value[] = [];
    do {
      if (!tokens.is("word") && !tokens.is("text")) continue;
      this.#countEntry();
      if (tokens.is("text")) {
        const text = tokens.text.replaceAll("&quot;", '"');
        const isName = !types.includes("S") && namesAnObject(name, parent);
        values.push(isName ? text.replace(/^(.*?)::(.*)$/s, `$2${CLASS_MARK}$1`) : text);
        types += "S";
      } else if (/^[A-Z]$/i.test(tokens.text)) {
        values.push(tokens.text.charCodeAt(0));
        types += "C";
      } else {
        const type = numberTypeOf(tokens.text, name, parent, values[1]);
        values.push(type === "L" ? BigInt.asIntN(64, BigInt(tokens.text)) : this.#number());
        types += type;
      }
      tokens.next();
    } while (tokens.skip(","));
    return { types, values };
  }

  #array(name: string): Values {
    const tokens = this.#tokens;
    const { offset } = tokens;
    const type = arrayTypeOf(name);
    const length = /^\*\d+$/.test(tokens.text) ? Number(tokens.text.slice(1)) : NaN;
    const miscounted = `${name} does not have the ${quote(tokens.text)} numbers that it announces.`;
    if (!(2 * length <= tokens.remaining)) tokens.fail(`${miscounted} The file may be cut short.`);
    if (length * ARRAY_KINDS[type].BYTES_PER_ELEMENT > FBX_LIMITS.arrayBytes) {
      tokens.fail(`${name} is over the limit of ${FBX_LIMITS.arrayBytes >> 20} MiB for an array.`);
    }
    const numbers = new ARRAY_KINDS[type](length);
    // Autodesk prints these floats' bits as integers, since some of them are not floats at all.
    const bits = name === "KeyAttrDataFloat" ? new Int32Array(numbers.buffer) : undefined;
    tokens.next();
    tokens.take("{", '"{"');
    tokens.skip("name");
    let filled = 0;
    for (; tokens.is("word"); filled++) {
      const number = this.#number();
      if (numbers instanceof BigInt64Array) {
        if (!Number.isFinite(number)) tokens.fail(`${name} has ${quote(tokens.text)} as a time.`);
        numbers[filled] = BigInt(Math.round(number));
      } else if (bits && /^-?\d+$/.test(tokens.text)) bits[filled] = number;
      else numbers[filled] = number;
      tokens.next();
      tokens.skip(",");
    }
    tokens.take("}", 'a number or "}"');
    if (filled !== length) tokens.fail(`${miscounted} It has ${showCount(filled)}.`, offset);
    return { types: type, values: [packed(numbers)] };
  }

  /** An embedded file: base64, in any number of pieces. */
  #content(): Values {
    const { offset } = this.#tokens;
    const { values } = this.#values("Content", "");
    try {
      const pieces = values.map((piece) => fromBase64(String(piece)));
      const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
      pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
      return { types: "R", values: [bytes] };
    } catch {
      return this.#tokens.fail("this embedded file is damaged: it is not base64.", offset);
    }
  }

  #number(): number {
    const { text } = this.#tokens;
    const number = Number(text);
    if (!Number.isNaN(number) || NOT_FINITE.test(text)) return number;
    return this.#tokens.unexpected("a number");
  }

  #countEntry(): void {
    if (++this.#entries <= FBX_LIMITS.entries) return;
    this.#tokens.fail(
      `it is over the limit of ${showCount(FBX_LIMITS.entries)} records and values.`,
    );
  }
}
