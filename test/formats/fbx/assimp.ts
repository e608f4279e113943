import assimpjs from "assimpjs";
import { Matrix4, Quaternion, Vector3 } from "three";

let loading;

/** What Assimp reads, and where that puts a node's point at a time of its keys, in the file's unit. */
export async function readWithAssimp(bytes) {
  const assimp = await (loading ??= assimpjs());
  const files = new assimp.FileList();
  files.AddFile("file.fbx", bytes);
  const result = assimp.ConvertFileList(files, "assjson");
  if (!result.IsSuccess()) throw new Error(`Assimp refuses the file: ${result.GetErrorCode()}`);
  const scene = JSON.parse(new TextDecoder().decode(result.GetFile(0).GetContent()));
  const [{ channels, tickspersecond }] = scene.animations;
  const local = ({ name, transformation }, seconds) => {
    const channel = channels.find((each) => each.name === name);
    if (!channel) return new Matrix4().set(...transformation);
    const at = (keys) => keys.findLast(([tick]) => tick <= seconds * tickspersecond + 1e-3)[1];
    const [w, x, y, z] = at(channel.rotationkeys);
    const [position, scale] = [channel.positionkeys, channel.scalingkeys].map(
      (keys) => new Vector3(...at(keys)),
    );
    return new Matrix4().compose(position, new Quaternion(x, y, z, w), scale);
  };
  const find = (node, name, seconds) => {
    if (node.name === name) return local(node, seconds);
    const below = node.children?.map((child) => find(child, name, seconds)).find(Boolean);
    return below?.premultiply(local(node, seconds));
  };
  const placeOf = (name, seconds) => {
    const matrix = scene.rootnode.children.map((top) => find(top, name, seconds)).find(Boolean);
    return new Vector3().applyMatrix4(matrix).toArray();
  };
  return { scene, placeOf };
}
