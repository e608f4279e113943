import { describe, expect, test } from "vitest";
import { compile, parseSource } from "../../build/kernel/compile.ts";
import { Declarations } from "../../build/kernel/structs.ts";

const ENTRY = "kernel/index.ts";
const layoutsOf = (text) => new Declarations([parseSource(ENTRY, text)]);

const POINT = `
  class Point {
    constructor(public x: f32, public y: f32) {}
    plus(other: Point): Point { return new Point(this.x + other.x, this.y + other.y); }
  }
  class Holder { inside: Point; outside: Ref<Point>; }
`;
const build = (text, options) =>
  compile(ENTRY, new Map([[ENTRY, parseSource(ENTRY, POINT + text)]]), options);

test("fields lie in order, each aligned to its size, as in a C struct", () => {
  const { fields, size } = layoutsOf(`${POINT}
    const CORNERS = 3;
    enum Kind { Flat }
    class Mixed {
      kind: Kind; wide: v128; count: i32; key: u64;
      point: Point; link: Ref<Mixed>; corners: Inline<Point, typeof CORNERS>;
      constructor(unstored: f32, public last: f32) {}
    }`).struct("Mixed");
  expect(Object.fromEntries(fields.map(({ name, offset }) => [name, offset]))).toEqual({
    kind: 0,
    wide: 16,
    count: 32,
    key: 40,
    point: 48,
    link: 56,
    corners: 60,
    last: 84,
  });
  expect(size).toBe(96);
});

test("a field with no layout, and a class name used twice, are refused", () => {
  expect(() => layoutsOf("class A { text: string }").struct("A")).toThrow("the type string");
  expect(() => layoutsOf("class A {} class A {}")).toThrow("Two kernel classes are named A");
});

test("each way for a temporary to escape fails the build, by function name", async () => {
  const failure = await build(`
    let kept: Point = changetype<Point>(0);
    export function reassigns(count: i32): f32 {
      let sum = new Point(0, 0);
      for (let i = 0; i < count; i++) sum = sum.plus(new Point(1, 1));
      return sum.x;
    }
    export function stores(holder: Holder): void { holder.outside = new Point(1, 2); }
    export function storesEither(holder: Holder, first: bool): void {
      holder.outside = first ? holder.inside : new Point(1, 2);
    }
    export function storesChosen(holder: Holder, first: bool): void {
      const chosen = first ? holder.inside : new Point(1, 2);
      holder.outside = chosen;
    }
    export function keeps(): void { kept = new Point(1, 2); }
    export function returns(): Point { return new Point(1, 2); }
    export function copies(holder: Holder): void { holder.inside = new Point(1, 2); }
  `).catch((error) => error.message);
  expect(failure.match(/(?<=A temporary escapes in \S*\/)\w+$/gm).sort()).toEqual(
    ["keeps", "reassigns", "returns", "stores", "storesChosen", "storesEither"].sort(),
  );
});

test("allocating on the heap fails the build", async () => {
  const text = "export function f(n: i32): i32 { return new Array<i32>(n).length; }";
  await expect(build(text)).rejects.toThrow("allocates on the heap");
});

test("a compiler error points at the line of the source", async () => {
  await expect(build("\nexport function f(): f32 { return missing; }")).rejects.toThrow(
    `${ENTRY}(${POINT.split("\n").length + 1},`,
  );
});

describe.each([{ debug: false }, { debug: true }])("built with %j", (options) => {
  test("temporaries keep their values through loops, calls and recursion", async () => {
    const binary = await build(
      `
      function addLeaves(depth: i32, step: Point, sum: Point): void {
        if (depth == 0) { assign(sum, sum.plus(step)); return; }
        const left = step.plus(new Point(1, 0));
        const right = step.plus(new Point(0, 2));
        addLeaves(depth - 1, left, sum);
        addLeaves(depth - 1, right, sum);
      }
      export function leaves(depth: i32): f32 {
        const sum = new Point(0, 0);
        addLeaves(depth, new Point(0, 0), sum);
        return 1000 * sum.x + sum.y;
      }
      export function fibonacci(count: i32): f32 {
        const pair = new Point(0, 1);
        for (let i = 0; i < count; i++) assign(pair, new Point(pair.y, pair.x + pair.y));
        return pair.x;
      }
      export function check(value: i32): void { assert(value > 0); }`,
      options,
    );
    const memory = new WebAssembly.Memory({ initial: 1 });
    const { exports } = (await WebAssembly.instantiate(binary, { env: { memory } })).instance;
    exports.stackTop.value = 4096;
    // Over the 16 paths of depth 4, each way is taken 32 times.
    expect(exports.leaves(4)).toBe(32_064);
    expect(exports.fibonacci(20)).toBe(6765);
    expect(exports.stackTop.value).toBe(4096);
    if (options.debug) expect(() => exports.check(0)).toThrow(WebAssembly.RuntimeError);
    else expect(exports.check(0)).toBeUndefined();
    expect(() => exports.leaves(1000)).toThrow(WebAssembly.RuntimeError);
  });
});
