/** The values that a number may take, ends included. */
export interface Range {
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
  /** Whether it takes only whole numbers. */
  readonly whole?: boolean;
}

const within = (max: number, unit: string) => ({ min: -max, max, unit });

/** The kernel computes in 32-bit floats. These bounds keep its products finite. */
export const LIMITS = {
  size: { min: 1e-4, max: 1e5, unit: "m" },
  length: { min: 0, max: 1e5, unit: "m" },
  position: within(1e6, "m"),
  velocity: within(1e3, "m/s"),
  angularVelocity: within(1e3, "rad/s"),
  acceleration: within(1e4, "m/s²"),
  /** Forces, torques and impulses: enough to bring the heaviest body to the highest speed. */
  load: { min: -1e18, max: 1e18 },
  mass: { min: 1e-9, max: 1e12, unit: "kg" },
  density: { min: 1e-3, max: 1e9, unit: "kg/m³" },
  friction: { min: 0, max: 1e3 },
  restitution: { min: 0, max: 10 },
  damping: { min: 0, max: 1e4, unit: "per second" },
  rate: { min: 1, max: 1e4, unit: "steps per second" },
  /** Up to a day. */
  time: { min: 0, max: 86_400, unit: "s" },
  fraction: { min: 0, max: 1 },
  inertia: { min: 1e-18, max: 1e22, unit: "kg·m²" },
  gravityScale: { min: -1e3, max: 1e3 },
  rollingResistance: { min: 0, max: 10 },
  /** Of a joint, which counts whole turns. */
  angle: within(1e4, "rad"),
  /** The size of a force or a torque, and a stiffness or a damping. */
  strength: { min: 0, max: 1e18 },
  frequency: { min: 1e-3, max: 1e4, unit: "Hz" },
  dampingRatio: { min: 0, max: 1e3 },
} as const satisfies Record<string, Range>;

export const MAX_NAME_LENGTH = 256;

/** In one world, "default" among them: a body's layers are the bits of one word. */
export const MAX_LAYERS = 32;
