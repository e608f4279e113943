// Lays a model out as the kernel reads it.
import { PointLayout, SoftModelLayout as Layout } from "../generated/layout.ts";
import { attachHinges } from "./hinges.ts";
import { writeFaceTree } from "./face-tree.ts";
import type { SoftModel } from "./model.ts";
import { ModelWriter, paddedCount } from "./model-writer.ts";
import { writeAir } from "./write-air.ts";
import { writeHide } from "./write-hide.ts";
import { writeVolumes } from "./write-volumes.ts";
import { attachYarns } from "./yarns.ts";

/** The particles at rest as the kernel's points, padding included. */
export function restPoints({ positions, masses }: SoftModel): Float32Array {
  const points = new Float32Array(paddedCount(masses.length) * PointLayout.words);
  for (let i = 0; i < masses.length; i++) {
    for (let k = 0; k < 3; k++) points[i * PointLayout.words + k] = positions[3 * i + k];
    points[i * PointLayout.words + PointLayout.weight] = 1 / masses[i];
  }
  return points;
}

function padded(values: Float32Array): Float32Array {
  const list = new Float32Array(paddedCount(values.length));
  list.set(values);
  return list;
}

export function writeModel(model: SoftModel): ModelWriter {
  const writer = new ModelWriter();
  writer.ints[Layout.particleCount] = model.masses.length;
  writer.attach(Layout.masses, padded(model.masses));
  writer.attach(Layout.radii, padded(model.radii));
  writer.attach(Layout.rest, restPoints(model));
  writeVolumes(writer, model);
  attachYarns(writer, model);
  attachHinges(writer, model);
  writer.floats[Layout.substepRate] = model.substepRate ?? 0;
  writer.ints[Layout.triangleCount] = model.triangles.length / 3;
  writer.attach(Layout.triangles, model.triangles);
  writer.ints[Layout.segmentCount] = model.segments.length / 2;
  writer.attach(Layout.segments, model.segments);
  writeFaceTree(writer, Layout.faces, model);
  writer.ints[Layout.collidesWithItself] = Number(model.selfCollision ?? false);
  writer.floats[Layout.damping] = model.damping;
  writeAir(writer, model);
  writeHide(writer, model);
  return writer;
}
