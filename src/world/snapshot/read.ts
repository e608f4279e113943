// Checks the whole of a snapshot. It changes nothing.
import { forceField } from "../../schema/force-field.ts";
import * as schema from "../../schema/index.ts";
import { InputError, type Path, quote } from "../../schema/index.ts";
import { joint as jointForm } from "../../schema/joint.ts";
import { STATE_FINGERPRINT } from "../generated/layout.ts";
import type { JointData } from "../joints/joints.ts";
import type { PreparedShape, ShapeStore } from "../shapes/store.ts";
import { checkTable } from "./body-table.ts";
import { checkImage } from "./check-image.ts";
import { refuse, unpack } from "./container.ts";
import * as format from "./format.ts";
import { Image } from "./image.ts";
import { shapeReader } from "./shape-table.ts";
import { readSoftBodies, type SavedSoftBody } from "./soft-table.ts";

export type SavedBody = format.StoredBody & { prepared: PreparedShape };

export interface SavedJoint extends JointData, Omit<format.StoredJoint, keyof JointData> {
  name: string;
  /** Their indices. */
  bodies: [number, number];
}

export type SavedField = schema.FieldSettings & { name: string };

export interface Saved extends Omit<format.Content, "bodies" | "joints" | "fields"> {
  bodies: (SavedBody | null)[];
  softBodies: (SavedSoftBody | null)[];
  joints: (SavedJoint | null)[];
  fields: (SavedField | null)[];
  /** There is none if another kernel wrote it. */
  image?: Image;
}

function indexNames(
  things: readonly ({ name?: string } | null)[],
  path: Path,
  indices = new Map<string, number>(),
): Map<string, number> {
  things.forEach((thing, index) => {
    if (!thing) return;
    if (thing.name === undefined || indices.has(thing.name)) {
      throw new InputError([...path, index, "name"], "must be given, and unique.");
    }
    indices.set(thing.name, index);
  });
  return indices;
}

function readBodies(content: format.Content, shapes: ShapeStore): Saved["bodies"] {
  const { layers, table } = content;
  if (layers[0] !== schema.DEFAULT_LAYER || new Set(layers).size < layers.length) {
    throw new InputError(["layers"], `must be unique, and start with "${schema.DEFAULT_LAYER}".`);
  }
  checkTable(table, content.bodies);
  const shapeAt = shapeReader(content.shapes);
  const known = new Map<number, PreparedShape>();
  return content.bodies.map((body, index) => {
    if (!body) return null;
    const path = ["bodies", index];
    const prepared = known.get(body.shape) ?? shapes.prepare(shapeAt(body.shape, path));
    known.set(body.shape, prepared);
    const misfit = schema.findMisfit(prepared.shape, body.type);
    if (misfit) throw new InputError([...path, ...misfit.path], misfit.reason);
    const stray = [body.layer, ...body.ignore].find((layer) => !layers.includes(layer));
    if (stray) throw new InputError(path, `there is no layer ${quote(stray)}.`);
    return { ...body, prepared };
  });
}

function readJoints(content: format.Content): Saved["joints"] {
  const indices = indexNames(content.bodies, ["bodies"]);
  function find(name: string, path: Path): { type: schema.BodyType; index: number } {
    const index = indices.get(name);
    if (index === undefined) throw new InputError(path, `no body is named ${quote(name)}.`);
    return { type: content.bodies[index]!.type, index };
  }
  return content.joints.map((joint, index) => {
    if (!joint) return null;
    const path = ["joints", index];
    const settings = format.parseExactly(jointForm, joint.settings, path);
    const placement = format.parseExactly(format.placement, joint.placement, path);
    const [first, second] = schema.checkJointBodies(settings.bodies, find, path);
    return {
      ...joint,
      name: settings.name!,
      settings,
      placement,
      bodies: [first.index, second.index],
    };
  });
}

/** A function field has a stand-in for its function. */
function readFields(content: format.Content): Saved["fields"] {
  return content.fields.map((stored, index) => {
    if (stored === null) return null;
    const isFunction = (stored as { type?: unknown } | undefined)?.type === "function";
    const definition = isFunction ? { ...stored, force: () => undefined } : stored;
    return format.parseExactly(forceField, definition, ["fields", index]) as SavedField;
  });
}

function check(stored: unknown, shapes: ShapeStore): Saved {
  const content = schema.parse(format.content, stored);
  const saved: Saved = {
    ...content,
    bodies: readBodies(content, shapes),
    softBodies: readSoftBodies(content),
    joints: readJoints(content),
    fields: readFields(content),
  };
  indexNames(saved.softBodies, ["soft", "bodies"], indexNames(saved.bodies, ["bodies"]));
  indexNames(saved.joints, ["joints"]);
  indexNames(saved.fields, ["fields"]);
  if (content.exact.fingerprint !== STATE_FINGERPRINT) {
    // Only the image knows the joints by their indices.
    return { ...saved, joints: saved.joints.filter(Boolean) };
  }
  const image = new Image(content.exact.image);
  checkImage(image, saved);
  return { ...saved, image };
}

export function readSnapshot(bytes: unknown, shapes: ShapeStore): Saved {
  const stored = unpack(bytes);
  try {
    return check(stored, shapes);
  } catch (error) {
    if (error instanceof InputError) refuse(`the snapshot is damaged: ${error.message}`);
    throw error;
  }
}
