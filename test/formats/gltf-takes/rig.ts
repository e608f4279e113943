// Small glTF files written by hand, and edits of their takes.

import { WebIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { samplePose } from "../../../src/clip/sample.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { quat } from "../../../src/math/index.ts";

const COMPONENTS = { Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** The file's nodes. Children come before their parents, and two nodes share a name. */
export const [FOOT, SHIN, HIPS, HAT, BODY, STAGE] = [0, 1, 2, 3, 4, 5];

export const turn = (angle) => quat.fromRotationVector([angle, 0.4 * angle, -0.2 * angle]);
export const range = (count) => Array.from({ length: count }, (_, i) => i);

export class Rig {
  data = Buffer.alloc(0);
  json = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [STAGE, BODY] }],
    nodes: [
      { translation: [0, -0.4, 0] },
      { name: "leg", translation: [0.1, -0.5, 0], rotation: turn(0.3), children: [FOOT] },
      { name: "leg", translation: [0, 1, 0], children: [SHIN, HAT], extras: { tag: "hips" } },
      { name: "hat", mesh: 1, translation: [0, 0.7, 0], scale: [0.2, 0.2, 0.2] },
      { name: "body", mesh: 0, skin: 0 },
      { matrix: [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 2, 3, 1], children: [HIPS] },
    ],
    animations: [],
    accessors: [],
    bufferViews: [],
  };

  constructor() {
    const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
    const bounds = { min: [0, 0, 0], max: [1, 1, 1] };
    const POSITION = this.add("VEC3", corners, bounds);
    const indices = this.add("SCALAR", Uint16Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3));
    const JOINTS_0 = this.add(
      "VEC4",
      Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0),
    );
    const WEIGHTS_0 = this.add("VEC4", [1, 0, 0, 0, 1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0]);
    const binds = [1, 0.5, 0.1].flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1]);
    this.json.skins = [
      { joints: [HIPS, SHIN, FOOT], inverseBindMatrices: this.add("MAT4", binds) },
    ];
    this.json.meshes = [
      { primitives: [{ attributes: { POSITION, JOINTS_0, WEIGHTS_0 }, indices }] },
      {
        primitives: [
          {
            attributes: { POSITION },
            indices,
            targets: [{ POSITION: this.add("VEC3", corners, bounds) }],
          },
        ],
      },
    ];
  }

  view(numbers) {
    const byteOffset = this.data.length;
    const { byteLength } = numbers;
    this.data = Buffer.concat([
      this.data,
      Buffer.from(numbers.buffer),
      Buffer.alloc(-byteLength & 3),
    ]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength }) - 1;
  }

  add(type, values, keys = {}) {
    const numbers = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENTS[numbers.constructor.name];
    const accessor = { type, componentType, count: numbers.length / WIDTHS[type], ...keys };
    return this.json.accessors.push({ bufferView: this.view(numbers), ...accessor }) - 1;
  }

  /** Each channel is `[node, path, times, interpolation]`, and gets a motion of its own. */
  animate(name, channels) {
    const inputs = new Map();
    const samplers = channels.map(([node, path, times, interpolation = "LINEAR"]) => {
      const wave = (time) => Math.sin(5 * time + node);
      const valueAt = {
        translation: (time) => [time, 1 + 0.3 * wave(time), 0],
        rotation: (time) => turn(1.5 * wave(time)),
        scale: (time) => [1, 1, 1].map((size) => size + 0.1 * wave(time)),
        weights: (time) => [wave(time) ** 2],
      }[path];
      const values = times.flatMap((time) => {
        const value = valueAt(time);
        const slope = (size) => value.map((_, k) => size * wave(time + k));
        return interpolation === "CUBICSPLINE" ? [...slope(0.5), ...value, ...slope(-0.3)] : value;
      });
      const bounds = { min: [Math.fround(times[0])], max: [Math.fround(times.at(-1))] };
      if (!inputs.has(times)) inputs.set(times, this.add("SCALAR", times, bounds));
      const type = { rotation: "VEC4", weights: "SCALAR" }[path] ?? "VEC3";
      return { input: inputs.get(times), output: this.add(type, values), interpolation };
    });
    const targets = channels.map(([node, path], sampler) => ({ sampler, target: { node, path } }));
    this.json.animations.push({ name, samplers, channels: targets });
    return this;
  }

  /** Where in `data` an accessor starts. */
  offsetOf(accessor) {
    return this.json.bufferViews[this.json.accessors[accessor].bufferView].byteOffset;
  }

  gltf(uri = `data:application/octet-stream;base64,${this.data.toString("base64")}`) {
    const buffers = [{ byteLength: this.data.length, uri }];
    return new TextEncoder().encode(JSON.stringify({ ...this.json, buffers }, null, 1));
  }

  read(options) {
    return readAnimation(this.gltf(), { file: "rig.gltf", ...options });
  }

  /** As a GLB, by glTF-Transform and the makers' encoders. */
  async compressed(method) {
    const io = new WebIO().registerExtensions(ALL_EXTENSIONS);
    await MeshoptEncoder.ready;
    io.registerDependencies({
      "meshopt.encoder": MeshoptEncoder,
      "draco3d.encoder": method === "draco" && (await draco.createEncoderModule()),
    });
    const json = JSON.parse(new TextDecoder().decode(this.gltf("data.bin")));
    const document = await io.readJSON({
      json,
      resources: { "data.bin": new Uint8Array(this.data) },
    });
    document
      .createExtension(method === "draco" ? KHRDracoMeshCompression : EXTMeshoptCompression)
      .setRequired(true);
    return io.writeBinary(document);
  }
}

export const timesOf = (frames, fps = 30) => frames.map((frame) => frame / fps);

/** One second in which the hips move, the shin turns and the hat morphs. */
export function dance(interpolation, frames = range(31)) {
  const times = timesOf(frames);
  return new Rig().animate("dance", [
    [HIPS, "translation", times, interpolation],
    [SHIN, "rotation", times, interpolation],
    [SHIN, "scale", times, interpolation],
    [HAT, "weights", times, interpolation],
  ]);
}

/** The JSON and the binary chunk of a GLB. */
export function partsOf(glb) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, end)), data: bytes.subarray(end + 8) };
}

/** Shifts and turns `nodes` on some frames, after showing the source's `sourceFrames`. */
export function edit(
  source,
  { nodes = [], frames = [], sourceFrames = range(source.frameCount), size = 0.1 },
) {
  const { fps } = source.clip;
  const times = Float64Array.from(sourceFrames, (_, frame) => frame / fps);
  const flags = Uint8Array.from(sourceFrames, (_, frame) => frames.includes(frame));
  const edited = source.clip.nodes.map((node, index) => {
    const poses = sourceFrames.map((from, frame) => {
      const { position, rotation, scale } = samplePose(node, from / fps);
      if (!nodes.includes(index) || !flags[frame]) return { position, rotation, scale };
      return {
        position: position.map((x) => x + size),
        rotation: quat.multiply(turn(0.2), rotation),
        scale,
      };
    });
    const track = (part) => [
      part,
      { times, values: Float64Array.from(poses.flatMap((pose) => pose[part])) },
    ];
    return { ...node, tracks: Object.fromEntries(["position", "rotation", "scale"].map(track)) };
  });
  return {
    ...source,
    source,
    frameCount: times.length,
    clip: { fps, duration: times.at(-1), nodes: edited },
    sourceFrames: Float64Array.from(sourceFrames),
    changes: new Map(nodes.map((node) => [node, { position: flags, rotation: flags }])),
  };
}
