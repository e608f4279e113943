import { vec3At } from "../../../clip/packed.ts";
import { lerp, quat, vec3, type Vec3 } from "../../../math/index.ts";
import { AXES, CHANNELS, type Part, PARTS } from "../channels.ts";
import { fromAngles, type Order, toAngles } from "../euler.ts";
import { type Curve, curveOf } from "./curve.ts";
import type { FbxObject, Link } from "./objects.ts";
import type { RigNode } from "./rig.ts";
import { sampleCurve } from "./sample-curve.ts";

/** The curves that one layer has for one property. Its link leads to their `AnimationCurveNode`. */
export interface Driver extends Link {
  readonly layer: FbxObject;
}

export const curveObjectOf = (curveNode: FbxObject, channel: string): FbxObject | undefined =>
  curveNode.parts.find(
    ({ object, property }) => property === channel && object.record.name === "AnimationCurve",
  )?.object;

/** One animation of a file: layers of curves, from the base up. */
export class Stack {
  readonly object: FbxObject;
  readonly ticksPerSecond: number;
  /** Those that play. */
  readonly layers: readonly FbxObject[];
  readonly #drivers = new Map<FbxObject, Driver[]>();
  readonly #curves = new Map<FbxObject, Curve>();

  constructor(object: FbxObject, ticksPerSecond: number) {
    this.object = object;
    this.ticksPerSecond = ticksPerSecond;
    const all = object.partsOf("AnimationLayer");
    const isSolo = (layer: FbxObject): boolean => layer.properties.number("Solo") !== 0;
    const chosen = all.some(isSolo) ? all.filter((layer, i) => i === 0 || isSolo(layer)) : all;
    this.layers = chosen.filter((layer) => layer.properties.number("Mute") === 0);
    for (const layer of this.layers) {
      for (const curveNode of layer.partsOf("AnimationCurveNode")) {
        for (const { object: driven, property, record } of curveNode.owners) {
          if (!property) continue;
          const drivers = this.#drivers.get(driven) ?? [];
          drivers.push({ object: curveNode, property, record, layer });
          this.#drivers.set(driven, drivers);
        }
      }
    }
  }

  driversOf(driven: FbxObject, property: string): Driver[] {
    return this.#drivers.get(driven)?.filter((driver) => driver.property === property) ?? [];
  }

  /** An `AnimationCurve`'s keys, unless it has none. */
  curve(object: FbxObject | undefined): Curve | undefined {
    if (!object) return undefined;
    const curve = this.#curves.get(object) ?? curveOf(object.record, this.ticksPerSecond);
    this.#curves.set(object, curve);
    return curve.times.length > 0 ? curve : undefined;
  }

  /** The curves that move a node. */
  curvesOf({ model }: RigNode): Curve[] {
    return PARTS.flatMap((part) => this.driversOf(model, CHANNELS[part].property))
      .flatMap(({ object }) => AXES.map((axis) => this.curve(curveObjectOf(object, axis))))
      .filter((curve) => curve !== undefined);
  }

  /** A node's translation, angles or scaling at some ticks, three numbers each, if it is driven. */
  sample({ model, transform }: RigNode, part: Part, at: Float64Array): Float64Array | undefined {
    let blended: Float64Array | undefined;
    for (const driver of this.driversOf(model, CHANNELS[part].property)) {
      const values = this.#sampleDriver(driver, transform.still[part], at);
      if (driver.layer === this.layers[0]) {
        blended = values;
        continue;
      }
      blended ??= values.map((_, i) => transform.still[part][i % 3]);
      const weights = this.#weights(driver.layer, at);
      const blend = blendOf(driver.layer, part, transform.order);
      for (let i = 0; i < at.length; i++) {
        blended.set(blend(vec3At(blended, 3 * i), vec3At(values, 3 * i), weights[i] / 100), 3 * i);
      }
    }
    return blended;
  }

  #sampleDriver({ object }: Driver, still: Vec3, at: Float64Array): Float64Array {
    const values = new Float64Array(3 * at.length);
    AXES.forEach((name, axis) => {
      const samples = this.#sampleChannel(object, name, still[axis], at);
      for (let i = 0; i < at.length; i++) values[3 * i + axis] = samples[i];
    });
    return values;
  }

  #sampleChannel(node: FbxObject, name: string, fallback: number, at: Float64Array): Float64Array {
    const curve = this.curve(curveObjectOf(node, name));
    if (curve) return sampleCurve(curve, at, this.ticksPerSecond);
    return new Float64Array(at.length).fill(node.properties.number(name, fallback));
  }

  #weights(layer: FbxObject, at: Float64Array): Float64Array {
    const still = layer.properties.number("Weight", 100);
    const driver = layer.parts.find(({ property }) => property === "Weight");
    if (driver) return this.#sampleChannel(driver.object, "d|Weight", still, at);
    return new Float64Array(at.length).fill(still);
  }
}

type Blend = (below: Vec3, own: Vec3, weight: number) => Vec3;

function blendOf({ properties }: FbxObject, part: Part, order: Order): Blend {
  const overrides = properties.number("BlendMode") !== 0;
  const byChannel: Blend = overrides ? vec3.lerp : vec3.addScaled;
  if (part === "rotation" && properties.number("RotationAccumulationMode") === 0) {
    return (below, own, weight) => {
      const [from, turn] = [fromAngles(below, order), fromAngles(own, order)];
      const rotation = quat.slerp(from, overrides ? turn : quat.multiply(from, turn), weight);
      return toAngles(rotation, byChannel(below, own, weight), order);
    };
  }
  if (part === "scale" && !overrides && properties.number("ScaleAccumulationMode") === 0) {
    const factor = (scale: number, weight: number): number =>
      scale > 0 ? scale ** weight : lerp(1, scale, weight);
    return (below, own, weight) => below.map((scale, i) => scale * factor(own[i], weight)) as Vec3;
  }
  return byChannel;
}
