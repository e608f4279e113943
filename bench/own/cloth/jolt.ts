import { FABRICS } from "../../../src/soft/cloth/fabrics.ts";
import { gridMesh } from "../../../src/soft/cloth/grid.ts";
import { J, type Jolt, list, point, quat, vec } from "../../engines/jolt/library.ts";
import { createInterface, MOVING, STILL } from "../../engines/jolt/system.ts";
import { range } from "../../scene.ts";
import { add } from "../../vectors.ts";
import { BALL_RADIUS, type Drape, FRICTION, HEIGHT, RATE, SIZE } from "./drape.ts";

export const JOLT_DEFAULT_ITERATIONS = 5;

/** Aplomb's mesh and cotton, but with threads that do not stretch, and Jolt's cheaper bending. */
function sheetSettings(side: number): Jolt.SoftBodySharedSettings {
  const { density, shear, bend } = FABRICS.cotton;
  const cell = SIZE / (side - 1);
  const { points, triangles } = gridMesh([SIZE, SIZE], [side - 1, side - 1], "xz");
  const shared = new J.SoftBodySharedSettings();
  const vertex = new J.SoftBodySharedSettingsVertex();
  vertex.mInvMass = 1 / (density * cell * cell);
  for (let at = 0; at < points.length; at += 3) {
    Object.assign(vertex.mPosition, { x: points[at], y: points[at + 1], z: points[at + 2] });
    shared.mVertices.push_back(vertex);
  }
  for (let at = 0; at < triangles.length; at += 3) {
    const face = new J.SoftBodySharedSettingsFace(
      triangles[at],
      triangles[at + 1],
      triangles[at + 2],
      0,
    );
    shared.AddFace(face);
    J.destroy(face);
  }
  const attributes = new J.SoftBodySharedSettingsVertexAttributes();
  attributes.mCompliance = 0;
  // Jolt puts a spring on both diagonals of a cell.
  attributes.mShearCompliance = 1 / shear;
  attributes.mBendCompliance = (cell * cell) / bend;
  shared.CreateConstraints(attributes, 1, J.SoftBodySharedSettings_EBendType_Distance);
  shared.Optimize();
  for (const object of [vertex, attributes]) J.destroy(object);
  return shared;
}

export function joltDrape(side: number, iterations: number): Drape {
  const jolt = createInterface(2, 1);
  const bodies = jolt.GetPhysicsSystem().GetBodyInterfaceNoLock();
  jolt.GetPhysicsSystem().SetGravity(vec([0, -9.81, 0]));
  const upright = quat([0, 0, 0, 1]);
  const shape = new J.SphereShape(BALL_RADIUS);
  const ball = new J.BodyCreationSettings(
    shape,
    point([0, 0, 0]),
    upright,
    J.EMotionType_Static,
    STILL,
  );
  ball.mFriction = FRICTION;
  bodies.CreateAndAddBody(ball, J.EActivation_DontActivate);
  const settings = new J.SoftBodyCreationSettings(
    sheetSettings(side),
    point([0, HEIGHT, 0]),
    upright,
    MOVING,
  );
  settings.mNumIterations = iterations;
  settings.mFriction = FRICTION;
  settings.mAllowSleeping = false;
  const sheet = bodies.CreateSoftBody(settings);
  bodies.AddBody(sheet.GetID(), J.EActivation_Activate);
  const motion = J.castObject(sheet.GetMotionProperties(), J.SoftBodyMotionProperties);
  return {
    step: () => jolt.Step(1 / RATE, 1),
    vertices() {
      const origin = list(sheet.GetPosition());
      return range(side * side).map((i) => add(origin, list(motion.GetVertex(i).mPosition)));
    },
    close() {
      for (const object of [ball, settings, jolt]) J.destroy(object);
    },
  };
}
