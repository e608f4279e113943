import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Document, WebIO } from "@gltf-transform/core";
import { EXTMeshGPUInstancing, KHRTextureTransform } from "@gltf-transform/extensions";
import { expect, test } from "vitest";
import { boundsOf } from "../../src/geometry/points.ts";
import { loadModel } from "../../src/scene/index.ts";
import { load, measureMesh, PNG, primitivesOf } from "./parts.ts";

const io = new WebIO().registerExtensions([EXTMeshGPUInstancing, KHRTextureTransform]);
const near = (list, digits = 5) => list.map((value) => expect.closeTo(value, digits));
const boxOf = ({ positions }) => Object.values(boundsOf(positions)).flat();

/** The corner of a unit cube, of volume 1/6, after `change` has had its way with it. */
function tetrahedron(change = () => {}) {
  const document = new Document();
  const buffer = document.createBuffer().setURI("the data.bin");
  const list = (type, values, List = Float32Array) =>
    document.createAccessor("", buffer).setType(type).setArray(new List(values));
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", list("VEC3", [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]))
    .setIndices(list("SCALAR", [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], Uint16Array));
  const node = document.createNode().setMesh(document.createMesh("rock").addPrimitive(primitive));
  const parent = document.createNode().addChild(node);
  document.createScene().addChild(parent);
  change({ document, list, primitive, node, parent });
  return document;
}

const loadGlb = async (change) => load({ "m.glb": await io.writeBinary(tetrahedron(change)) });

async function loadGltf(edit) {
  const { json, resources } = await io.writeJSON(tetrahedron());
  json.buffers[0].uri = "the%20data.bin";
  const files = { "art/m.gltf": "", "art/the data.bin": resources["the data.bin"] };
  edit(json, files);
  return load({ ...files, "art/m.gltf": `\uFEFF${JSON.stringify(json)}` });
}

test("nodes place their meshes, and a mirrored one still faces out", async () => {
  const shape = await loadGlb(({ node, parent }) => {
    node.setScale([-2, 1, 1]);
    parent.setTranslation([0, 5, 0]).setRotation([0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  });
  expect(boxOf(shape)).toEqual(near([-1, 3, 0, 0, 5, 1]));
  expect(measureMesh(shape).volume).toBeCloseTo(2 / 6);
});

test("a strip is read as its triangles", async () => {
  const shape = await loadGlb(({ primitive, list }) =>
    primitive.setMode(5).setIndices(list("SCALAR", [0, 2, 1, 3, 0, 2], Uint8Array)),
  );
  expect(measureMesh(shape)).toEqual({
    volume: expect.closeTo(1 / 6),
    area: expect.closeTo(1.5 + Math.sqrt(3) / 2),
  });
});

test("morph targets count at their opening weights", async () => {
  const shape = await loadGlb(({ document, primitive, list, node }) => {
    const shifts = list("VEC3", [0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0]);
    primitive.addTarget(document.createPrimitiveTarget().setAttribute("POSITION", shifts));
    node.getMesh().setWeights([0.5]);
  });
  expect(boxOf(shape)).toEqual(near([0, 0, 0, 3, 1, 1]));
});

test("a skin follows its joints and not its own node", async () => {
  const shape = await loadGlb(({ document, primitive, list, node, parent }) => {
    const joint = document.createNode().setTranslation([0, 4, 0]);
    parent.addChild(joint);
    node.setTranslation([9, 9, 9]).setSkin(document.createSkin().addJoint(parent).addJoint(joint));
    primitive.setAttribute(
      "JOINTS_0",
      list("VEC4", Array(4).fill([0, 1, 0, 0]).flat(), Uint8Array),
    );
    primitive.setAttribute("WEIGHTS_0", list("VEC4", Array(4).fill([0.75, 0.25, 0, 0]).flat()));
  });
  expect(boxOf(shape)).toEqual(near([0, 1, 0, 1, 2, 1]));
});

test("every instance of a mesh is there", async () => {
  const shape = await loadGlb(({ document, list, node, parent }) => {
    const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    node.setExtension(
      "EXT_mesh_gpu_instancing",
      batch.setAttribute("TRANSLATION", list("VEC3", [2, 0, 0, 5, 0, 0])),
    );
    parent.setScale([2, 1, 1]);
  });
  expect(boxOf(shape)).toEqual(near([4, 0, 0, 12, 1, 1]));
});

test("a material reaches the bake with its texture, placed as it was", async () => {
  const shape = await loadGlb(({ document, list, primitive }) => {
    const texture = document.createTexture().setImage(PNG).setMimeType("image/png");
    const material = document
      .createMaterial("moss")
      .setBaseColorTexture(texture)
      .setMetallicFactor(0.25);
    const shift = document
      .createExtension(KHRTextureTransform)
      .createTransform()
      .setOffset([1, 0])
      .setScale([2, 2]);
    material.getBaseColorTextureInfo().setTexCoord(1).setExtension("KHR_texture_transform", shift);
    primitive.setMaterial(material).setAttribute("TEXCOORD_1", list("VEC2", Array(8).fill(0.25)));
  });
  const [primitive] = await primitivesOf(shape);
  expect(primitive.getMaterial().getMetallicFactor()).toBe(0.25);
  expect(Buffer.from(primitive.getMaterial().getBaseColorTexture().getImage())).toEqual(PNG);
  expect(primitive.getAttribute("TEXCOORD_0").getElement(0, [])).toEqual([1.5, 0.5]);
});

test("a .gltf finds its buffer beside it, and does without a lost image", async () => {
  const shape = await loadGltf((json) => (json.images = [{ uri: "lost.png" }]));
  expect(measureMesh(shape).volume).toBeCloseTo(1 / 6);
});

test.each([
  [
    "art/the data.bin  cannot read it: no such file",
    (_, files) => delete files["art/the data.bin"],
  ],
  ["art/m.gltf  buffers[0] is cut short", (_, files) => (files["art/the data.bin"] = "abcd")],
  ["Put that file beside the model", (json) => (json.buffers[0].uri = "http://localhost/a.bin")],
  ["is inside itself", (json) => (json.nodes[0].children = [1])],
  ["at most 4000000 triangles", (json) => (json.accessors[0].count = 1e10)],
  [
    'index 3 of the mesh "rock" is out of range',
    (json) => (json.accessors.find(({ type }) => type === "VEC3").count = 3),
  ],
  ["art/m.gltf  it is damaged, or not glTF 2.0", (json) => (json.asset.version = "1.0")],
])("refused with: %s", async (message, edit) => {
  await expect(loadGltf(edit)).rejects.toThrow(message);
});

// Width, height and depth as Blender 3.4 measures them, with the files' animations taken out.
test.for([
  ["CesiumMan.glb", [0.312, 1.5066, 1.1383]],
  ["Fox.glb", [0.3935, 1.2348, 2.4175]],
  ["RobotExpressive.glb", [3.0995, 4.4612, 2.6852]],
])("%s has the size that Blender finds", async ([file, size], { skip }) => {
  skip(!process.env.APLOMB_CLIPS, "needs the folder of clips in APLOMB_CLIPS");
  const shape = await loadModel(join(process.env.APLOMB_CLIPS, file), {
    read: readFile,
    as: "mesh",
  });
  const { low, high } = boundsOf(shape.positions);
  expect(high.map((end, axis) => end - low[axis])).toEqual(near(size, 3));
  expect((await primitivesOf(shape)).length).toBeGreaterThan(0);
});
