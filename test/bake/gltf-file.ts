import { WebIO } from "@gltf-transform/core";
import validator from "gltf-validator";
import { expect } from "vitest";
import { blendAt } from "./geometry.ts";

/** The Khronos validator finds no error and no warning. */
export async function expectValid(bytes) {
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
}

/** Checks a .glb and reads it back. */
export async function openGlb(bytes) {
  await expectValid(bytes);
  const root = (await new WebIO().readBinary(bytes)).getRoot();
  const nodes = new Map(root.listNodes().map((found) => [found.getName(), found]));
  const node = (name) => nodes.get(name);
  const channels = root.listAnimations().flatMap((animation) => animation.listChannels());
  const targetOf = (channel) => `${channel.getTargetNode().getName()}.${channel.getTargetPath()}`;
  const byTarget = new Map(channels.map((channel) => [targetOf(channel), channel]));
  const track = (name, path) => {
    const sampler = byTarget.get(`${name}.${path}`)?.getSampler();
    return (
      sampler && {
        times: sampler.getInput().getArray(),
        values: sampler.getOutput().getArray(),
        stepped: sampler.getInterpolation() === "STEP",
      }
    );
  };
  const pose = (name, time) => {
    const part = (path, rest) => {
      const keys = track(name, path);
      return keys ? blendAt(keys, time, keys) : rest;
    };
    return {
      position: part("translation", node(name).getTranslation()),
      rotation: part("rotation", node(name).getRotation()),
      scale: part("scale", node(name).getScale()),
    };
  };
  const ends = channels.map((channel) => channel.getSampler().getInput().getArray().at(-1));
  return { root, node, track, pose, duration: Math.max(0, ...ends) };
}
