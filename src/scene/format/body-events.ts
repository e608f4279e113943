import { optional, required } from "../../schema/help.ts";
import * as schema from "../../schema/index.ts";
import { LIMITS, name, numberIn, position, vector, velocity } from "../../schema/index.ts";
import { size } from "../../schema/numbers.ts";
import { scaleFactor } from "../../schema/shape-scale.ts";
import { angularVelocity } from "./angles.ts";
import { bodyEntry } from "./body.ts";
import { eventOf } from "./event-keys.ts";
import { sceneShape } from "./shape.ts";

const body = required(name, "The name of a body, or of a repeat or a rig for all its bodies.");

export const BODY_EVENTS = [
  eventOf("impulse", "Gives a dynamic body a push, a twist or both, or a soft body a push.", {
    body,
    impulse: optional(vector, "In N·s."),
    point: optional(position, "Where it acts, in world space. Default: the centre of mass."),
    angularImpulse: optional(vector, "About the world's axes, in N·m·s."),
  }),
  eventOf("setVelocity", "Replaces a body's velocity, its spin or both.", {
    body,
    velocity: optional(velocity, "In m/s."),
    angularVelocity: optional(angularVelocity, 'Per second: radians, or "90deg".'),
  }),
  eventOf("setBody", "Replaces the keys of a body that it gives.", {
    body,
    shape: optional(sceneShape, "Its new shape."),
    friction: optional(schema.friction, "Coulomb's coefficient."),
    restitution: optional(schema.restitution, "The share of speed that a bounce keeps."),
    linearDamping: optional(schema.damping, "Per second."),
    angularDamping: optional(schema.damping, "Per second."),
    gravityScale: optional(schema.gravityScale, "The share of gravity that acts on it."),
    rollingResistance: optional(schema.rollingResistance, "As a share of load times radius."),
    surfaceVelocity: optional(velocity, "In m/s, in its own axes."),
    layer: optional(schema.layer, "The collision layer that it is on."),
    ignore: optional(schema.layers, "Layers that it passes through."),
  }),
  eventOf("rescale", "Makes a body's shape larger or smaller.", {
    body,
    factor: required(scaleFactor, "2 doubles every length."),
  }),
  eventOf("add", "Adds a body, which may repeat or follow keyframes.", {
    body: required(bodyEntry, 'Like an entry of "bodies".'),
  }),
  eventOf("remove", "Removes a soft body, or a body and its joints.", { body }),
  eventOf("explosion", "Throws dynamic and soft bodies away from a point.", {
    position: required(position, "Its centre."),
    radius: required(size, "The distance at which its effect has fallen to nothing, in metres."),
    speed: optional(numberIn(LIMITS.velocity), "Gained at the centre by any mass, in m/s."),
    impulse: optional(numberIn(LIMITS.load), 'At the centre, in N·s, in place of "speed".'),
  }),
] as const;
