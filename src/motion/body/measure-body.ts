import { resolveBone } from "../../anatomy/mapping/bone-map.ts";
import { mapBones } from "../../anatomy/mapping/map-bones.ts";
import { findOutside, findRootMotion } from "../../anatomy/mapping/root.ts";
import { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Take } from "../../clip/take.ts";
import { turnToYUp } from "../../clip/up-vectors.ts";
import { InputError } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import { placingFaults } from "./bone-map-file.ts";
import { creatureFigure, humanoidFigure } from "./figure.ts";
import { findFirstFrame } from "./first-frame.ts";
import type { Assumed, Kinematics, MassPart } from "./kinematics.ts";
import type { BodyModel } from "./model.ts";
import { spinOf } from "./momentum.ts";
import { bodyOptions, type BodyOptions, type BodySettings } from "./options.ts";
import { loadProps } from "./props.ts";
import { ratesOf, type Timing } from "./rates.ts";
import { WorldPoses } from "./world-poses.ts";

function measureMotion(take: Take, poses: WorldPoses, model: BodyModel, timing: Timing) {
  const centerOfMass = new Float64Array(3 * take.frameCount);
  const addTo = (sum: Float64Array, path: Float64Array, weight: number): void => {
    for (let i = 0; i < sum.length; i++) sum[i] += weight * path[i];
  };
  const parts = model.parts.map(({ anchors, ...part }): MassPart => {
    const centers = new Float64Array(centerOfMass.length);
    for (const [anchor, weight] of anchors) addTo(centers, poses.path(anchor), weight);
    addTo(centerOfMass, centers, part.share);
    return { ...part, centers };
  });
  const world: Kinematics["world"] = (node) => poses.track(node);
  return {
    take,
    ...timing,
    world,
    model,
    parts,
    touchPoints: model.points.map(({ offset, ...point }) => ({
      ...point,
      positions: poses.path({ node: point.node, offset }),
    })),
    centerOfMass,
    ...ratesOf(centerOfMass, timing),
    ...spinOf(parts, world, centerOfMass, timing),
  };
}

async function measure(take: Take, settings: BodySettings): Promise<Kinematics> {
  const { frameCount } = take;
  if (take.bones.length === 0) throw new InputError([], "there is no skeleton in this animation.");
  if (frameCount === 0) throw new InputError([], "this animation has no frames.");
  const skeleton = new Skeleton(take);
  const mapping = mapBones(skeleton, take.stated.humanoid, settings.boneMap);
  const figure =
    mapping.kind === "humanoid"
      ? humanoidFigure(take, skeleton, mapping, settings)
      : await creatureFigure(take, skeleton, mapping, settings);
  const { height, roles, sticks, model } = figure;
  const fps: Assumed<number> = settings.fps
    ? { value: settings.fps, source: "option", reason: "as given" }
    : { value: take.clip.fps, source: "file", reason: "as in the file" };
  const { source, reason } = mapping;
  const assumed = { ...figure.assumed, fps, skeleton: { value: mapping.kind, source, reason } };
  const space = { rotation: turnToYUp(assumed.up.value), scale: assumed.metersPerUnit.value };
  const given = settings.boneMap?.root;
  const root =
    given === undefined ? figure.root : resolveBone(skeleton, given, ["boneMap", "root"]);
  const { mass, parts } = loadProps(skeleton, figure, settings);
  const poses = new WorldPoses(take, space);
  const nodes = [...new Set([...model.parts, ...model.points].map(({ node }) => node))];
  const paths = nodes.map((node) => poses.track(node).positions);
  const timing = {
    fps: fps.value,
    frameCount,
    firstFrame: findFirstFrame(paths, fps.value, height),
  };
  const isLegless = mapping.kind === "creature" && model.legs.length === 0;
  return {
    assumed,
    warnings: isLegless ? ["No legs were found. If it has some, name them in a bone map."] : [],
    space,
    height,
    mass,
    roles,
    root,
    rootMotion: findRootMotion(skeleton, root),
    outside: findOutside(skeleton, root, nodes, height / space.scale / 2),
    legs: model.legs,
    sticks,
    ...measureMotion(take, poses, { ...model, parts }, timing),
  };
}

/** Works out what a take's skeleton is, and measures how its mass moves. */
export async function measureBody(take: Take, options: BodyOptions = {}): Promise<Kinematics> {
  const settings = parse(bodyOptions, options);
  return placingFaults(settings.boneMap, () => measure(take, settings));
}

/** The same body in another take with the same nodes, such as an edit of its own. */
export function remeasure(body: Kinematics, take: Take): Kinematics {
  const { frameCount } = take;
  const timing = {
    fps: body.fps,
    frameCount,
    firstFrame: Math.min(body.firstFrame, frameCount - 1),
  };
  return { ...body, ...measureMotion(take, new WorldPoses(take, body.space), body.model, timing) };
}
