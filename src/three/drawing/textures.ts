import {
  ClampToEdgeWrapping,
  MirroredRepeatWrapping,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  type Wrapping,
} from "three";
import type { Texture as ModelTexture } from "../../geometry/surface.ts";
import type { Lease } from "./pool.ts";

/** By their numbers in glTF. */
const WRAPPINGS: Partial<Record<number, Wrapping>> = {
  33071: ClampToEdgeWrapping,
  33648: MirroredRepeatWrapping,
};

function decode({ image, mimeType }: ModelTexture): Promise<ImageBitmap> {
  const file = new Blob([image as Uint8Array<ArrayBuffer>], { type: mimeType });
  return createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).catch(
    () => {
      console.warn(`Aplomb: a model's ${mimeType} texture cannot be read, and is drawn white.`);
      return createImageBitmap(new ImageData(new Uint8ClampedArray(4).fill(255), 1));
    },
  );
}

/** A model's texture. Its image comes later, and never in Node, which has no decoder. */
export function textureOf(
  source: ModelTexture,
  { isColor, onLoad }: { isColor: boolean; onLoad: () => void },
  lease: Lease,
): Texture {
  const texture = lease.own(new Texture());
  texture.flipY = false;
  texture.colorSpace = isColor ? SRGBColorSpace : NoColorSpace;
  texture.wrapS = WRAPPINGS[source.wrap?.[0] ?? 0] ?? RepeatWrapping;
  texture.wrapT = WRAPPINGS[source.wrap?.[1] ?? 0] ?? RepeatWrapping;
  if (typeof createImageBitmap !== "function") return texture;

  let isWanted = true;
  lease.onEnd(() => (isWanted = false));
  void decode(source).then((bitmap) => {
    if (!isWanted) return bitmap.close();
    lease.onEnd(() => bitmap.close());
    texture.image = bitmap;
    texture.needsUpdate = true;
    onLoad();
  });
  return texture;
}
