import { expect, test } from "vitest";
import { loadModel } from "../../src/scene/index.ts";
import { ELL, load, measureMesh, PNG, primitivesOf, readerOf } from "./parts.ts";

test.each([
  ["as it is", ELL],
  ["with a byte-order mark and Windows line ends", `\uFEFF${ELL.replaceAll("\n", "\r\n")}`],
  ["with old Mac line ends and none at the end", ELL.trim().replaceAll("\n", "\r")],
  ["in UTF-16", Buffer.from(`\uFEFF${ELL}`, "utf16le")],
  ["with a Latin-1 comment", Buffer.from(`# modèle\n${ELL}`, "latin1")],
  [
    "in capitals, with tabs, indents and comments",
    ELL.toUpperCase().replaceAll(" ", " \t").replaceAll("\n", " # c\n\n  "),
  ],
  ["with decimal commas", ELL.replace(/^v (\d)/gm, "v $1,5").replace(/^v .*/gm, "$&,0e0")],
  ["with commas after its numbers", ELL.replace(/^v (.) (.)/gm, "v $1.0, $2,")],
  ["with zeros and Ctrl-Z at its end", `${ELL}\x1a\0\0\0`],
  [
    "with normals that an exporter could not work out",
    `vn nan nan nan\nvn -1.#IND -1.#IND -1.#IND\n${ELL.replace(/^f.*/gm, (face) => face.replace(/\d+/g, "$&//2"))}`,
  ],
  ["with continued lines", ELL.replaceAll(" 1 ", " 1 \\\n")],
  ["with relative indices", ELL.replace(/^f.*/gm, (face) => face.replace(/\d+/g, (i) => i - 13))],
  [
    "with groups, lines and a lost material file",
    `mtllib lost.mtl\no L\ng a b\ns off\nusemtl x\n${ELL}l 1 2`,
  ],
  [
    "with corners that name lists left out",
    ELL.replace(/^f.*/gm, (face) => face.replace(/\d+/g, "$&/1/1")),
  ],
])("an L with concave faces has volume 3 and area 14: %s", async (_, text) => {
  expect(measureMesh(await load({ "L.OBJ": text }))).toEqual({
    volume: expect.closeTo(3),
    area: expect.closeTo(14),
  });
});

test.each([
  ["v 0 0 0\nv 1,000.5 0 0", 'm.obj:2:3  "1,000.5" is not a finite number. Write spaces between'],
  ["v 1,2,3", 'm.obj:1:3  "1,2,3" is not a finite number. Write spaces between'],
  [Buffer.from("v 0 0 0", "utf16le").toString(), "m.obj  cannot read it: it is not UTF-8 text"],
  ["v 0 0 \\\n  nan", 'm.obj:2:3  "nan" is not a finite number'],
  ["v 0 0 1e99", 'm.obj:1:7  "1e99" is not a finite number'],
  ["\r\n v 0 0", 'm.obj:2:2  "v" needs more numbers'],
  [`${ELL}f 1 2 13`, "m.obj:21:7  vertex 13 is out of range: 12 come before"],
  [`${ELL}f 0 1 2`, "m.obj:21:3  vertex 0 is out of range"],
  [`${ELL}vn 0 0 1\nf 1//1 2//2 3//1`, "m.obj:22:8  normal 2 is out of range"],
  [`${ELL}f 1 2`, "m.obj:21:1  a face has from 3 to"],
  [`${ELL}f 1 2 x`, 'm.obj:21:7  "x" is not a corner'],
  ["<html>", 'm.obj:1:1  "<html>" is no statement'],
  ["v 0 0 0", "m.obj  it has no faces"],
  [`${ELL.split("f")[0]}f 1 1 2`, 'file: every triangle of "m.obj" is degenerate'],
  [ELL.replace("v 2", "v 2e6"), 'give a "scale"'],
])("%j is refused with its place", async (text, message) => {
  await expect(load({ "m.obj": text })).rejects.toThrow(message);
});

const painted = {
  "art/m.obj": `mtllib my paints.mtl\nvt 0 0.25\n${ELL}usemtl Paint #1\nf 1 2 7\nusemtl label\nf 1/1 2/1 9/1`,
  "art/my paints.mtl":
    "newmtl Paint #1\nKd 0 0.5 1\nd 0.25\nPr 0.3\nnewmtl label\nmap_Kd -s 1 1 1 C:\\Users\\me\\a label.png",
  "art/a label.png": PNG,
};

test("faces keep their materials and textures, and those with none take the body's look", async () => {
  const [bare, paint, label] = await primitivesOf(await load(painted));
  expect(bare.getMaterial().getBaseColorFactor()).toEqual(
    [1, 0, 0, 1].map((x) => expect.closeTo(x)),
  );
  expect(paint.getMaterial().getBaseColorFactor()).toEqual([0, 0.5, 1, 0.25]);
  expect(paint.getMaterial().getRoughnessFactor()).toBe(0.3);
  expect(Buffer.from(label.getMaterial().getBaseColorTexture().getImage())).toEqual(PNG);
  expect(label.getAttribute("TEXCOORD_0").getElement(0, [])).toEqual([0, 0.75]);
});

test.each(['"my paints.mtl"', "C:\\Users\\me\\my paints.mtl"])(
  "mtllib %s is found",
  async (path) => {
    const text = painted["art/m.obj"].replace("my paints.mtl", path);
    expect(await load({ ...painted, "art/m.obj": text })).toEqual(await load(painted));
  },
);

test("a path in which JSON took a backslash for an escape says so", async () => {
  await expect(loadModel(JSON.parse('"art\\tree.obj"'), { read: readerOf({}) })).rejects.toThrow(
    "art\\tree.obj  cannot read it: a backslash in its path made an escape",
  );
});

test("without its materials, a model is all in the body's look", async () => {
  const primitives = await primitivesOf(await load(painted, { materials: false }));
  expect(primitives.map((primitive) => primitive.getMaterial().getName())).toEqual(["#ff0000"]);
});

test.each(["1 0.5 0", "255 127.5 0"])("the vertex colour %s is sRGB orange", async (color) => {
  const [primitive] = await primitivesOf(
    await load({ "m.obj": ELL.replace(/^v.*/gm, `$& ${color}`) }),
  );
  expect(primitive.getAttribute("COLOR_0").getElement(0, [])).toEqual([
    1,
    expect.closeTo(0.214, 3),
    0,
  ]);
});

test("normals stay square to a surface that is stretched", async () => {
  const slope = "v 0 0 0\nv 1 -1 0\nv 0 0 -1\nvn 1 1 0\nf 1//1 2//1 3//1";
  const [primitive] = await primitivesOf(await load({ "m.obj": slope }, { scale: [4, 3, 1] }));
  expect(primitive.getAttribute("NORMAL").getElement(0, [])).toEqual(
    [0.6, 0.8, 0].map((x) => expect.closeTo(x)),
  );
});
