// Wavefront OBJ: polygons, with their normals, texture coordinates, colours and materials.

import { toLinear } from "../../math/srgb.ts";
import { pointAt } from "../../geometry/points.ts";
import type { Finish, Surface } from "../../geometry/surface.ts";
import { TripleTable } from "../../geometry/triple-table.ts";
import { vec3 } from "../../math/index.ts";
import { quote } from "../../schema/index.ts";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
import { type ModelFile, toFraction } from "./files.ts";
import { readMtl } from "./mtl.ts";
import { triangulate } from "./polygon.ts";
import { type Statement, statementsOf } from "./statements.ts";

/** Groups, lines, curves and hints for renderers. */
const IGNORED = new Set(
  `o g s mg p l vp cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con
   bevel c_interp d_interp lod maplib usemap shadow_obj trace_obj ctech stech vc`.split(/\s+/),
);

const CORNER = /^([+-]?\d+)(?:\/([+-]?\d+)?(?:\/([+-]?\d+)?)?)?$/;
/** What exporters write for the normal of a face with no area. */
const NOT_A_NUMBER = /^[+-]?(nan|1\.#(ind|qnan))/i;
const LIST_NAMES = ["vertex", "texture coordinate", "normal"];
const MAX_CORNERS = 10_000;

/** The faces of one material that all have, or all lack, normals and texture coordinates. */
interface Group {
  readonly material: string;
  readonly hasUvs: boolean;
  readonly hasNormals: boolean;
  /** For each corner of each triangle: its vertex, texture coordinate and normal, or -1. */
  readonly corners: number[];
}

class ObjReader {
  readonly libraries = new Set<string>();
  readonly groups = new Map<string, Group>();
  readonly #positions: number[] = [];
  readonly #uvs: number[] = [];
  readonly #normals: number[] = [];
  /** Beside the positions, up to the last vertex that has a colour. */
  readonly #colors: number[] = [];
  #brightest = 0;
  #material = "";
  #triangles = 0;

  read(statement: Statement): void {
    const { keyword, words } = statement;
    const number = (index: number): number => statement.number(index);
    if (keyword === "v") this.#addVertex(statement);
    else if (keyword === "f") this.#addFace(statement);
    else if (keyword === "vt") this.#uvs.push(number(0), 1 - (words.length > 1 ? number(1) : 0));
    else if (keyword === "vn") this.#addNormal(statement);
    else if (keyword === "usemtl") this.#material = statement.rest;
    else if (keyword === "mtllib") {
      for (const name of statement.rest.split(/(?<=\.mtl"?)\s+/i)) this.libraries.add(name);
    } else if (!IGNORED.has(keyword)) {
      throw statement.fault(
        `${quote(keyword)} is no statement of an OBJ file. A comment starts with #.`,
      );
    }
  }

  surfaceOf({ corners, hasUvs, hasNormals }: Group, finish: Finish | undefined): Surface {
    const vertices = new TripleTable(corners.length / 3);
    const indices = new Uint32Array(corners.length / 3).map((_, i) =>
      vertices.add(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]),
    );
    const gather = (list: number[], slot: number, size: number): Float32Array =>
      new Float32Array(size * vertices.size).map(
        (_, i) =>
          list[size * vertices.triples[3 * Math.floor(i / size) + slot] + (i % size)] ?? Infinity,
      );
    // Scanners write colours from 0 to 255. A vertex with none is white.
    const white = this.#brightest > 2 ? 255 : 1;
    const linear = (value: number): number => toLinear(toFraction(value / white));
    return {
      positions: gather(this.#positions, 0, 3),
      indices,
      uvs: hasUvs ? gather(this.#uvs, 1, 2) : undefined,
      normals: hasNormals ? gather(this.#normals, 2, 3) : undefined,
      colors: this.#colors.length > 0 ? gather(this.#colors, 0, 3).map(linear) : undefined,
      finish,
    };
  }

  #addVertex(statement: Statement): void {
    const { length } = statement.words;
    if (length === 5 || length > 7) {
      throw statement.fault(`a vertex is x y z, or x y z r g b, not ${length} numbers.`);
    }
    if (length === 4) statement.number(3);
    if (length >= 6) {
      while (this.#colors.length < this.#positions.length) this.#colors.push(Infinity);
      const color = [3, 4, 5].map((index) => statement.number(index));
      this.#colors.push(...color);
      this.#brightest = Math.max(this.#brightest, ...color);
    }
    this.#positions.push(statement.number(0), statement.number(1), statement.number(2));
  }

  #addNormal(statement: Statement): void {
    const part = (index: number): number => statement.number(index);
    const isUnknown = NOT_A_NUMBER.test(statement.rest);
    this.#normals.push(...(isUnknown ? vec3.ZERO : vec3.normalize([part(0), part(1), part(2)])));
  }

  #addFace(statement: Statement): void {
    const { length } = statement.words;
    if (length < 3 || length > MAX_CORNERS) {
      throw statement.fault(`a face has from 3 to ${MAX_CORNERS} corners, not ${length}.`);
    }
    this.#triangles += length - 2;
    if (this.#triangles > SHAPE_LIMITS.triangles) {
      throw statement.fault(`a model may have at most ${SHAPE_LIMITS.triangles} triangles.`);
    }
    const corners = statement.words.map((_, index) => this.#readCorner(statement, index));
    const hasUvs = corners.every((corner) => corner[1] >= 0);
    const hasNormals = corners.every(
      ([, , normal]) => normal >= 0 && pointAt(this.#normals, normal).some(Boolean),
    );
    const key = `${+hasUvs}${+hasNormals}${this.#material}`;
    const group = this.groups.get(key) ?? {
      material: this.#material,
      hasUvs,
      hasNormals,
      corners: [],
    };
    this.groups.set(key, group);
    const order =
      length === 3
        ? [0, 1, 2]
        : triangulate(corners.map(([vertex]) => pointAt(this.#positions, vertex)));
    for (const index of order) {
      const [vertex, uv, normal] = corners[index];
      group.corners.push(vertex, hasUvs ? uv : -1, hasNormals ? normal : -1);
    }
  }

  #readCorner(statement: Statement, index: number): number[] {
    const word = statement.words[index];
    const parts = CORNER.exec(word);
    if (!parts) {
      throw statement.fault(
        `${quote(word)} is not a corner, such as 7, 7/2, 7//3 or 7/2/3.`,
        index,
      );
    }
    const counts = [this.#positions.length / 3, this.#uvs.length / 2, this.#normals.length / 3];
    return counts.map((count, slot) => {
      // Some exporters refer to lists that they leave out.
      if (parts[slot + 1] === undefined || (slot > 0 && count === 0)) return -1;
      const number = Number(parts[slot + 1]);
      if (number !== 0 && Math.abs(number) <= count)
        return number > 0 ? number - 1 : count + number;
      const known = `${count} come before this line, numbered from 1`;
      throw statement.fault(`${LIST_NAMES[slot]} ${number} is out of range: ${known}.`, index);
    });
  }
}

export async function readObj(file: ModelFile): Promise<Surface[]> {
  const reader = new ObjReader();
  for (const statement of statementsOf(file)) reader.read(statement);
  const finishes = new Map<string, Finish>();
  for (const name of reader.libraries) {
    // Models are often passed on without their materials.
    const library = await file.find(name);
    for (const entry of library ? await readMtl(library) : []) finishes.set(...entry);
  }
  return [...reader.groups.values()].map((group) =>
    reader.surfaceOf(group, finishes.get(group.material)),
  );
}
