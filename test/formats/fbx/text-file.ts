// FBX text files, built by hand for the features of Maya and 3ds Max that Blender never writes.

import { sampleWorldPoint } from "../../../src/clip/index.ts";
import { readAnimation } from "../../../src/formats/index.ts";

export const FPS = 30;
export const FRAME = 46186158000 / FPS;
export const [CONSTANT, LINEAR, CUBIC, AUTO, CLAMPED] = [0x2, 0x104, 0x408, 0x2108, 0x6108];

const Y_UP = { UpAxis: 1, FrontAxis: 2, CoordAxis: 0 };
const PROPERTY = { T: "Lcl Translation", R: "Lcl Rotation", S: "Lcl Scaling" };

const bitsOf = (number) => new Int32Array(Float32Array.of(number).buffer)[0];
export const array = (name, numbers) => `${name}: *${numbers.length} {\na: ${numbers}\n}`;

function typeOf(name, value) {
  if (Array.isArray(value)) return name.startsWith("Lcl") ? [name, ""] : ["Vector3D", "Vector"];
  if (name.startsWith("Local")) return ["KTime", "Time"];
  if (name.endsWith("Axis")) return ["int", "Integer"];
  if (name === "RotationActive") return ["bool", ""];
  return /Weight|Factor/.test(name) ? ["double", "Number"] : ["enum", ""];
}

function properties(values = {}) {
  const lines = Object.entries(values).map(
    ([name, value]) => `P: "${[name, ...typeOf(name, value)].join('", "')}", "",${value}`,
  );
  return `Properties70:  {\n${lines.join("\n")}\n}`;
}

/** A key is `[frame, value, flags, slope out, next slope in, weights]`. */
function curve(keys) {
  const data = keys.flatMap(([, , , out = 0, into = 0, weights = 218434821]) => [
    bitsOf(out),
    bitsOf(into),
    weights,
    0,
  ]);
  return [
    "Default: 0\nKeyVer: 4008",
    array(
      "KeyTime",
      keys.map(([frame]) => Math.round(frame * FRAME)),
    ),
    array(
      "KeyValueFloat",
      keys.map(([, value]) => value),
    ),
    array(
      "KeyAttrFlags",
      keys.map(([, , flags = LINEAR]) => flags),
    ),
    array("KeyAttrDataFloat", data),
    array(
      "KeyAttrRefCount",
      keys.map(() => 1),
    ),
  ].join("\n");
}

/** Keys on every frame, for three axes. */
export const everyFrame = (last, at) =>
  [0, 1, 2].map((axis) => Array.from({ length: last + 1 }, (_, frame) => [frame, at(frame)[axis]]));

/**
 * `nodes` is `{ name: { parent, kind, ...properties } }`, with ids from 1. `stacks` is
 * `{ name: { layers: [{ curves: { "name.T": [keys of X, of Y, of Z] }, ...properties }], ...properties } }`.
 */
export function fbxText({
  nodes,
  stacks,
  settings = {},
  template = {},
  version = 7400,
  more = {},
}) {
  const [objects, links] = [[more.objects ?? ""], [more.links ?? ""]];
  const idOf = (name) => Object.keys(nodes).indexOf(name) + 1;
  let lastId = 2957618625584;
  const add = (type, name, body) => (
    objects.push(`${type}: ${++lastId}, "${name}", "" {\n${body}\n}`),
    lastId
  );
  for (const [name, { parent, kind = "LimbNode", ...own }] of Object.entries(nodes)) {
    objects.push(
      `Model: ${idOf(name)}, "Model::${name}", "${kind}" {\nVersion: 232\n${properties(own)}\nShading: Y\n}`,
    );
    links.push(`;Model::${name}\nC: "OO",${idOf(name)},${idOf(parent)}`);
  }
  for (const [name, { layers, ...own }] of Object.entries(stacks)) {
    const stack = add("AnimationStack", `AnimStack::${name}`, properties(own));
    for (const { curves = {}, ...settings } of layers) {
      const layer = add("AnimationLayer", "AnimLayer::Layer", properties(settings));
      links.push(`C: "OO",${layer},${stack}`);
      for (const [target, axes] of Object.entries(curves)) {
        const [node, part] = target.split(".");
        const id = add("AnimationCurveNode", `AnimCurveNode::${part}`, properties());
        links.push(
          `C: "OO",${id},${layer}`,
          `C: "OP",${id},${idOf(node)}, "${PROPERTY[part] ?? part}"`,
        );
        axes.forEach((keys, axis) => {
          links.push(
            `C: "OP",${add("AnimationCurve", "AnimCurve::", curve(keys))},${id}, "d|${"XYZ"[axis]}"`,
          );
        });
      }
    }
  }
  return `; FBX ${version / 1000}.0 project file
FBXHeaderExtension:  {\nFBXHeaderVersion: 1003\nFBXVersion: ${version}\n}
GlobalSettings:  {\n${properties({ ...Y_UP, UnitScaleFactor: 1, TimeMode: 6, ...settings })}\n}
Definitions:  {\nObjectType: "Model" {\nPropertyTemplate: "FbxNode" {\n${properties(template)}\n}\n}\n}
Objects:  {\n${objects.join("\n")}\n}
Connections:  {\n${links.join("\n")}\n}
`;
}

export const open = (file) =>
  readAnimation(typeof file === "string" ? new TextEncoder().encode(file) : file, {
    file: "rig.fbx",
  });

export const takeOf = async (file) => (await open(file)).takes[0];

export function placeOf({ clip }, name, frame, point) {
  const node = clip.nodes.find((each) => each.name === name);
  return sampleWorldPoint(clip, node, frame / clip.fps, point);
}

export const distance = (a, b) => Math.hypot(...[0, 1, 2].map((axis) => a[axis] - b[axis]));

/** Three joints that use every link of the transform chain, and turn on frames 0 to 20. */
export function mayaRig({ order = 0, version = 7400 } = {}) {
  const chain = {
    RotationActive: 1,
    RotationOrder: order,
    InheritType: 1,
    PreRotation: [20, -35, 50],
    PostRotation: [-15, 25, 10],
    RotationOffset: [1, 2, 3],
    RotationPivot: [-4, 5, 2],
    ScalingOffset: [2, -1, 1],
    ScalingPivot: [3, 3, -2],
  };
  const curves = {
    "rig:Hips.T": everyFrame(20, (frame) => [frame, 90 + frame, -2 * frame]),
    "rig:Hips.R": everyFrame(20, (frame) => [3 * frame, 10 - frame, 170 + 2 * frame]),
    "Knee.R": everyFrame(20, (frame) => [-frame, 2 * frame, 30]),
  };
  const nodes = {
    "rig:Hips": { ...chain, "Lcl Scaling": [1.5, 1.5, 1.5] },
    Knee: { ...chain, parent: "rig:Hips", "Lcl Translation": [5, -40, 0] },
    Foot: { parent: "Knee", InheritType: 1, "Lcl Translation": [0, -40, 6] },
  };
  const stacks = { Jump: { LocalStart: 0, LocalStop: 20 * FRAME, layers: [{ curves }] } };
  return { nodes, stacks, version };
}
