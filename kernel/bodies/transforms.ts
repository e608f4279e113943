import { Pose } from "../math/pose";
import { Quat } from "../math/quat";
import { view } from "../math/scalar";
import { BodyType } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";

/** Writes every body's pose, `blend` of the way through the last step, and gives their address. */
export function writeTransforms(blend: f32): usize {
  const count = state.proxies.length;
  scratch.transforms.reset(count * i32(sizeOf<Pose>() / sizeof<f32>()));
  const poses = view<Span<Pose>>(scratch.transforms.data);
  for (let id = 0; id < count; id++) {
    const body = state.bodies.at(id);
    if (body.type == BodyType.Absent) assign(poses.at(id), new Pose(body.center, Quat.identity()));
    else if (blend == 1 || state.proxies.at(id).slot == 0) poses.put(id, body.pose);
    else {
      // A body turns about its centre of mass, so that is the point which moves in a line.
      const rotation = body.previousRotation.blend(body.pose.rotation, blend);
      const center = body.previousCenter.lerp(body.center, blend);
      poses.put(id, new Pose(center.sub(rotation.rotate(body.localCenter)), rotation));
    }
  }
  return scratch.transforms.data;
}
