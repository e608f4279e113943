import type { Clip, ClipNode } from "../../../clip/clip.ts";
import { vec3 } from "../../../math/index.ts";
import { AXES, CHANNELS, PARTS } from "../channels.ts";
import { toAngles } from "../euler.ts";
import { INHERITS } from "../read/transform.ts";
import { type FbxTree, group, integer, record, text } from "../records/record.ts";
import { TICKS_PER_SECOND } from "../settings.ts";
import { definitionsOf } from "./definitions.ts";
import { globalSettings, header, type Space, VERSION } from "./header.ts";
import { ObjectList, SCENE_ROOT } from "./object-list.ts";
import { nodeProperty, properties, property, spanProperties } from "./properties.ts";
import { curvesOf, visibilityCurve } from "./track-curves.ts";

/** A file of one animation, built up a node at a time. */
export class NewScene {
  readonly list = new ObjectList();
  /** The id of each node so far. */
  readonly models: bigint[] = [];
  readonly #name: string;
  readonly #fps: number;
  readonly #stop: number;
  readonly #layer: bigint;

  constructor(name: string, { duration, fps }: Clip) {
    this.#name = name;
    this.#fps = fps;
    this.#stop = Math.round(duration * TICKS_PER_SECOND);
    const span = properties(spanProperties(0, this.#stop));
    const stack = this.list.add("AnimationStack", name, "", [span]);
    this.#layer = this.list.add("AnimationLayer", "BaseLayer", "", []);
    this.list.connect(this.#layer, stack);
  }

  addNode(node: ClipNode, kind: "Null" | "LimbNode" | "Mesh"): bigint {
    const { name, parent, rest, presence } = node;
    const curves = curvesOf(node, this.#fps);
    const visibility = presence && visibilityCurve(presence);
    const still = { ...rest, rotation: toAngles(rest.rotation, vec3.ZERO) };
    const model = this.list.add("Model", name, kind, [
      integer("Version", 232),
      properties([
        property("InheritType", "choice", INHERITS.asMatrix),
        property("DefaultAttributeIndex", "integer", 0),
        ...PARTS.map((part) => nodeProperty(CHANNELS[part].property, still[part], !!curves[part])),
        // Blender ignores the curve, and would hide for good a node that starts absent.
        nodeProperty("Visibility", [1], !!visibility),
      ]),
      record("Shading", "C", [1]),
      text("Culling", "CullingOff"),
    ]);
    this.list.connect(model, parent === undefined ? SCENE_ROOT : this.models[parent]);
    if (kind !== "Mesh") {
      const flags = text("TypeFlags", kind === "Null" ? "Null" : "Skeleton");
      this.list.connect(this.list.add("NodeAttribute", name, kind, [properties([]), flags]), model);
    }
    const place = { layer: this.#layer, model };
    for (const part of PARTS) {
      const channels = curves[part]?.map((curve, axis) => [AXES[axis], curve] as const);
      if (channels) this.list.animate(place, CHANNELS[part], channels);
    }
    if (visibility) {
      const names = { property: "Visibility", curveNode: "Visibility" };
      this.list.animate(place, names, [["d|Visibility", visibility]]);
    }
    this.models.push(model);
    return model;
  }

  finish(space: Space): FbxTree {
    const { objects, connections } = this.list;
    const active = property("ActiveAnimStackName", "text", this.#name);
    const document = [
      properties([property("SourceObject", "object"), active]),
      record("RootNode", "L", [SCENE_ROOT]),
    ];
    const take = [
      text("FileName", `${this.#name.replaceAll(" ", "_")}.tak`),
      record("LocalTime", "LL", [0, this.#stop]),
      record("ReferenceTime", "LL", [0, this.#stop]),
    ];
    const root = group("", [
      header(),
      globalSettings(space, this.#fps, this.#stop),
      group("Documents", [
        integer("Count", 1),
        record("Document", "LSS", [this.list.newId(), "", "Scene"], document),
      ]),
      group("References", []),
      definitionsOf(objects),
      group("Objects", objects),
      group("Connections", connections),
      group("Takes", [text("Current", this.#name), record("Take", "S", [this.#name], take)]),
    ]);
    return { version: VERSION, root };
  }
}
