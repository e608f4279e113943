import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { partName, type RigBody, type RigJoint, type RigParts } from "../parts.ts";
import { wheelbaseOf, wheelRadiusOf, type CarSettings } from "./format.ts";
import { driveMotor, steeringMotor, trackOf, wheelWidthOf, WHEELS, type Wheel } from "./wheels.ts";

/** Of the car's mass, for each wheel with what moves with it. */
const WHEEL_SHARE = 0.025;
const CHASSIS_SHARE = 1 - 4 * WHEEL_SHARE;
/** The springs are preloaded for this, in m/s². */
const EARTH_GRAVITY = 9.81;

const PAINT = { color: "#c8372d", roughness: 0.35 };
const TYRE = { color: "#1d1e21", roughness: 0.9 };
const IDLE = { throttle: 0, brake: 0, steering: 0 };

const inWorld = (car: CarSettings, point: Vec3): Vec3 =>
  vec3.add(car.position, quat.rotate(car.rotation, point));

const hubOf = (car: CarSettings, { side, end }: Wheel): Vec3 =>
  inWorld(car, [(side * trackOf(car)) / 2, wheelRadiusOf(car), (end * wheelbaseOf(car)) / 2]);

/** Its origin is on the ground under its middle, as a model of a car has it. */
function chassisOf(car: CarSettings): RigBody {
  const [, height, length] = car.size;
  const width = trackOf(car);
  const floor = 0.9 * wheelRadiusOf(car);
  const waist = floor + 0.55 * (height - floor);
  const block = (size: Vec3, bottom: number, z: number) => ({
    shape: { type: "box" as const, size },
    position: [0, bottom + size[1] / 2, z] as Vec3,
    rotation: quat.normalize(quat.IDENTITY),
  });
  const hull = block([width, waist - floor, length], floor, 0);
  const cabin = block([0.9 * width, height - waist, 0.5 * length], waist, -0.08 * length);
  return {
    name: partName(car, "chassis"),
    type: "dynamic",
    shape: { type: "compound", children: [hull, cabin] },
    position: car.position,
    rotation: car.rotation,
    velocity: car.velocity,
    mass: CHASSIS_SHARE * car.mass,
    // The engine and the frame lie low. At the shape's own centre, the car would roll in a turn.
    centerOfMass: [0, floor + 0.15 * (height - floor), 0],
    layer: car.layer,
    ignore: car.ignore,
    look: { ...PAINT, ...car.look },
  };
}

function wheelOf(car: CarSettings, wheel: Wheel): RigBody {
  const radius = wheelRadiusOf(car);
  const speed = vec3.dot(car.velocity, quat.rotate(car.rotation, vec3.Z));
  return {
    name: partName(car, wheel.name),
    type: "dynamic",
    shape: { type: "cylinder", radius, height: wheelWidthOf(car) },
    position: hubOf(car, wheel),
    rotation: quat.multiply(car.rotation, quat.fromAxisAngle(vec3.Z, Math.PI / 2)),
    velocity: car.velocity,
    angularVelocity: quat.rotate(car.rotation, [speed / radius, 0, 0]),
    mass: WHEEL_SHARE * car.mass,
    friction: car.grip,
    layer: car.layer,
    ignore: car.ignore,
    look: TYRE,
  };
}

function suspensionOf(car: CarSettings) {
  const load = (CHASSIS_SHARE * car.mass) / 4;
  const omega = 2 * Math.PI * car.suspensionFrequency;
  const travel = car.suspensionTravel ?? wheelRadiusOf(car) / 2;
  const spring = {
    stiffness: load * omega * omega,
    damping: 2 * car.suspensionDamping * load * omega,
    // It would rest lower by its sag, so under the car's weight it rests at 0.
    target: -EARTH_GRAVITY / (omega * omega),
  };
  return { limits: [-travel, travel], spring };
}

function axleOf(car: CarSettings, wheel: Wheel): RigJoint {
  return {
    type: "wheel",
    name: partName(car, wheel.name),
    bodies: [partName(car, "chassis"), partName(car, wheel.name)],
    axis: quat.rotate(car.rotation, vec3.X),
    up: quat.rotate(car.rotation, vec3.Y),
    suspension: suspensionOf(car),
    steering: wheel.end > 0 ? { motor: steeringMotor(car, wheel, IDLE) } : undefined,
    motor: driveMotor(car, wheel, IDLE),
  };
}

export function carParts(car: CarSettings): RigParts {
  return {
    bodies: [chassisOf(car), ...WHEELS.map((wheel) => wheelOf(car, wheel))],
    joints: WHEELS.map((wheel) => axleOf(car, wheel)),
  };
}
