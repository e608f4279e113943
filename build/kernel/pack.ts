// A kernel as ASCII text with about one character a byte. That gzips a tenth smaller than hex, and a
// fifth smaller than base64, which smears bytes across characters.
import binaryen from "binaryen";
import type { PackedKernel } from "../../src/effects/compile-kernel.ts";

const PAGE = 65536;
/** The two codes above this begin a symbol of two characters. */
const LAST_PLAIN = 124;
/** Those that need no escape in a string, or in a page's script. */
const PLAIN = Array.from({ length: LAST_PLAIN - 34 }, (_, i) => String.fromCharCode(35 + i)).filter(
  (character) => !"\\<".includes(character),
);
const SYMBOLS = ["", "}", "~"].flatMap((prefix) => PLAIN.map((character) => prefix + character));

const placeInTable = (symbol: string): number =>
  symbol.length === 1
    ? symbol.charCodeAt(0)
    : ((symbol.charCodeAt(0) - LAST_PLAIN) << 7) | symbol.charCodeAt(1);

/** The commonest bytes get the symbols of one character. */
export function pack(binary: Uint8Array): PackedKernel {
  const counts = new Array<number>(256).fill(0);
  for (const byte of binary) counts[byte]++;
  const symbolOf: string[] = [];
  const table = new Uint8Array(3 << 7);
  [...counts.keys()]
    .sort((a, b) => counts[b] - counts[a])
    .forEach((byte, rank) => {
      symbolOf[byte] = SYMBOLS[rank];
      table[placeInTable(SYMBOLS[rank])] = byte;
    });
  const text = Array.from(binary, (byte) => symbolOf[byte]).join("");
  return { text, unpacker: [...unpackerFor(text.length, table)] };
}

/** In JavaScript, this loop would spend milliseconds of each start on being compiled. */
function unpackerFor(length: number, table: Uint8Array): Uint8Array {
  const next = `(i32.load8_u (local.get $from)) (local.set $from (i32.add (local.get $from) (i32.const 1)))`;
  const data = Buffer.from(table).toString("hex").replace(/../g, "\\$&");
  const module = binaryen.parseText(`(module
    (memory (export "memory") ${Math.ceil((length + table.length) / PAGE)})
    (data (i32.const ${length}) "${data}")
    (func (export "unpack") (result i32) (local $from i32) (local $to i32) (local $place i32)
      (loop $each
        ${next} (local.set $place)
        (if (i32.gt_u (local.get $place) (i32.const ${LAST_PLAIN})) (then
          (i32.shl (i32.sub (local.get $place) (i32.const ${LAST_PLAIN})) (i32.const 7))
          ${next} (i32.or) (local.set $place)))
        (i32.store8 (local.get $to) (i32.load8_u offset=${length} (local.get $place)))
        (local.set $to (i32.add (local.get $to) (i32.const 1)))
        (br_if $each (i32.lt_u (local.get $from) (i32.const ${length}))))
      (local.get $to)))`);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}
